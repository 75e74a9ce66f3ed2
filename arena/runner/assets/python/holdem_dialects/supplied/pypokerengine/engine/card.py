"""A card, written suit first, as in `SA`. Ids run from 1 to 52 by suit, with the ace first."""

from __future__ import annotations

from typing import ClassVar


class Card:
    CLUB, DIAMOND, HEART, SPADE = 2, 4, 8, 16
    SUIT_MAP: ClassVar = dict(zip((CLUB, DIAMOND, HEART, SPADE), "CDHS", strict=True))
    RANK_MAP: ClassVar = dict(enumerate("23456789TJQKA", 2))

    def __init__(self, suit: int, rank: int) -> None:
        self.suit = suit
        self.rank = 14 if rank == 1 else rank

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and (self.suit, self.rank) == (other.suit, other.rank)

    def __str__(self) -> str:
        return self.SUIT_MAP[self.suit] + self.RANK_MAP[self.rank]

    def to_id(self) -> int:
        return 13 * (self.suit.bit_length() - 2) + (self.rank - 1) % 13 + 1

    @classmethod
    def from_id(cls, card_id: int) -> Card:
        suit, rank = divmod(card_id - 1, 13)
        return cls(2 << suit, rank + 1)

    @classmethod
    def from_str(cls, str_card: str) -> Card:
        suit, rank = tuple(str_card)
        return cls(_SUITS[suit.upper()], _RANKS[rank])


_SUITS = {letter: suit for suit, letter in Card.SUIT_MAP.items()}
_RANKS = {letter: rank for rank, letter in Card.RANK_MAP.items()}
