"""The state of a match and of a hand. Player 0 is the small blind."""

from __future__ import annotations

from typing import NamedTuple

from .actions import CallAction, CheckAction, FoldAction, RaiseAction

NUM_ROUNDS = 1000
STARTING_STACK = 400
BIG_BLIND = 2
SMALL_BLIND = 1


class GameState(NamedTuple):
    bankroll: int
    game_clock: float
    round_num: int


class TerminalState(NamedTuple):
    deltas: list[int]
    previous_state: RoundState


class RoundState(NamedTuple):
    button: int
    """Goes up by one with each action. It is even when player 0 is to act."""
    street: int
    """The number of cards on the board."""
    pips: list[int]
    stacks: list[int]
    hands: list[list[str]]
    deck: list[str]
    previous_state: RoundState | None

    def legal_actions(self) -> set[type]:
        actor = self.button % 2
        owed = max(self.pips) - self.pips[actor]
        legal: set[type] = {FoldAction, CallAction} if owed else {CheckAction}
        if self.stacks[actor] > owed and self.stacks[1 - actor]:
            legal.add(RaiseAction)
        return legal

    def raise_bounds(self) -> tuple[int, int]:
        highest = max(self.pips)
        most = min(self.pips[0] + self.stacks[0], self.pips[1] + self.stacks[1])
        return min(highest + max(highest - min(self.pips), BIG_BLIND), most), most

    def showdown(self) -> TerminalState:
        """A bot does not know both hands, so nobody wins."""
        return TerminalState([0, 0], self)

    def proceed_street(self) -> RoundState | TerminalState:
        if self.street == 5:
            return self.showdown()
        return self._replace(button=1, street=max(self.street + 1, 3), pips=[0, 0], previous_state=self)

    def proceed(self, action: object) -> RoundState | TerminalState:
        actor = self.button % 2
        is_first = self.button == (1 if self.street else 0)
        if isinstance(action, FoldAction):
            lost = STARTING_STACK - self.stacks[actor]
            return TerminalState([lost, -lost] if actor else [-lost, lost], self)
        if isinstance(action, CheckAction) and not is_first:
            return self.proceed_street()
        pips, stacks = self.pips.copy(), self.stacks.copy()
        pips[actor] = action.amount if isinstance(action, RaiseAction) else max(pips)
        stacks[actor] -= pips[actor] - self.pips[actor]
        after = RoundState(self.button + 1, self.street, pips, stacks, self.hands, self.deck, self)
        return after.proceed_street() if isinstance(action, CallAction) and not is_first else after
