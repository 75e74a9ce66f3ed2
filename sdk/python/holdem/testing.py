"""Situations to put to a bot in its tests."""

from __future__ import annotations

import json
from typing import Any

from ._views import View

__all__ = ["view"]


def view(
    hole: str, board: str = "", *, opponents: int = 1, pot: int = 100, to_call: int = 0, **fields: Any
) -> View:
    """A no-limit decision on the button, such as `view("As Kd", "Qs Js 2h", to_call=50)`.

    Stacks are 1,000, and `to_call` is the first player's bet. `fields` replace those of the `act` message.
    """
    bets = [to_call] + [0] * opponents
    can_raise = to_call < 1000
    message = {
        "type": "act",
        "hand": "g1t1h1",
        "street": {0: "preflop", 3: "flop", 4: "turn", 5: "river"}[len(board.split())],
        "you": len(bets),
        "hole": hole.split(),
        "board": board.split(),
        "pot": pot,
        "to_call": to_call,
        "min_raise_to": min(to_call + max(to_call, 20), 1000) if can_raise else None,
        "max_raise_to": 1000 if can_raise else None,
        "small_blind": 10,
        "big_blind": 20,
        "ante": 0,
        "big_blind_ante": 0,
        "dead_small_blind": False,
        "remaining": len(bets),
        "players": [
            {"id": n, "stack": 1000 - bet, "bet": bet, "folded": False} for n, bet in enumerate(bets, 1)
        ],
        "actions": "/" * max(len(board.split()) - 2, 0) + (f"1r{to_call}" if to_call else ""),
    }
    return View(json.dumps(message | fields))
