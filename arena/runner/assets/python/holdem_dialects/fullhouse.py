"""Bots for the Fullhouse engine: a function `decide` that takes a dictionary and returns one."""

from __future__ import annotations

import json
import os
import sys
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .adapter import CALL, FOLD, Adapter, log, raise_to, require_no_limit
from .hand import STREETS, Message, Move
from .loading import Handler, Refusal, run_as

BIG_BLIND = 100
"""Fullhouse has no other, and so its bots are never told it."""

MATCH_LOG_ENTRIES = 200

_ACTIONS = {"f": "fold", "x": "check", "c": "call", "r": "raise"}


def load(entry: Path) -> Handler:
    os.environ["BOT_PATH"] = str(entry.absolute())
    os.environ["BOT_DATA_DIR"] = str(entry.absolute().with_name("data"))
    # Fullhouse names every bot's folder `bot`, and some import their own modules by that name.
    decide = getattr(run_as("bot", entry, is_package=True), "decide", None)
    if not callable(decide):
        raise Refusal(f"{entry.name} looks like a Fullhouse bot, but it has no function decide")
    # Many bots do not expect this call. Their engine ignores the error too.
    with suppress(Exception):
        decide({"type": "warmup"})
    return FullhouseAdapter(decide).handle


class FullhouseAdapter(Adapter):
    def __init__(self, decide: Callable[[Message], Any]) -> None:
        super().__init__()
        self._decide = decide

    def seat(self, ids: list[int]) -> list[int]:
        return [id for id in super().seat(ids) if id in ids]

    def game_started(self, game: Message) -> None:
        require_no_limit("Fullhouse", game)
        # As long as Fullhouse's own, because bots cut it off the hand's id by its length.
        self._match_id = f"local_{game['seed'] % 2**32:08x}"
        self._match_log: deque[Message] = deque(maxlen=MATCH_LOG_ENTRIES)

    def hand_started(self) -> None:
        hand = self.hand
        self._seat_of = [self.seats.index(id) for id in hand.ids]
        self._names = [f"player_{id}" for id in hand.ids]
        self._hand_log = [
            {"seat": self._seat_of[player], "action": blind, "amount": self._scaled(hand.bets[player])}
            for player, blind in [
                (hand.small_blind_player, "small_blind"),
                (hand.big_blind_player, "big_blind"),
            ]
        ]

    def hand_withdrawn(self) -> None:
        while self._match_log and self._match_log[-1]["hand_num"] == self.hands_started - 1:
            self._match_log.pop()

    def moved(self, move: Move) -> None:
        hand, (player, kind, paid, faced) = self.hand, move
        seat, action, amount = self._seat_of[player], _ACTIONS[kind], 0
        if kind == "c":
            amount = self._scaled(faced - hand.bets[player] + paid)
        elif kind == "r":
            amount = self._scaled(hand.bets[player])
            action = "raise" if hand.stacks[player] else "all_in"
        self._hand_log.append({"seat": seat, "action": action, "amount": amount})
        self._match_log.append(
            {
                "hand_num": self.hands_started - 1,
                "seat": seat,
                "bot_id": self._names[player],
                "action": action,
                "amount": amount if action == "raise" else None,
            }
        )

    def decide(self, act: Message) -> str:
        state = self._state(act)
        try:
            choice = self._decide(state)
            if not isinstance(choice, dict) or "action" not in choice:
                raise TypeError(f"decide must return a dictionary with an action, not {choice!r}")
        except Exception as error:
            # As in Fullhouse, the bot keeps its memory. This reply is recorded as a fault.
            _print_traceback(error)
            return json.dumps({"error": f"{type(error).__name__}: {error}"[:200]})
        return self._reply(choice, act)

    def _reply(self, choice: Message, act: Message) -> str:
        action = str(choice["action"]).lower().strip()
        if action in ("check", "call"):
            return CALL
        if action == "all_in":
            return '{"action":"all_in"}'
        if action == "raise":
            try:
                amount = int(choice.get("amount") or 0)
            except (TypeError, ValueError, OverflowError):
                amount = 0
            if amount >= self._scaled(act["max_raise_to"] or 0):
                return '{"action":"all_in"}'
            return raise_to((amount * act["big_blind"] + BIG_BLIND // 2) // BIG_BLIND, act)
        if action != "fold":
            log(f"{choice['action']!r} is not an action, so the bot folds, as in Fullhouse")
        return FOLD

    def _state(self, act: Message) -> Message:
        hand, scaled = self.hand, self._scaled
        players: list[Message] = [{}] * len(hand.ids)
        for seat, name, player in zip(self._seat_of, self._names, act["players"], strict=True):
            folded, all_in = player["folded"], player["stack"] == 0
            players[seat] = {
                "seat": seat,
                "bot_id": name,
                "stack": scaled(player["stack"]),
                "state": "folded" if folded else "all_in" if all_in else "active",
                "is_folded": folded,
                "is_all_in": all_in,
                "bet_this_street": scaled(player["bet"]),
                "hole_cards": None,
            }
        me = players[self._seat_of[hand.you]]
        owed = scaled(hand.highest_bet - hand.bets[hand.you])
        return {
            "type": "action_request",
            "hand_id": f"{self._match_id}_h{self.hands_started - 1:04}",
            "street": STREETS[hand.street],
            "seat_to_act": me["seat"],
            "pot": scaled(act["pot"]),
            "community_cards": act["board"],
            "current_bet": scaled(hand.highest_bet),
            "min_raise_to": scaled(hand.highest_bet + hand.full_raise),
            "amount_owed": owed,
            "can_check": owed == 0,
            "your_cards": act["hole"],
            "your_stack": me["stack"],
            "your_bet_this_street": me["bet_this_street"],
            "players": players,
            # Copies, because a bot may change what it is given.
            "action_log": list(map(dict.copy, self._hand_log)),
            "match_action_log": list(map(dict.copy, self._match_log)),
        }

    def _scaled(self, chips: int) -> int:
        """Rounded up, so that a debt or a stack never looks like none."""
        return -(-chips * BIG_BLIND // self.hand.blinds.big_blind)


def _print_traceback(error: Exception) -> None:
    """Without our own frame, and without the marks under each line, which cost much fuel to place."""
    frames = traceback.StackSummary.extract(traceback.walk_tb(error.__traceback__), limit=30)[1:]
    lines = "".join(traceback.format_list(frames))
    sys.stderr.write(f"Traceback (most recent call last):\n{lines}{type(error).__name__}: {error}\n")
