"""Hand strength and equity. During a decision the arena works them out, far faster than Python could."""

from __future__ import annotations

import json
import operator
import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from . import _evaluator

ask_arena: Callable[[str], str] | None = None
"""Set for the length of a decision."""


class Strength(NamedTuple):
    """How good a hand is. The greater of two strengths wins, and equal ones split."""

    value: int
    category: str
    """Such as "high card", "two pair" or "straight flush"."""


class Equity(NamedTuple):
    """How a hand fares if no more is bet. Each figure is from 0 to 1."""

    share: float
    """The mean share of the pot."""
    win: float
    """How often the hand wins alone."""
    tie: float
    """How often it splits the pot."""


def strength(cards: Iterable[str]) -> Strength:
    """The strength of the best five of 1 to 7 cards. Impossible cards raise `ValueError`."""
    if ask_arena is None:
        return Strength(*_evaluator.strength(list(cards)))
    answer = _answer(ask_arena, {"query": "strength", "cards": list(cards)})
    return Strength(answer["strength"], answer["category"])


def equity(
    hole: Iterable[str], board: Iterable[str], opponents: int, samples: int, *, seed: int | None = None
) -> Equity:
    """The equity of `hole` against 1 to 9 random hands, over `samples` random deals.

    The deals follow `seed`, or else `random`. An impossible question raises `ValueError`.
    """
    question: dict[str, Any] = {
        "hole": list(hole),
        "board": list(board),
        "opponents": operator.index(opponents),
        "samples": operator.index(samples),
        "seed": random.getrandbits(53) if seed is None else operator.index(seed),
    }
    if ask_arena is None:
        return Equity(*_evaluator.equity(**question))
    answer = _answer(ask_arena, {"query": "equity", **question})
    return Equity(answer["equity"], answer["win"], answer["tie"])


def _answer(ask: Callable[[str], str], query: dict[str, Any]) -> Any:
    answer = json.loads(ask(json.dumps(query)))
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer
