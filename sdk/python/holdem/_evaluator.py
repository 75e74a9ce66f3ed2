"""The arena's answers to queries, to the last digit, for where there is no arena to ask."""

from __future__ import annotations

from collections.abc import Iterator

from ._cards import DECK

_CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
_RANK_BITS = 13
# A set of cards is a number, with a bit for each rank of each suit.
_BITS = {str(card): 1 << ("cdhs".index(card.suit) * _RANK_BITS + card.rank - 2) for card in DECK}


def strength(cards: list[str]) -> tuple[int, str]:
    _require(1 <= len(cards) <= 7, f"strength takes 1 to 7 cards, not {len(cards)}")
    value = _value(_card_set(cards))
    return value, _CATEGORIES[value >> 2 * _RANK_BITS]


def equity(hole: list[str], board: list[str], opponents: int, samples: int, seed: int) -> tuple[float, ...]:
    _require(len(hole) == 2, f"a hand has 2 hole cards, not {len(hole)}")
    _require(len(board) <= 5, f"a board has at most 5 cards, not {len(board)}")
    _require(1 <= opponents <= 9, f"equity takes 1 to 9 opponents, not {opponents}")
    _require(1 <= samples <= 1_000_000, f"equity takes 1 to 1,000,000 samples, not {samples}")
    _require(0 <= seed < 2**64, f"a seed is from 0 to 2**64 - 1, not {seed}")
    dealt, own, known_board = _card_set(hole + board), _card_set(hole), _card_set(board)
    deck = [bit for bit in _BITS.values() if not bit & dealt]
    words, to_come = _pcg64(seed), 5 - len(board)
    drawn = to_come + 2 * opponents
    best_with = [0] * (opponents + 1)
    for _ in range(samples):
        for top in range(drawn):
            chosen = top + _below(len(deck) - top, words)
            deck[top], deck[chosen] = deck[chosen], deck[top]
        table = known_board + sum(deck[:to_come])
        mine = _value(table + own)
        theirs = [_value(table + deck[first] + deck[first + 1]) for first in range(to_come, drawn, 2)]
        if mine >= max(theirs):
            best_with[theirs.count(mine)] += 1
    pots = 0.0
    # Not `sum`, whose rounding depends on the version of Python.
    for winners, deals in enumerate(best_with, 1):
        pots += 1 / winners * deals
    return pots / samples, best_with[0] / samples, sum(best_with[1:]) / samples


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def _card_set(cards: list[str]) -> int:
    bits = 0
    for card in cards:
        _require(card in _BITS, f"{card!r} is not a card such as 'As' or 'Td'")
        _require(not bits & _BITS[card], f"{card} is given twice")
        bits |= _BITS[card]
    return bits


def _value(cards: int) -> int:
    category, made, kickers = _best_five(cards)
    return (category << _RANK_BITS | made) << _RANK_BITS | kickers


def _best_five(cards: int) -> tuple[int, int, int]:
    """The category, the ranks that make it, and the kickers."""
    c, d, h, s = suits = [cards >> suit * _RANK_BITS & (1 << _RANK_BITS) - 1 for suit in range(4)]
    ranks = c | d | h | s
    pairs = c & d | h & s | (c | d) & (h | s)
    trips = _highest(1, c & d & (h | s) | h & s & (c | d))
    # Seven cards that hold a flush have no room for a full house or four of a kind.
    for suited in suits:
        if suited.bit_count() >= 5:
            return (8, top, 0) if (top := _straight_top(suited)) else (5, _highest(5, suited), 0)
    if quads := c & d & h & s:
        return 7, quads, _highest(1, ranks ^ quads)
    if trips and pairs != trips:
        return 6, trips, _highest(1, pairs ^ trips)
    if top := _straight_top(ranks):
        return 4, top, 0
    if trips:
        return 3, trips, _highest(2, ranks ^ trips)
    pairs = _highest(2, pairs)
    return pairs.bit_count(), pairs, _highest(5 - 2 * pairs.bit_count(), ranks ^ pairs)


def _highest(count: int, ranks: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _straight_top(ranks: int) -> int:
    run = ranks << 1 | ranks >> 12  # The ace also counts below the two.
    return _highest(1, run & run >> 1 & run >> 2 & run >> 3 & run >> 4) << 3


def _pcg64(seed: int) -> Iterator[int]:
    multiplier, increment = 0x2360ED051FC65DA44385DF649FCCF645, 0x14057B7EF767814F5851F42D4C957F2D
    state = (seed + increment) * multiplier + increment
    while True:
        state = (state * multiplier + increment) % 2**128
        word, turn = (state >> 64 ^ state) % 2**64, state >> 122
        yield (word >> turn | word << 64 - turn) % 2**64


def _below(bound: int, words: Iterator[int]) -> int:
    while True:
        number, rest = divmod(next(words) * bound, 2**64)
        if rest >= 2**64 % bound:
            return number
