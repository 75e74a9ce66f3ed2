"""Bots for MIT Pokerbots: a class that extends `skeleton.bot.Bot` and is passed to `run_bot`."""

from __future__ import annotations

import sys
import types
from importlib import import_module
from pathlib import Path
from typing import Any

from . import pokerbots_variants
from .adapter import CALL, FOLD, Adapter, log, raise_to, require_no_limit
from .hand import Message, Move
from .loading import Handler, Refusal, run_as, supply
from .supplied.skeleton import runner

GAME_CLOCK = 30.0
"""The seconds that a match starts with. They never run down, since time must not affect play."""


def load(entry: Path) -> Handler:
    pokerbots_variants.refuse_by_text(entry)
    supply("skeleton")
    states, actions = import_module("skeleton.states"), import_module("skeleton.actions")
    pokerbots_variants.refuse_by_rules(entry, states)
    # The bot's own runner would open a socket.
    sys.modules["skeleton.runner"] = vars(sys.modules["skeleton"])["runner"] = runner
    run_as("__main__", entry)
    if not runner.registered:
        raise Refusal(f"{entry.name} imports the MIT Pokerbots skeleton, but it never calls run_bot")
    return PokerbotsAdapter(runner.registered[-1], states, actions).handle


class PokerbotsAdapter(Adapter):
    """Follows the hand in the skeleton's own `RoundState`, whose blinds and stacks are constants."""

    def __init__(self, bot: Any, states: types.ModuleType, actions: types.ModuleType) -> None:
        super().__init__()
        self._bot = bot
        self._states = states
        self._actions = actions

    def game_started(self, game: Message) -> None:
        require_no_limit("MIT Pokerbots", game)
        if game["format"] == "cash":
            _require_heads_up(game["entrants"])
        self._bankroll = 0
        self._warned_of_stacks = self._warned_of_antes = False

    def hand_started(self) -> None:
        hand, states = self.hand, self._states
        _require_heads_up(len(hand.ids))
        if (hand.blinds.ante or hand.blinds.big_blind_ante) and not self._warned_of_antes:
            self._warned_of_antes = True
            log("this game has antes, which this bot sees only in what it wins and loses")
        if self._scaled(min(hand.starting_stacks)) != states.STARTING_STACK and not self._warned_of_stacks:
            self._warned_of_stacks = True
            depth = states.STARTING_STACK / states.BIG_BLIND
            log(f"this bot is always told that stacks are {depth:g} big blinds, but here they are not")
        self._active = int(hand.you == hand.big_blind_player)
        hands: list[list[str]] = [[], []]
        hands[self._active] = hand.hole
        self._round = pokerbots_variants.first_state(states, hands)
        self._bot.handle_new_round(self._game_state(), self._round, self._active)

    def moved(self, move: Move) -> None:
        hand, state, actions = self.hand, self._round, self._actions
        if self._is_all_in():
            return
        if move.kind == "f":
            self._round = state.proceed(actions.FoldAction())
        elif move.kind == "r" and actions.RaiseAction in state.legal_actions():
            other = 1 - move.player
            total = self._scaled(min(hand.highest_bet, hand.bets[other] + hand.stacks[other]))
            low, high = state.raise_bounds()
            self._round = state.proceed(actions.RaiseAction(min(max(total, low), high)))
        else:
            self._check_or_call()

    def street_started(self) -> None:
        self._finish_streets_before(len(self.hand.board))
        self._round = self._round._replace(deck=self.hand.board)

    def decide(self, act: Message) -> str:
        state, actions = self._round, self._actions
        if self._is_all_in():
            return CALL
        legal = state.legal_actions()
        choice = self._bot.get_action(self._game_state(), state, self._active)
        kind = next((kind for kind in legal if isinstance(choice, kind)), None)
        if kind is actions.RaiseAction:
            low, high = state.raise_bounds()
            # The engine reads the amount from text, in which 10.0 is not a whole number.
            if str(choice.amount).isdecimal() and low <= int(choice.amount) <= high:
                return raise_to(_rounded(int(choice.amount) * act["big_blind"], self._states.BIG_BLIND), act)
        elif kind is not None:
            return FOLD if kind is actions.FoldAction else CALL
        elif not isinstance(choice, tuple):
            raise TypeError(f"get_action must return an action, such as CallAction(), not {choice!r}")
        log(f"{choice!r} is not legal here, so the bot checks or folds, as in MIT Pokerbots")
        return CALL if actions.CheckAction in legal else FOLD

    def hand_ended(self, end: Message) -> None:
        hand, active = self.hand, self._active
        if not any(hand.folded):
            self._finish_streets_before(6)
        last = self._round.previous_state if self._is_over() else self._round
        if shown := end["players"][1 - hand.you]["shown"]:
            last = last._replace(hands=[shown, hand.hole] if active else [hand.hole, shown])
        delta = self._scaled(end["players"][hand.you]["net"])
        self._bankroll += delta
        result = self._states.TerminalState([-delta, delta] if active else [delta, -delta], last)
        self._bot.handle_round_over(self._game_state(), result, active)

    def _finish_streets_before(self, street: int) -> None:
        """After an all-in, the engine still has both players check on every street."""
        while not self._is_over() and self._round.street < street:
            if self._is_all_in() and self._round.button % 2 == self._active:
                self._bot.get_action(self._game_state(), self._round, self._active)
            self._check_or_call()

    def _check_or_call(self) -> None:
        state, actions = self._round, self._actions
        is_free = state.pips[0] == state.pips[1]
        self._round = state.proceed(actions.CheckAction() if is_free else actions.CallAction())

    def _is_over(self) -> bool:
        return isinstance(self._round, self._states.TerminalState)

    def _is_all_in(self) -> bool:
        """Whether the bot has no more to decide. With deeper stacks than its own, the real hand goes on."""
        return self._is_over() or self._round.stacks == [0, 0]

    def _game_state(self) -> Any:
        return self._states.GameState(self._bankroll, GAME_CLOCK, self.hands_started)

    def _scaled(self, chips: int) -> int:
        return _rounded(chips * self._states.BIG_BLIND, self.hand.blinds.big_blind)


def _rounded(numerator: int, denominator: int) -> int:
    """Halves go to the even number, so that the bankroll does not drift."""
    return round(numerator / denominator)


def _require_heads_up(players: int) -> None:
    if players > 2:
        raise Refusal(f"MIT Pokerbots bots play only heads-up, and this table has {players} players")
