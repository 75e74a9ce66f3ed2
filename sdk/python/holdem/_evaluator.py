"""Hand strength as the arena works it out, for where there is no arena to ask."""

from __future__ import annotations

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
BITS = {str(card): 1 << ("cdhs".index(card.suit) * _RANK_BITS + card.rank - 2) for card in DECK}


def strength(cards: list[str]) -> tuple[int, str]:
    require(1 <= len(cards) <= 7, f"strength takes 1 to 7 cards, not {len(cards)}")
    value = value_of(card_set(cards))
    return value, _CATEGORIES[value >> 2 * _RANK_BITS]


def strengths(hands: list[list[str]], board: list[str]) -> list[int]:
    require(len(hands) <= 1326, f"strengths takes at most 1,326 hands, not {len(hands)}")
    table = board_set(board)
    return [0 if hand & table else value_of(hand | table) for hand in map(hand_set, hands)]


def hand_set(hole: list[str]) -> int:
    require(len(hole) == 2, f"a hand has 2 hole cards, not {len(hole)}")
    return card_set(hole)


def board_set(board: list[str]) -> int:
    require(len(board) <= 5, f"a board has at most 5 cards, not {len(board)}")
    return card_set(board)


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def card_set(cards: list[str]) -> int:
    bits = 0
    for card in cards:
        require(card in BITS, f"{card!r} is not a card such as 'As' or 'Td'")
        require(not bits & BITS[card], f"{card} is given twice")
        bits |= BITS[card]
    return bits


def value_of(cards: int) -> int:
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
