"""Seeded Texas Hold'em tournaments and cash games between bots, and environments to train them in.

>>> import holdem_arena as arena
>>> arena.compare("textbook", "call", seed=1, save=False).verdict
'a_better'
"""

from __future__ import annotations

import importlib
import sys
from typing import TYPE_CHECKING

from . import _native
from ._bots import BotLike, with_params
from ._errors import ArenaError, ArenaWarning, HostError, InputError
from ._native import OBSERVATION_LEN, OBSERVATION_VERSION, Table
from ._operations import compare, equity, exploit, read_run, replay, run, verify
from ._results import (
    Comparison,
    CrossTable,
    EquityResult,
    Exploitation,
    Findings,
    ReplayedHand,
    RunResult,
    Standing,
)
from ._tables import RunTable, decisions, hands, seats
from ._training import OBSERVATION_PARTS, save_policy_settings

if TYPE_CHECKING:
    from ._gymnasium import GymEnv as GymEnv
    from ._gymnasium import VectorEnv as VectorEnv
    from ._pettingzoo import env as env

__version__ = _native.VERSION
__all__ = [
    "OBSERVATION_LEN",
    "OBSERVATION_PARTS",
    "OBSERVATION_VERSION",
    "ArenaError",
    "ArenaWarning",
    "BotLike",
    "Comparison",
    "CrossTable",
    "EquityResult",
    "Exploitation",
    "Findings",
    "HostError",
    "InputError",
    "ReplayedHand",
    "RunResult",
    "RunTable",
    "Standing",
    "Table",
    "compare",
    "decisions",
    "equity",
    "exploit",
    "hands",
    "read_run",
    "replay",
    "run",
    "save_policy_settings",
    "seats",
    "verify",
    "with_params",
]

# A program that embeds Python may not know where it is.
if sys.executable:
    _native.use_python(sys.executable)

_NEED_THE_EXTRA = {"GymEnv": "._gymnasium", "VectorEnv": "._gymnasium", "env": "._pettingzoo"}


def __dir__() -> list[str]:
    return [*__all__, *_NEED_THE_EXTRA, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _NEED_THE_EXTRA:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            return getattr(importlib.import_module(_NEED_THE_EXTRA[name], __name__), name)
        except ModuleNotFoundError as missing:
            advice = f'{name} needs {missing.name}; run: pip install "holdem-arena[train]"'
            raise ModuleNotFoundError(advice, name=missing.name) from None
