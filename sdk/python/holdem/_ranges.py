"""Ranges: the hands that a player may hold, each with a weight."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations

from ._cards import DECK, RANKS, Card

HANDS: tuple[tuple[Card, Card], ...] = tuple(combinations(DECK, 2))
"""All 1,326 hands, in the order of a range's weights."""

_PLAIN = str.maketrans("♣♧♦♢♥♡❤♠♤–—−,;\t\r\n\xa0", "ccddhhhss---      ", "\ufe0e\ufe0f")
_UNFINISHED = re.compile(r".*[-:]|(?:.|10)[cdhsCDHS]")
_WEIGHT = re.compile(r"((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(%?)")
_CLASS = re.compile(r"([2-9TJQKA])([2-9TJQKA])([SO]?)")
_PLACES = {card.upper(): place for place, card in enumerate(DECK)}
_ACE = 12

_HandClass = tuple[int, int, str]
"""The high rank and the low, from 0 for a two, and "S" for suited, "O" for offsuit or "" for both."""


def range_weights(text: str) -> list[float]:
    """The weight of each of `HANDS` in text such as "QQ+,AKs,A5s-A2s:0.5". Bad text raises `ValueError`."""
    weights = [0.0] * len(HANDS)
    for term in _terms(text):
        hands, colon, number = term.partition(":")
        weight = _weight(number) if colon else 1.0
        hands = hands.replace("10", "T").upper()
        if hands in ("ANY", "RANDOM", "XX"):
            weights = [weight] * len(HANDS)
            continue
        pairs = list(_pairs(hands))
        if not pairs:
            raise ValueError(f'"{term}" is not part of a range, such as QQ+, AKs, A5s-A2s, KQo:0.5 or AhKh')
        for high, low in pairs:
            weights[low * (101 - low) // 2 + high - 1] = weight
    return weights


def _terms(text: str) -> list[str]:
    """The terms, without the spaces that may stand around a sign or between the two cards of a hand."""
    terms: list[str] = []
    for word in filter(None, text.translate(_PLAIN).split(" ")):
        if terms and (word[0] in "-:+%" or _UNFINISHED.fullmatch(terms[-1])):
            terms[-1] += word
        else:
            terms.append(word)
    return terms


def _weight(text: str) -> float:
    found = _WEIGHT.fullmatch(text)
    if not found or (weight := float(found[1]) / (100 if found[2] else 1)) > 1:
        raise ValueError(f'"{text}" is not a weight from 0 to 1, such as 0.5, or a percentage, such as 50%')
    return weight


def _pairs(term: str) -> Iterator[tuple[int, int]]:
    """The places in the deck of each hand's cards, the later one first. A bad term has no hands."""
    if term[:2] in _PLACES and term[2:] in _PLACES and term[:2] != term[2:]:
        places = _PLACES[term[:2]], _PLACES[term[2:]]
        yield max(places), min(places)
    for high, low, kind in _classes(term):
        for first in range(4 * high, 4 * high + 4):
            for second in range(4 * low, min(4 * low + 4, first)):
                if kind != ("O" if first % 4 == second % 4 else "S"):
                    yield first, second


def _classes(term: str) -> list[_HandClass]:
    start, dash, end = term.partition("-")
    is_any_kicker = not dash and term[1:2] == "X"
    first = _class(term[0] + "2" + term[2:] if is_any_kicker else start if dash else term.removesuffix("+"))
    last = _class(end) if dash else first
    if not first or not last or first[2] != last[2]:
        return []
    high, low, kind = first
    if is_any_kicker or term.endswith("+") and high > low:
        return [(high, kicker, kind) for kicker in range(low, high)]
    if term.endswith("+"):
        last = _ACE, _ACE, kind
    lows = range(min(low, last[1]), max(low, last[1]) + 1)
    if high == last[0] and high > max(lows):
        return [(high, kicker, kind) for kicker in lows]
    return [(rank + high - low, rank, kind) for rank in lows] if high - low == last[0] - last[1] else []


def _class(text: str) -> _HandClass | None:
    found = _CLASS.fullmatch(text)
    if not found or (found[1] == found[2] and found[3]):
        return None
    low, high = sorted((RANKS.index(found[1]), RANKS.index(found[2])))
    return high, low, found[3]
