"""An MIT Pokerbots bot that plays at random, and raises an exception if a state contradicts itself."""

import random
from typing import Any

from skeleton.actions import CallAction, CheckAction, FoldAction, RaiseAction
from skeleton.bot import Bot
from skeleton.runner import parse_args, run_bot
from skeleton.states import STARTING_STACK


class Player(Bot):
    rounds = bankroll = 0

    def handle_new_round(self, game_state: Any, round_state: Any, active: int) -> None:
        self.rounds += 1
        # Real bots change the list that they are given.
        round_state.hands[active].sort()
        assert (game_state.round_num, game_state.bankroll) == (self.rounds, self.bankroll)

    def handle_round_over(self, game_state: Any, terminal_state: Any, active: int) -> None:
        self.bankroll += terminal_state.deltas[active]
        last = terminal_state.previous_state
        assert len(last.deck) == last.street and (last.street == 5 or not last.hands[1 - active])

    def get_action(self, game_state: Any, round_state: Any, active: int) -> object:
        assert active == round_state.button % 2 and len(round_state.deck) == round_state.street
        earlier = {STARTING_STACK - round_state.stacks[seat] - round_state.pips[seat] for seat in (0, 1)}
        assert len(earlier) == 1 and min(round_state.stacks) >= 0
        legal, draw = round_state.legal_actions(), random.random()
        if RaiseAction in legal and draw < 0.3:
            least, most = round_state.raise_bounds()
            return RaiseAction(most if draw < 0.03 else min(least + random.randrange(9), most))
        if CheckAction in legal:
            return CheckAction()
        return FoldAction() if draw > 0.8 else CallAction()


if __name__ == "__main__":
    run_bot(Player(), parse_args())
