"""Cards, which are strings such as "As" that know their rank and suit."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"


class Card(str):
    """A rank and a suit, such as "As" or "Td". The kit takes a plain string wherever it takes a card."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """From 2 to 14, which is the ace."""
        return RANKS.index(self[0]) + 2

    @property
    def suit(self) -> str:
        """One of "c", "d", "h" and "s"."""
        return self[1]


DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
CARDS = {str(card): card for card in DECK}
