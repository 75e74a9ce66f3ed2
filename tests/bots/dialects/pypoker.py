"""A PyPokerEngine player that plays loosely, and raises an exception if chips appear or vanish."""

import random
from typing import Any

from pypokerengine.players import BasePokerPlayer
from pypokerengine.utils.card_utils import estimate_hole_card_win_rate, gen_cards


def chips(state: Any) -> int:
    pots = [state["pot"]["main"], *state["pot"]["side"]]
    return int(sum(seat["stack"] for seat in state["seats"]) + sum(pot["amount"] for pot in pots))


class Player(BasePokerPlayer):
    def declare_action(self, valid_actions: Any, hole_card: Any, round_state: Any) -> tuple[str, int]:
        me = round_state["seats"][round_state["next_player"]]
        assert (me["uuid"], me["state"]) == (self.uuid, "participating")
        _, call, limits = (action["amount"] for action in valid_actions)
        board = gen_cards(round_state["community_card"])
        if estimate_hole_card_win_rate(5, 2, gen_cards(hole_card), board) < 0.3:
            return "fold", 0
        return ("raise", limits["min"]) if limits["min"] > 0 and random.random() < 0.3 else ("call", call)

    def receive_street_start_message(self, street: str, round_state: Any) -> None:
        if street == "preflop":
            self.chips = chips(round_state)
        assert chips(round_state) == self.chips

    def receive_round_result_message(self, winners: Any, hand_info: Any, round_state: Any) -> None:
        assert winners and sum(seat["stack"] for seat in round_state["seats"]) == self.chips

    def receive_game_start_message(self, game_info: Any) -> None:
        pass

    def receive_round_start_message(self, round_count: int, hole_card: Any, seats: Any) -> None:
        pass

    def receive_game_update_message(self, new_action: Any, round_state: Any) -> None:
        pass
