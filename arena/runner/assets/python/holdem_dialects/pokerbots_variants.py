"""Recognises bots for the games other than Hold'em that are played with the MIT Pokerbots skeleton."""

from __future__ import annotations

import re
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any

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
_FIRST_FIELDS = ("button", "street", "pips", "stacks", "hands", "deck")


def refuse_by_text(entry: Path) -> None:
    """Looks at the bot's skeleton. Only without one does the entry tell, which may have unused leftovers."""
    code = _code_of(sorted(entry.parent.glob("skeleton/*.py")) or [entry])
    for mark, variant in _MARKS.items():
        if re.search(mark, code):
            raise _refusal(variant)
    if clauses := re.findall(r"clause\[0\] == .([^TPHFCKRBODQ])['\"]", code):
        raise _refusal(f"a variant whose engine sends the clause {clauses[0]}")


def first_state(states: types.ModuleType, hands: list[list[str]]) -> Any:
    """The `RoundState` after the blinds."""
    pips = [states.SMALL_BLIND, states.BIG_BLIND]
    stacks = [states.STARTING_STACK - pip for pip in pips]
    rest = [None] * (len(states.RoundState._fields) - len(_FIRST_FIELDS))
    return states.RoundState(0, 0, pips, stacks, hands, [], *rest)


def refuse_by_rules(entry: Path, states: types.ModuleType) -> None:
    """Has the skeleton deal a hand's streets."""
    fields = getattr(states.RoundState, "_fields", ())
    first, rest = fields[: len(_FIRST_FIELDS)], fields[len(_FIRST_FIELDS) :]
    if first != _FIRST_FIELDS or "previous_state" not in rest or not _start_as_none(entry, len(rest)):
        unusual = [field for field in fields if field not in (*_FIRST_FIELDS, "previous_state")]
        raise _refusal(f"a variant whose RoundState has {', '.join(unusual) or 'other fields'}")
    state = first_state(states, [[], []])
    for board_size in (3, 4, 5):
        state = state.proceed_street()
        if getattr(state, "street", None) != board_size:
            raise _refusal("a variant whose board is not dealt as three cards, then one, then one")
    if not isinstance(state.proceed_street(), states.TerminalState):
        raise _refusal("River of Blood Hold'em (2023), which deals on after a red river")


def _start_as_none(entry: Path, count: int) -> bool:
    """Whether the last fields start as None. Some authors add such fields for their own notes."""
    if count == 1:
        return True
    code = _code_of(entry.parent.glob("skeleton/runner.py"))
    return f"RoundState(0,0,pips,stacks,hands,[]{',None' * count})" in "".join(code.split())


def _code_of(files: Iterable[Path]) -> str:
    return re.sub("#.*", "", "\n".join(file.read_text("utf-8", "replace") for file in files))


def _refusal(variant: str) -> Refusal:
    return Refusal(f"this MIT Pokerbots bot is for {variant}; the arena plays only Texas Hold'em")
