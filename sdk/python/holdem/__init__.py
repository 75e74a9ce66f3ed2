"""All that a Texas Hold'em bot needs: subclass `Bot`, and pass the class to `run`."""

from ._actions import ALL_IN, CALL, CHECK, FOLD, Action, Move, Street, raise_to
from ._bot import Bot, log
from ._cards import DECK, Card
from ._command import run
from ._queries import Equity, Strength, equity, strength
from ._views import GameStart, HandEnd, Outcome, Player, View

__all__ = [
    "ALL_IN",
    "CALL",
    "CHECK",
    "DECK",
    "FOLD",
    "Action",
    "Bot",
    "Card",
    "Equity",
    "GameStart",
    "HandEnd",
    "Move",
    "Outcome",
    "Player",
    "Street",
    "Strength",
    "View",
    "equity",
    "log",
    "raise_to",
    "run",
    "strength",
]
