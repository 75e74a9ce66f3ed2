"""The class that a bot extends."""

from .states import GameState, RoundState, TerminalState


class Bot:
    def handle_new_round(self, game_state: GameState, round_state: RoundState, active: int) -> None:
        pass

    def handle_round_over(self, game_state: GameState, terminal_state: TerminalState, active: int) -> None:
        pass

    def get_action(self, game_state: GameState, round_state: RoundState, active: int) -> object:
        raise NotImplementedError("the bot has no method get_action")
