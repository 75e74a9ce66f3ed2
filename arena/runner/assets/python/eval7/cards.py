"""Cards and decks. Sampling loops spend their time here, so each method does as little as it can."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from random import getrandbits
from typing import Any, final

ranks = tuple("23456789TJQKA")
suits = tuple("cdhs")


@final
class Card:
    """A card such as `Card("As")`. Each card is one object, so `==` and `hash` run no Python code."""

    __slots__ = ("_name", "mask", "rank", "suit")

    _name: str
    mask: int
    rank: int
    """An index into `ranks`."""
    suit: int
    """An index into `suits`."""

    def __new__(cls, card_string: Sequence[str]) -> Card:
        try:
            return _BY_NAME[card_string]
        except (KeyError, TypeError):
            name = card_string[0] + card_string[1]
        if name not in _BY_NAME:
            raise ValueError(f"{card_string!r} is not a card such as 'As' or 'Td'")
        return _BY_NAME[name]

    def __init_subclass__(cls) -> None:
        raise TypeError("the sandbox's eval7.Card cannot be subclassed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self._name,)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f'Card("{self._name}")'

    # This is no total order, but it is eval7's, and so a bot sorts its cards as it does there.
    def __gt__(self, other: Card) -> bool:
        if type(other) is not Card:
            raise TypeError(f"a card cannot be compared with {other!r}")
        return self.rank > other.rank or self.suit > other.suit

    def __ge__(self, other: Card) -> bool:
        return self is other or self > other

    def __le__(self, other: Card) -> bool:
        return not self > other

    def __lt__(self, other: Card) -> bool:
        return not (self is other or self > other)


def _new_card(rank: int, suit: int) -> Card:
    card = object.__new__(Card)
    card._name = ranks[rank] + suits[suit]
    card.mask = 1 << 13 * suit + rank
    card.rank = rank
    card.suit = suit
    return card


_DECK = [_new_card(rank, suit) for rank in range(13) for suit in range(4)]
_BY_NAME: dict[Sequence[str], Card] = {str(card): card for card in _DECK}


class Deck:
    """The 52 cards, in the list `cards`. It draws what `random.shuffle` and `random.sample` would."""

    def __init__(self) -> None:
        self.cards = _DECK.copy()

    def __repr__(self) -> str:
        return f"Deck({self.cards})"

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, index: Any) -> Any:
        return self.cards[index]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def shuffle(self) -> None:
        """Puts the cards in random order."""
        cards = self.cards
        for last, bits in _shuffle_steps(len(cards)):
            chosen = getrandbits(bits)
            while chosen > last:
                chosen = getrandbits(bits)
            cards[last], cards[chosen] = cards[chosen], cards[last]

    def peek(self, n: int) -> list[Card]:
        """The first `n` cards, which stay in the deck."""
        if n > len(self.cards):
            raise _too_few(n, self)
        return self.cards[:n]

    def deal(self, n: int) -> list[Card]:
        """Takes the first `n` cards out of the deck."""
        cards = self.cards
        if n > len(cards):
            raise _too_few(n, self)
        taken = cards[:n]
        del cards[:n]
        return taken

    def sample(self, n: int) -> list[Card]:
        """`n` random cards, which stay in the deck."""
        cards = self.cards
        left = len(cards)
        if not 0 <= n <= left:
            raise _too_few(n, self)
        # These are the sizes at which `random.sample` changes its method.
        if n <= 5 and left > 21:
            bits = left.bit_length()
            picked: dict[int, Card] = {}
            while len(picked) < n:
                if (chosen := getrandbits(bits)) < left:
                    picked[chosen] = cards[chosen]
            return list(picked.values())
        pool = list(cards)
        drawn = []
        for size in range(left, left - n, -1):
            bits = size.bit_length()
            chosen = getrandbits(bits)
            while chosen >= size:
                chosen = getrandbits(bits)
            drawn.append(pool[chosen])
            pool[chosen] = pool[size - 1]
        return drawn


@cache
def _shuffle_steps(size: int) -> list[tuple[int, int]]:
    """Each place to fill, and how many random bits choose its card."""
    return [(last, (last + 1).bit_length()) for last in range(size - 1, 0, -1)]


def _too_few(wanted: int, deck: Deck) -> ValueError:
    return ValueError(f"Insufficient cards in deck: {wanted} are wanted, and it has {len(deck)}")
