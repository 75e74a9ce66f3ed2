"""A PyPokerEngine player that plays at random, and writes each call that it gets to a file of its own."""

import json
import random
from typing import Any

from pypokerengine.players import BasePokerPlayer


class Recorder(BasePokerPlayer):
    def record(self, *call: Any) -> None:
        with open(f"{self.uuid}.jsonl", "a") as file:
            print(json.dumps(call), file=file)

    def declare_action(self, valid_actions: Any, hole_card: Any, round_state: Any) -> tuple[str, int]:
        self.record("ask", valid_actions, hole_card, round_state)
        _, call, limits = (action["amount"] for action in valid_actions)
        # The arena would round up PyPokerEngine's smallest raise.
        least = max(limits["min"], 2 * call, 4 * round_state["small_blind_amount"])
        draw = random.random()
        if draw < 0.2 and least <= limits["max"]:
            return "raise", limits["max"] if draw < 0.03 else min(least + random.randrange(30), limits["max"])
        return ("fold", 0) if draw > 0.8 else ("call", call)

    def receive_game_start_message(self, game_info: Any) -> None:
        self.record("game", game_info)

    def receive_round_start_message(self, round_count: int, hole_card: Any, seats: Any) -> None:
        self.record("round", round_count, hole_card, seats)

    def receive_street_start_message(self, street: str, round_state: Any) -> None:
        self.record("street", street, round_state)

    def receive_game_update_message(self, new_action: Any, round_state: Any) -> None:
        self.record("update", new_action, round_state)

    def receive_round_result_message(self, winners: Any, hand_info: Any, round_state: Any) -> None:
        self.record("result", winners, hand_info, round_state)
