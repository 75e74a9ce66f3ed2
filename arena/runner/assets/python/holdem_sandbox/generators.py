"""Generators that top-level code made without a seed would draw the same numbers in every game."""

from __future__ import annotations

import contextlib
import random
import weakref
from collections.abc import Iterator
from typing import Any

# By id, since a subclass need not be hashable. The order is that of making.
_unseeded: weakref.WeakValueDictionary[int, random.Random] = weakref.WeakValueDictionary()
_seed = random.Random.seed
_setstate = random.Random.setstate


@contextlib.contextmanager
def tracking() -> Iterator[None]:
    """Notes each generator that is left without a seed of the author's."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, a, version)
        _unseeded.pop(id(self), None)
        if a is None:
            _unseeded[id(self)] = self

    def setstate(self: random.Random, state: Any) -> None:
        _setstate(self, state)
        _unseeded.pop(id(self), None)

    _replace(seed, setstate)
    try:
        yield
    finally:
        _replace(_seed, _setstate)


def reseed() -> None:
    """The sandbox's entropy follows the game's seed."""
    random.seed()
    for generator in _unseeded.values():
        _seed(generator)


def _replace(*methods: Any) -> None:
    for method in methods:
        setattr(random.Random, method.__name__, method)
