"""The class that a player extends."""

from typing import Any


class BasePokerPlayer:
    def set_uuid(self, uuid: str) -> None:
        self.uuid = uuid

    def declare_action(self, valid_actions: Any, hole_card: Any, round_state: Any) -> tuple[str, int]:
        raise NotImplementedError("the player has no method declare_action")

    def receive_game_start_message(self, game_info: Any) -> None:
        pass

    def receive_round_start_message(self, round_count: int, hole_card: Any, seats: Any) -> None:
        pass

    def receive_street_start_message(self, street: str, round_state: Any) -> None:
        pass

    def receive_game_update_message(self, new_action: Any, round_state: Any) -> None:
        pass

    def receive_round_result_message(self, winners: Any, hand_info: Any, round_state: Any) -> None:
        pass
