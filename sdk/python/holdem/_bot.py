"""The class that every bot extends, and the passing of messages to it."""

from __future__ import annotations

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable

from . import _queries
from ._actions import Action
from ._message import type_of
from ._views import GameStart, HandEnd, View


class Bot(ABC):
    """A poker player. One instance plays one game, so its attributes are its memory for that game."""

    def game_start(self, game: GameStart) -> None:  # noqa: B027
        """Called before the first hand."""

    @abstractmethod
    def act(self, view: View) -> Action:
        """Called when the bot is due. An illegal action is played as a check or fold, and logged."""

    def hand_end(self, hand: HandEnd) -> None:  # noqa: B027
        """Called after every hand that the bot was dealt into."""


def log(*values: object) -> None:
    """Adds a line to the bot's file in the run's `logs` folder. In the arena, `print` does so too."""
    sys.stderr.write(" ".join(map(str, values)) + "\n")


class Session:
    """Turns the arena's messages into calls of a bot, with a fresh bot for each game."""

    _bot: Bot

    def __init__(self, new_bot: Callable[[], Bot], ask: Callable[[str], str]) -> None:
        self._new_bot = new_bot
        self._ask = ask

    def handle(self, line: str) -> str | None:
        """The reply, if the message needs one."""
        if line.startswith('{"type":"act"') or (kind := type_of(line)) == "act":
            return self._decide(View(line))
        if kind == "hand_end":
            self._bot.hand_end(HandEnd(line))
        elif kind == "game_start":
            game = GameStart(line)
            random.seed(game.seed)
            self._bot = self._new_bot()
            self._bot.game_start(game)
            if sys.platform == "wasi" and getattr(self._bot.hand_end, "__func__", None) is Bot.hand_end:
                self._ask('{"query":"skip_hand_end"}')
        return None

    def _decide(self, view: View) -> str:
        between_decisions = _queries.ask_arena
        _queries.ask_arena = self._ask
        action = self._bot.act(view)
        _queries.ask_arena = between_decisions
        if not isinstance(action, Action):
            raise TypeError(f"act must return an Action, such as CALL or raise_to(100), not {action!r}")
        kind, total = action
        return f'{{"action":"{kind}"}}' if total is None else f'{{"action":"{kind}","to":{total}}}'
