"""Hand strength and equity. During a decision the arena works them out, far faster than Python could."""

from __future__ import annotations

import json
import operator
import random
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from . import _equity, _evaluator
from ._cards import DECK
from ._message import scan
from ._ranges import HANDS

Range = str | Iterable[str] | Iterable[float]
"""Text such as "QQ+,AKs,A5s-A2s:0.5", the two cards of one hand, or a weight for each of `HANDS`."""

_MAX_QUERY_BYTES = 512 << 10
_RANGE_FORMS = 'a range is text such as "QQ+,AKs:0.5", two cards, or a weight for each of the 1,326 HANDS'
_encode = json.JSONEncoder(allow_nan=False).encode
_QUOTED: dict[str, str] = {card: f'"{card}"' for card in DECK}
_EQUITY_ANSWER = b'{"type":"answer","equity":%,"win":%,"tie":%}'
_equity_figures = operator.itemgetter("equity", "win", "tie")

ask_arena: Callable[[str], str] | None = None
"""Set for the length of a decision, and always in the sandbox."""
if sys.platform == "wasi":
    from _holdem import ask as ask_arena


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


class RangeEquity(NamedTuple):
    """An `Equity` among ranges, and how precise it is."""

    share: float
    win: float
    tie: float
    stderr: float
    """The standard error of `share`."""
    exact: bool
    """Whether every possible deal was counted."""


def strength(cards: Iterable[str]) -> Strength:
    """The strength of the best five of 1 to 7 cards. Impossible cards raise `ValueError`."""
    if ask_arena is None:
        return Strength(*_evaluator.strength(list(cards)))
    answer = _answer(ask_arena, {"query": "strength", "cards": list(cards)})
    return Strength(answer["strength"], answer["category"])


def strengths(hands: Iterable[Iterable[str]], board: Iterable[str]) -> list[int]:
    """The `Strength.value` of each hand on `board`, or 0 for one that shares a card with it.

    It is quickest for `HANDS`. Impossible cards raise `ValueError`.
    """
    if ask_arena is None:
        return _evaluator.strengths(list(map(list, hands)), list(board))
    listed = None if hands is HANDS else list(map(list, hands))
    answer = _answer(ask_arena, {"query": "strengths", "hands": listed, "board": list(board)})
    return list(answer["strengths"])


def equity(
    hole: Iterable[str], board: Iterable[str], opponents: int, samples: int, *, seed: int | None = None
) -> Equity:
    """The equity of `hole` against 1 to 9 random hands, over `samples` random deals.

    The deals follow `seed`, or else `random`. An impossible question raises `ValueError`.
    """
    opponents, samples = operator.index(opponents), operator.index(samples)
    seed = random.getrandbits(53) if seed is None else operator.index(seed)
    if ask_arena is None:
        return Equity(*_equity.equity(list(hole), list(board), opponents, samples, seed))
    line = ask_arena(
        f'{{"query":"equity","hole":[{_listed(hole)}],"board":[{_listed(board)}],"opponents":{opponents},'
        f'"samples":{samples},"seed":{seed},"sampler":2}}'
    )
    return tuple.__new__(Equity, scan(line, _EQUITY_ANSWER, ()) or _equity_figures(_parsed(line)))


def range_equity(
    own: Range, board: Iterable[str], opponents: Iterable[Range], samples: int, *, seed: int | None = None
) -> RangeEquity:
    """The equity of a hand or range against a range for each of 1 to 9 opponents, such as ["QQ+,AKs"].

    It is exact if that takes no longer than `samples` random deals. Those follow `seed`, or else `random`.
    An impossible question raises `ValueError`.
    """
    if not isinstance(opponents, Iterable):
        raise TypeError('opponents is a list with a range for each opponent, such as ["QQ+,AKs", "any"]')
    question: dict[str, Any] = {
        "ranges": [
            _plain(hands) for hands in (own, *([opponents] if isinstance(opponents, str) else opponents))
        ],
        "board": list(board),
        "samples": operator.index(samples),
        "seed": random.getrandbits(53) if seed is None else operator.index(seed),
    }
    if ask_arena is None:
        return RangeEquity(*_equity.range_equity(**question))
    answer = _answer(ask_arena, {"query": "range_equity", **question})
    return RangeEquity(answer["equity"], answer["win"], answer["tie"], answer["stderr"], answer["exact"])


def _listed(cards: Iterable[str]) -> str:
    """The items of a JSON list. Real cards need no encoder."""
    items = tuple(cards)
    try:
        return ",".join([_QUOTED[card] for card in items])
    except (KeyError, TypeError):
        return _encode(items)[1:-1]


def _plain(hands: Range) -> str | list[Any]:
    """A range in the types that JSON has."""
    if isinstance(hands, str):
        return hands
    if not isinstance(hands, Iterable):
        raise TypeError("opponents is a list with a range for each opponent, such as [weights]")
    items: list[Any] = list(hands)
    if items and isinstance(items[0], str):
        if isinstance(hands, dict):
            raise TypeError(_RANGE_FORMS)
        return items
    try:
        return list(map(float, items))
    except TypeError:
        raise TypeError(_RANGE_FORMS) from None


def _answer(ask: Callable[[str], str], query: dict[str, Any]) -> Any:
    line = _encode(query)
    if len(line) > _MAX_QUERY_BYTES:
        raise ValueError("a query may be at most 512 KiB long")
    return _parsed(ask(line))


def _parsed(line: str) -> Any:
    answer = json.loads(line)
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer
