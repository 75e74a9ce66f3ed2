"""A deck, drawn from its end."""

from __future__ import annotations

import random
from collections.abc import Sequence

from .card import Card


class Deck:
    def __init__(self, deck_ids: Sequence[int] | None = None) -> None:
        self.deck = list(map(Card.from_id, deck_ids or range(1, 53)))

    def draw_card(self) -> Card:
        return self.deck.pop()

    def draw_cards(self, num: int) -> list[Card]:
        return [self.deck.pop() for _ in range(num)]

    def size(self) -> int:
        return len(self.deck)

    def restore(self) -> None:
        self.deck = Deck().deck

    def shuffle(self) -> None:
        random.shuffle(self.deck)
