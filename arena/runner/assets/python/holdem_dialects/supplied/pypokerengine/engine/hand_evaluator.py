"""PyPokerEngine's scores, which players compare with constants of their own.

They are not quite poker's: A-2-3-4-5 is no straight, and the hole cards are the only kickers.
From the top, a score is a bit for the category, two ranks for the hand and two for the hole cards.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from .card import Card

_NAMES = [
    "HIGHCARD",
    "ONEPAIR",
    "TWOPAIR",
    "THREECARD",
    "STRAIGHT",
    "FLASH",
    "FULLHOUSE",
    "FOURCARD",
    "STRAIGHTFLASH",
]
_FLAGS = [0, *(256 << category for category in range(8))]


class HandEvaluator:
    HIGHCARD, ONEPAIR, TWOPAIR, THREECARD, STRAIGHT, FLASH, FULLHOUSE, FOURCARD, STRAIGHTFLASH = _FLAGS
    HAND_STRENGTH_MAP: ClassVar = dict(zip(_FLAGS, _NAMES, strict=True))

    @classmethod
    def eval_hand(cls, hole: list[Card], community: list[Card]) -> int:
        return score(bits_of(hole + community), hole[0].rank, hole[1].rank)

    @classmethod
    def gen_hand_rank_info(cls, hole: list[Card], community: list[Card]) -> dict[str, dict[str, int | str]]:
        value = cls.eval_hand(hole, community)
        name = cls.HAND_STRENGTH_MAP[value >> 16 << 8]
        return {
            "hand": {"strength": name, "high": value >> 12 & 15, "low": value >> 8 & 15},
            "hole": {"high": value >> 4 & 15, "low": value & 15},
        }


def bits_of(cards: Iterable[Card]) -> int:
    """A set of cards, with 15 bits for each suit."""
    bits = 0
    for card in cards:
        bits |= 1 << 15 * (card.suit.bit_length() - 2) + card.rank
    return bits


def score(cards: int, first: int, second: int) -> int:
    """The score of a set of cards, of which the hole cards have these two ranks."""
    hole = first << 4 | second if first > second else second << 4 | first
    return (_made_hand(cards) or hole) << 8 | hole


def _made_hand(cards: int) -> int:
    suits = c, d, h, s = cards & 0x7FFF, cards >> 15 & 0x7FFF, cards >> 30 & 0x7FFF, cards >> 45
    # Seven cards with a flush or a straight have no full house and no four of a kind.
    for suit in suits:
        if suit.bit_count() >= 5:
            if lowest := _straight(suit):
                return HandEvaluator.STRAIGHTFLASH | lowest << 4
            return HandEvaluator.FLASH | _top(suit) << 4
    if lowest := _straight(c | d | h | s):
        return HandEvaluator.STRAIGHT | lowest << 4
    pairs = c & d | h & s | (c | d) & (h | s)
    if not pairs:
        return HandEvaluator.HIGHCARD
    if fours := c & d & h & s:
        return HandEvaluator.FOURCARD | _top(fours) << 4
    threes = c & d & (h | s) | h & s & (c | d)
    best = _top(threes or pairs)
    if others := pairs ^ 1 << best:
        return (HandEvaluator.FULLHOUSE if threes else HandEvaluator.TWOPAIR) | best << 4 | _top(others)
    return (HandEvaluator.THREECARD if threes else HandEvaluator.ONEPAIR) | best << 4


def _straight(ranks: int) -> int:
    """The lowest rank of the best straight, or 0."""
    runs = ranks & ranks >> 1 & ranks >> 2
    runs &= runs >> 2
    return runs and _top(runs)


def _top(ranks: int) -> int:
    return ranks.bit_length() - 1
