"""eval7's text for ranges, such as "TT+, A5s-A2s, AhKh, 40%(KQo, JTs), #tag#".

A token is one class of hands ("TT", "A5s" or "KQo"), one hand ("AhKh") or a tag, which has no hands.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from .cards import Card, ranks, suits

WeightedHand = tuple[tuple[Card, Card], float]
WeightedToken = tuple[str, float]

_RANK = "[2-9TJQKAtjqka]"
_CLASS = rf"({_RANK}{_RANK})\s*([os]?)"
_SPAN = re.compile(rf"{_CLASS}\s*(?:(\+)|-\s*{_CLASS})?")
_HAND = re.compile(rf"({_RANK}[cdhs])\s*({_RANK}[cdhs])")
_TAG = re.compile(r"#\s*(\w+)\s*#", re.ASCII)
_WEIGHTED = re.compile(r"(0?\.[0-9]+|[1-9][0-9]*(?:\.[0-9]*)?)\s*(%?)\s*\((.*)\)", re.DOTALL)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(]*\))")


class RangeStringError(Exception):
    """The text is not a range."""


def validate_string(s: str) -> bool:
    """Whether the text is a range."""
    try:
        string_to_tokens(s)
    except RangeStringError:
        return False
    return True


def string_to_hands(s: str) -> list[WeightedHand]:
    """Each hand that the text names, with its weight."""
    return hands_of(string_to_tokens(s))


def hands_of(tokens: Iterable[WeightedToken]) -> list[WeightedHand]:
    """Each hand of the tokens, with its weight."""
    return [(hand, weight) for token, weight in tokens for hand in _cards_of(token)]


def string_to_tokens(s: str) -> list[WeightedToken]:
    """Each token that the text names, with its weight."""
    return list(_tokens(s))


def tokens_to_string(tokens: Iterable[WeightedToken]) -> str:
    """Short text for the tokens: those with weight 1, and then the others from the heaviest down."""
    by_weight: dict[float, list[str]] = {}
    for token, weight in tokens:
        by_weight.setdefault(weight, []).append(normalize_token(token))
    parts = []
    for weight in sorted(by_weight, key=lambda weight: (weight != 1, -weight)):
        text = _shortened(by_weight[weight])
        parts.append(text if weight == 1 else f"{int(100 * weight)}%({text})")
    return ", ".join(parts)


def token_to_hands(ht: str) -> list[tuple[str, str]]:
    """The names of the cards of each hand in a token."""
    if ht[0] == "#":
        return []
    if len(ht) == 4:
        return [(ht[:2], ht[2:])]
    kind = token_suitedness(ht)
    if kind == "p":
        return [(ht[0] + high, ht[0] + low) for low in suits for high in suits if high > low]
    pairs = [(high, low) for high in suits for low in suits if kind != ("o" if high == low else "s")]
    return [(ht[0] + high, ht[1] + low) for high, low in pairs]


def token_suitedness(ht: str) -> str:
    """One of "s" for suited, "o" for offsuit, "p" for a pair and "n" where the token does not say."""
    is_pair = ht[0].upper() == ht[1].upper()
    if is_pair and len(ht) == 3:
        raise RangeStringError(f"{ht!r} is a pair, which is neither suited nor offsuit")
    return ht[2] if len(ht) == 3 else "p" if is_pair else "n"


def normalize_token(token: str) -> str:
    """The token with its higher card first. A class ends in its `token_suitedness`."""
    if token[0] == "#":
        return token
    if len(token) < 4:
        return "".join(sorted(token[:2].upper(), key=ranks.index, reverse=True)) + token_suitedness(token)
    cards = {token[:2].capitalize(), token[2:].capitalize()}
    if len(cards) == 1:
        raise RangeStringError(f"{token!r} has the same card twice")
    return "".join(sorted(cards, key=lambda card: (ranks.index(card[0]), card[1]), reverse=True))


@cache
def _cards_of(token: str) -> list[tuple[Card, Card]]:
    return [(Card(first), Card(second)) for first, second in token_to_hands(token)]


# Bots often read the same text in every decision.
@lru_cache(maxsize=256)
def _tokens(text: str) -> list[WeightedToken]:
    tokens = []
    for part in _COMMA_OUTSIDE_BRACKETS.split(text) if text.strip() else []:
        weight = 1.0
        if weighted := _WEIGHTED.fullmatch(part.strip()):
            weight = float(weighted[1]) / (100 if weighted[2] else 1)
            part = weighted[3]
        tokens += [(token, weight) for term in part.split(",") for token in _expanded(term.strip())]
    return tokens


def _expanded(term: str) -> list[str]:
    if hand := _HAND.fullmatch(term):
        return [normalize_token(hand[1] + hand[2])]
    if tag := _TAG.fullmatch(term):
        return [f"#{tag[1]}#"]
    if not (span := _SPAN.fullmatch(term)):
        raise RangeStringError(f"{term!r} is not part of a range, such as TT+, A5s-A2s or 40%(KQo)")
    high, low, kind = tuple(normalize_token(span[1] + span[2]))
    if span[3]:
        end = "A" if kind == "p" else ranks[ranks.index(high) - 1]
    elif span[4]:
        end_high, end, end_kind = tuple(normalize_token(span[4] + span[5]))
        if end_kind != kind or (kind != "p" and end_high != high):
            raise RangeStringError(f"the two ends of {term!r} must have the same top card and suitedness")
    else:
        end = low
    first, last = sorted((ranks.index(low), ranks.index(end)))
    if kind == "p":
        return [2 * rank for rank in ranks[first : last + 1]]
    return [high + rank + suited for rank in ranks[first : last + 1] for suited in kind.replace("n", "os")]


def _shortened(tokens: list[str]) -> str:
    """Pairs, other classes, single hands and tags, in that order."""
    tags = [token for token in tokens if token[0] == "#"]
    hands = [token for token in tokens if len(token) == 4 and token[0] != "#"]
    hands.sort(key=lambda hand: (ranks.index(hand[0]), ranks.index(hand[2]), hand[1::2]), reverse=True)
    present = set(tokens)
    spans = _spans([2 * rank for rank in ranks], {token[:2] for token in present if token[-1] == "p"})
    for high in reversed(range(len(ranks))):
        for kind in "nso":
            spans += _spans([ranks[high] + low + kind for low in ranks[:high]], present)
    return ", ".join(spans + hands + tags)


def _spans(classes: list[str], present: set[str]) -> list[str]:
    """Text for each run of `classes`, which go from low to high, that is present. The highest is first."""
    spans = []
    for is_present, run in groupby(reversed(classes), present.__contains__):
        top, *rest = run
        if is_present:
            spans.append(top if not rest else f"{rest[-1]}+" if top == classes[-1] else f"{top}-{rest[-1]}")
    return spans
