"""Cards from text, and sampled chances of winning."""

from __future__ import annotations

import random
from collections.abc import Iterable

from ..engine.card import Card
from ..engine.deck import Deck
from ..engine.hand_evaluator import HandEvaluator, bits_of, score

_BITS_AND_RANKS = [(bits_of([card]), card.rank) for card in Deck().deck]


def gen_cards(cards_str: Iterable[str]) -> list[Card]:
    return list(map(Card.from_str, cards_str))


def gen_deck(exclude_cards: Iterable[Card | str] | None = None) -> Deck:
    excluded = {(Card.from_str(c) if isinstance(c, str) else c).to_id() for c in exclude_cards or ()}
    return Deck([card_id for card_id in range(1, 53) if card_id not in excluded])


def evaluate_hand(hole_card: list[Card], community_card: list[Card]) -> dict[str, int | str]:
    name = HandEvaluator.gen_hand_rank_info(hole_card, community_card)["hand"]["strength"]
    return {"hand": name, "strength": HandEvaluator.eval_hand(hole_card, community_card)}


def estimate_hole_card_win_rate(
    nb_simulation: int, nb_player: int, hole_card: list[Card], community_card: list[Card] | None = None
) -> float:
    """How often no opponent with random cards scores higher."""
    community = community_card or []
    hole, known_board = bits_of(hole_card), bits_of(community)
    first, second = hole_card[0].rank, hole_card[1].rank
    unseen = [card for card in _BITS_AND_RANKS if not card[0] & (hole | known_board)]
    to_come, opponents, uniform = range(5 - len(community)), range(nb_player - 1), random.random
    losses = 0
    for _ in range(nb_simulation):
        # This costs a fraction of the fuel of `random.sample`.
        deck = unseen.copy()
        board = known_board
        for _ in to_come:
            board |= deck.pop(int(uniform() * len(deck)))[0]
        mine = score(board | hole, first, second)
        for _ in opponents:
            one, one_rank = deck.pop(int(uniform() * len(deck)))
            other, other_rank = deck.pop(int(uniform() * len(deck)))
            if score(board | one | other, one_rank, other_rank) > mine:
                losses += 1
                break
    return (nb_simulation - losses) / nb_simulation


def _montecarlo_simulation(nb_player: int, hole_card: list[Card], community_card: list[Card]) -> int:
    return int(estimate_hole_card_win_rate(1, nb_player, hole_card, community_card))


def _pick_unused_card(card_num: int, used_card: list[Card]) -> list[Card]:
    return random.sample(gen_deck(used_card).deck, card_num)


def _fill_community_card(base_cards: list[Card], used_card: list[Card]) -> list[Card]:
    return base_cards + _pick_unused_card(5 - len(base_cards), used_card)
