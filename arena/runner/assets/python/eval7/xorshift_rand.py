"""The randomness of equity. It is that of the `random` module, until `seed` is given a number."""

from __future__ import annotations

import random as _random
from typing import Any

__all__ = ["randint", "seed"]

MAX_ULONG = 2**32 - 1

_generator: Any = _random


def seed(seed: int | None = None) -> None:
    """Starts a stream of its own, or with `None` goes back to the `random` module's."""
    global _generator
    _generator = _random if seed is None else _random.Random(int(seed))


def randint(n: int) -> int:
    """A whole number from 0 to `n` - 1."""
    return int(_generator.randrange(n))


def random() -> float:
    """A number above 0, up to 1."""
    return float(1 - _generator.random())
