"""A range as a list of weighted hands."""

from __future__ import annotations

from collections.abc import Iterator

from .rangestring import WeightedHand, hands_of, string_to_tokens


class HandRange:
    """The hands of text such as "TT+, AQs+, 40%(KQo)". A hand that is named twice is listed twice."""

    def __init__(self, s: str) -> None:
        self.string = s
        self.tokens = string_to_tokens(s)
        self.hands = hands_of(self.tokens)

    def __iter__(self) -> Iterator[WeightedHand]:
        return iter(self.hands)

    def __len__(self) -> int:
        return len(self.hands)
