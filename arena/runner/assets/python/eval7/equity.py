"""Equity against one range, which the arena works out. As in eval7, a range's weights are ignored."""

from __future__ import annotations

import json
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import Any

from _holdem import ask

from .cards import Card, Deck
from .xorshift_rand import randint

_Hand = Sequence[Card]
_Range = Iterable[tuple[_Hand, float]]

_MAX_SAMPLES = 1_000_000
# Counting every board before the flop would take many decisions' worth of fuel.
_PREFLOP_SAMPLES = 50_000
# Fewer hands than this cost less as text than as 1,326 weights.
_FEW_HANDS = 100
# For hands that cannot be dealt. eval7 gives a meaningless number, so bots do not expect an exception.
_NO_ANSWER = 0.5
_HAND_MASKS = [low.mask | high.mask for low, high in combinations(Deck(), 2)]


def py_hand_vs_range_monte_carlo(
    py_hand: _Hand, py_villain: _Range, py_board: Sequence[Card], py_iterations: int
) -> float:
    """The hand's share of the pot, over so many random deals, or exactly if that is no more work."""
    [share] = _shares([py_hand], _hands(py_villain), py_board, py_iterations)
    return share


def py_hand_vs_range_exact(py_hand: _Hand, py_villain: _Range, py_board: Sequence[Card]) -> float:
    """The hand's share of the pot over every deal. Before the flop it is an estimate."""
    samples = _MAX_SAMPLES if len(py_board) >= 3 else _PREFLOP_SAMPLES
    return py_hand_vs_range_monte_carlo(py_hand, py_villain, py_board, samples)


def py_all_hands_vs_range(
    py_hero: _Range, py_villain: _Range, py_board: Sequence[Card], py_iterations: int
) -> dict[_Hand, float]:
    """The share of each of the hero's hands, but for those that leave the villain with none."""
    villain, board = _hands(py_villain), set(py_board)
    live = [set(hand) for hand in villain if board.isdisjoint(hand)]
    hands = [hand for hand in dict.fromkeys(_hands(py_hero)) if any(other.isdisjoint(hand) for other in live)]
    return dict(zip(hands, _shares(hands, villain, py_board, py_iterations), strict=True))


def _hands(entries: _Range) -> tuple[_Hand, ...]:
    return tuple(map(tuple, map(itemgetter(0), entries)))


def _shares(
    hands: list[_Hand], villain: tuple[_Hand, ...], board: Sequence[Card], samples: int
) -> list[float]:
    if not villain:
        return [_NO_ANSWER] * len(hands)
    query = {
        "query": "hand_equities",
        "hands": [list(map(str, hand)) for hand in hands],
        "board": list(map(str, board)),
        "samples": min(int(samples), _MAX_SAMPLES),
        "seed": randint(1 << 30),
    }
    answer: Any = json.loads(ask(f'{json.dumps(query)[:-1]},"opponents":[{_as_json(villain)}]}}'))
    if "error" in answer:
        raise ValueError(answer["error"])
    # eval7 has single precision.
    return array("f", [_NO_ANSWER if share is None else share for share in answer["equities"]]).tolist()


@lru_cache(maxsize=64)
def _as_json(hands: tuple[_Hand, ...]) -> str:
    counts = Counter([first.mask | second.mask for first, second in hands if first is not second])
    if len(counts) == len(hands) < _FEW_HANDS:
        return json.dumps(",".join([f"{first}{second}" for first, second in hands]))
    return json.dumps([counts.get(mask, 0) for mask in _HAND_MASKS], separators=(",", ":"))
