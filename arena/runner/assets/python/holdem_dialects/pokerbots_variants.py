"""Recognises bots for the games other than Hold'em that are played with the MIT Pokerbots skeleton."""

from __future__ import annotations

import re
import types
from pathlib import Path

from .loading import Refusal

_MARKS = {
    r"\bAssignAction\b": "Blotto Hold'em (2021), which has three boards",
    r"clause\[0\] == .U.": "Swap Hold'em (2022), in which hole cards change",
    r"\bBidAction\b": "Auction Hold'em (2024), in which players bid for a third card",
    r"[.'\"](bounties|bounty_hits)\b": "Bounty Hold'em (2025), in which a secret rank wins more",
    r"\bDiscardAction\b": "a variant with discards, such as that of 2026",
    r"\bRedrawAction\b": "a variant with redraws",
    r"\bimport grpc\b": "the Carnegie Mellon variant (2024)",
}
_FIELDS = ("button", "street", "pips", "stacks", "hands", "deck", "previous_state")


def refuse_by_text(entry: Path) -> None:
    """Looks at the bot's skeleton. Only without one does the entry tell, which may have unused leftovers."""
    files = sorted(entry.parent.glob("skeleton/*.py")) or [entry]
    code = re.sub("#.*", "", "\n".join(file.read_text("utf-8", "replace") for file in files))
    for mark, variant in _MARKS.items():
        if re.search(mark, code):
            raise _refusal(variant)


def refuse_by_rules(states: types.ModuleType) -> None:
    """Has the skeleton deal a hand's streets."""
    fields = getattr(states.RoundState, "_fields", ())
    if fields != _FIELDS:
        raise _refusal(f"a variant whose RoundState has the fields {', '.join(fields)}")
    state = states.RoundState(1, 0, [0, 0], [1, 1], [[], []], [], None)
    for board_size in (3, 4, 5):
        state = state.proceed_street()
        if getattr(state, "street", None) != board_size:
            raise _refusal("a variant whose board is not dealt as three cards, then one, then one")
    if not isinstance(state.proceed_street(), states.TerminalState):
        raise _refusal("River of Blood Hold'em (2023), which deals on after a red river")


def _refusal(variant: str) -> Refusal:
    return Refusal(f"this MIT Pokerbots bot is for {variant}; the arena plays only Texas Hold'em")
