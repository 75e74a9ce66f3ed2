"""What players do in a hand."""

from __future__ import annotations

from typing import Literal, NamedTuple

Street = Literal["preflop", "flop", "turn", "river"]
STREETS: tuple[Street, ...] = ("preflop", "flop", "turn", "river")


class Action(NamedTuple):
    """A bot's answer: `FOLD`, `CHECK`, `CALL`, `ALL_IN` or `raise_to(total)`."""

    kind: Literal["fold", "check", "call", "raise", "all_in"]
    to: int | None = None
    """A raise's total for the street."""


class Move(NamedTuple):
    """An action as it was played: never `ALL_IN`, and a call only if it cost chips."""

    street: Street
    player: int
    """The player's position, from 1."""
    action: Action


FOLD = Action("fold")
CHECK = Action("check")
CALL = Action("call")
ALL_IN = Action("all_in")

_BY_LETTER = {"f": FOLD, "x": CHECK, "c": CALL}


def raise_to(total: int) -> Action:
    """A bet or raise to this total for the street. `View.raise_or_call` makes a legal one."""
    return tuple.__new__(Action, ("raise", total))


def parse_moves(text: str) -> tuple[Move, ...]:
    """Reads a hand's actions, such as "3r60 1c 2c/1x"."""
    moves = []
    for street, tokens in zip(STREETS, text.split("/"), strict=False):
        for token in tokens.split():
            player, is_raise, total = token.partition("r")
            if is_raise:
                moves.append(Move(street, int(player), raise_to(int(total))))
            else:
                moves.append(Move(street, int(token[:-1]), _BY_LETTER[token[-1]]))
    return tuple(moves)
