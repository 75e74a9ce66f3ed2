"""Raises with hands well above the table's average, and calls when the pot pays for it."""

import random

from holdem import CALL, Action, Bot, View, equity, log, run

SAMPLES = 300
BLUFF_RATE = 0.1


class MyBot(Bot):
    """One instance plays one game. Add `game_start` or `hand_end` to keep notes on the others."""

    def act(self, view: View) -> Action:
        opponents = len(view.opponents)
        share = equity(view.hole, view.board, opponents, SAMPLES).share
        log(f"{' '.join(view.hole)} has {share:.0%} against {opponents}")

        # That share is against random cards, and each raise says that someone holds better.
        raises = sum(move.street == view.street and move.action.kind == "raise" for move in view.moves)
        average = 1 / (opponents + 1)
        pot_after_call = view.pot + view.to_call
        bet = view.raise_or_call(view.me.bet + view.to_call + pot_after_call * 2 // 3)

        if share > average * (1.3 + 0.25 * raises):
            return bet
        if view.to_call == 0 and opponents == 1 and random.random() < BLUFF_RATE:
            return bet
        if view.to_call > 0 and share * 0.75**raises > view.to_call / pot_after_call:
            return CALL
        return view.check_or_fold()


if __name__ == "__main__":
    run(MyBot)
