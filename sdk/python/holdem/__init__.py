"""All that a Texas Hold'em bot needs: subclass `Bot`, and pass the class to `run`."""

from ._actions import ALL_IN, CALL, CHECK, FOLD, Action, Move, Street, raise_to
from ._bot import Bot, log
from ._cards import DECK, Card
from ._command import run
from ._queries import Equity, Range, RangeEquity, Strength, equity, range_equity, strength, strengths
from ._ranges import HANDS, range_weights
from ._views import GameStart, HandEnd, Outcome, Player, View

__all__ = [
    "ALL_IN",
    "CALL",
    "CHECK",
    "DECK",
    "FOLD",
    "HANDS",
    "Action",
    "Bot",
    "Card",
    "Equity",
    "GameStart",
    "HandEnd",
    "Move",
    "Outcome",
    "Player",
    "Range",
    "RangeEquity",
    "Street",
    "Strength",
    "View",
    "equity",
    "log",
    "raise_to",
    "range_equity",
    "range_weights",
    "run",
    "strength",
    "strengths",
]
