"""The randomness of equity, which follows the seed. As in eval7, it is apart from that of `random`."""

from __future__ import annotations

from random import Random

__all__ = ["randint", "seed"]

MAX_ULONG = 2**32 - 1

_generator = Random()


def seed(seed: int | None = None) -> None:
    """Starts again from this number, or with `None` from the game's own randomness."""
    _generator.seed(None if seed is None else int(seed))


def randint(n: int) -> int:
    """A whole number from 0 to `n` - 1."""
    return _generator.randrange(n)


def random() -> float:
    """A number above 0, up to 1."""
    return 1 - _generator.random()
