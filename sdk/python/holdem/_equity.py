"""Equity as the arena works it out, step for step, for where there is no arena to ask."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import Any

from ._evaluator import BITS, board_set, card_set, hand_set, require, value_of
from ._ranges import range_weights

_COUNTED_DEALS_PER_SAMPLE = 4
_COLLISIONS_PER_SAMPLE = 50
_FEW_SAMPLES = 1_000
_LEAST_DEALS = 100
_COLLIDING = "the ranges need the same cards, so they can never or almost never be dealt together"

_Holdings = dict[int, float]
"""The weight of each hand, which is a set of cards."""
_Tally = list[float]
"""At index `n`, the weight of the deals that were won with `n` others. The last is of the lost deals."""
_Figures = tuple[float, float, float, float, bool]
"""The share, wins, ties and standard error, and whether they are exact."""


def equity(hole: list[str], board: list[str], opponents: int, samples: int, seed: int) -> tuple[float, ...]:
    require(1 <= opponents <= 9, f"equity takes 1 to 9 opponents, not {opponents}")
    _check_sampling(samples, seed)
    own, table, dealt = hand_set(hole), board_set(board), card_set(hole + board)
    deck = [bit for bit in BITS.values() if not bit & dealt]
    tally, to_come = [0.0] * (opponents + 2), 5 - len(board)
    for cards in _deals(deck, to_come + 2 * opponents, samples, seed):
        holes = [cards[first] + cards[first + 1] for first in range(to_come, len(cards), 2)]
        tally[_outcome([own, *holes], table + sum(cards[:to_come]))] += 1
    return _figures(tally, is_exact=False)[:3]


def range_equity(ranges: list[Any], board: list[str], samples: int, seed: int) -> _Figures:
    require(2 <= len(ranges) <= 10, f"equity takes 1 to 9 opponents, not {len(ranges) - 1}")
    _check_sampling(samples, seed)
    table, given = board_set(board), [_holdings(hands) for hands in ranges]
    known = [min(hands) if len(hands) == 1 else 0 for hands in given]
    dealt = card_set(board + [card for hand in known for card, bit in BITS.items() if bit & hand])
    deck = [bit for bit in BITS.values() if not bit & dealt]
    players = [_unblocked(number, hands, dealt) for number, hands in enumerate(given, 1)]
    boards = math.comb(52 - len(board) - 2 * len(players), 5 - len(board))
    if math.prod(map(len, players)) * boards <= _COUNTED_DEALS_PER_SAMPLE * samples:
        return _figures(_count(players, table, deck), is_exact=True)
    weighted = {
        player: hands
        for player, hands in enumerate(players)
        if not known[player] and (len(hands) < math.comb(len(deck), 2) or min(hands.values()) < 1)
    }
    return _figures(_sample(known, weighted, table, deck, samples, seed), is_exact=False)


def _check_sampling(samples: int, seed: int) -> None:
    require(1 <= samples <= 1_000_000, f"equity takes 1 to 1,000,000 samples, not {samples}")
    require(0 <= seed < 2**64, f"a seed is from 0 to 2**64 - 1, not {seed}")


def _holdings(given: Any) -> _Holdings:
    weights: list[Any] = range_weights(given) if isinstance(given, str) else given
    if weights and isinstance(weights[0], str):
        return {hand_set(weights): 1.0}
    require(len(weights) == 1326, f"a range has 1,326 weights, not {len(weights)}")
    require(all(0 <= weight < math.inf for weight in weights), "a weight must be a finite number, 0 or more")
    hands = combinations(BITS.values(), 2)
    return {low | high: weight for (low, high), weight in zip(hands, weights, strict=True) if weight}


def _unblocked(number: int, hands: _Holdings, dealt: int) -> _Holdings:
    require(bool(hands), f"range {number} has no hands")
    left = {hand: weight for hand, weight in hands.items() if len(hands) == 1 or not hand & dealt}
    blocked = f"every hand of range {number} uses a card that is on the board or in another player's hand"
    require(bool(left), blocked)
    greatest = max(left.values())
    return {hand: weight / greatest for hand, weight in left.items()}


def _count(players: list[_Holdings], table: int, deck: list[int]) -> _Tally:
    totals = [0.0] * (len(players) + 1)
    for holes, weight in _fitting_holes(players):
        held, counts = sum(holes), [0] * len(totals)
        for cards in combinations([bit for bit in deck if not bit & held], 5 - table.bit_count()):
            counts[_outcome(holes, table + sum(cards))] += 1
        totals = [total + count * weight for total, count in zip(totals, counts, strict=True)]
    require(any(totals), _COLLIDING)
    return totals


def _fitting_holes(players: list[_Holdings]) -> Iterator[tuple[list[int], float]]:
    if not players:
        yield [], 1.0
        return
    for holes, weight in _fitting_holes(players[:-1]):
        held = sum(holes)
        yield from (([*holes, hand], weight * own) for hand, own in players[-1].items() if not hand & held)


def _sample(
    known: list[int], weighted: dict[int, _Holdings], table: int, deck: list[int], samples: int, seed: int
) -> _Tally:
    """A player who is 0 in `known`, and is not in `weighted`, takes any two cards."""
    draws = [(player, list(hands), list(accumulate(hands.values()))) for player, hands in weighted.items()]
    words, to_come = _pcg64(seed), 5 - table.bit_count()
    drawn = to_come + 2 * known.count(0)
    tally = [0.0] * (len(known) + 1)
    deals, collisions_left = 0, _COLLISIONS_PER_SAMPLE * max(samples, _FEW_SAMPLES)
    while deals < samples and collisions_left:
        holes, held = known.copy(), 0
        for player, hands, totals in draws:
            point = _below(2**53, words) / 2**53 * totals[-1]
            holes[player] = hands[bisect_right(totals, point, hi=len(hands) - 1)]
            if holes[player] & held:
                collisions_left -= 1
                break
            held |= holes[player]
        else:
            for top in range(drawn):
                chosen = top + _below(len(deck) - top, words)
                deck[top], deck[chosen] = deck[chosen], deck[top]
            cards = [bit for bit in deck[:drawn] if not bit & held]
            spare = iter(cards[to_come:])
            holes = [hole or next(spare) + next(spare) for hole in holes]
            tally[_outcome(holes, table + sum(cards[:to_come]))] += 1
            deals += 1
    require(deals >= min(samples, _LEAST_DEALS), _COLLIDING)
    return tally


def _deals(deck: list[int], count: int, samples: int, seed: int) -> Iterator[list[int]]:
    """So many cards for each sample. One hash picks two of those that are left."""
    high_key, low_key = divmod(next(_pcg64(seed)), 2**32)
    pair_keys = [_mix(pair) for pair in range((count + 1) // 2)]
    for sample in range(samples):
        deal_key, left, cards = _mix(sample ^ low_key) ^ high_key, deck.copy(), []
        for pair_key in pair_keys:
            first, fraction = divmod((_mix(deal_key ^ pair_key) >> 6) * len(left), 2**26)
            cards.append(left.pop(first))
            cards.append(left.pop(fraction * len(left) >> 26))
        yield cards[:count]


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 16) * 0x85EBCA6B & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 0xC2B2AE35 & 0xFFFFFFFF
    return bits ^ bits >> 16


def _outcome(holes: list[int], table: int) -> int:
    """The first player's index in a tally."""
    mine, *theirs = [value_of(table + hole) for hole in holes]
    return theirs.count(mine) if mine >= max(theirs) else -1


def _figures(tally: _Tally, *, is_exact: bool) -> _Figures:
    total = pots = squares = ties = 0.0
    # Not `sum`, whose rounding depends on the version of Python.
    for winners, weight in enumerate(tally[:-1], 1):
        total += weight
        pots += 1 / winners * weight
        squares += 1 / winners * (1 / winners) * weight
        ties += weight if winners > 1 else 0
    total += tally[-1]
    share = pots / total
    stderr = 0.0 if is_exact else math.sqrt(max(squares / total - share * share, 0) / total)
    return share, tally[0] / total, ties / total, stderr, is_exact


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
