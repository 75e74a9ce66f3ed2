"""Turns the arena's messages, which each hold the whole hand, into one call for each thing that happened."""

from __future__ import annotations

import json
import random
import sys
from abc import ABC, abstractmethod

from .hand import Blinds, Hand, Message, Move, hand_of_act, hand_of_end
from .loading import Refusal

FOLD = '{"action":"fold"}'
CALL = '{"action":"call"}'

_decode = json.JSONDecoder().raw_decode


class Adapter(ABC):
    """Plays a bot of another arena. A subclass tells the bot what happens, in that arena's terms."""

    hand: Hand

    def __init__(self) -> None:
        self._forget_game()

    @abstractmethod
    def game_started(self, game: Message) -> None: ...

    @abstractmethod
    def hand_started(self) -> None:
        """The blinds are posted."""

    @abstractmethod
    def moved(self, move: Move) -> None:
        """A player, perhaps the bot, has acted."""

    @abstractmethod
    def decide(self, act: Message) -> str:
        """The reply to the arena."""

    def street_started(self) -> None:  # noqa: B027
        """The flop, turn or river is dealt."""

    def hand_ended(self, end: Message) -> None:  # noqa: B027
        """All the actions and cards have been told."""

    def hand_withdrawn(self) -> None:  # noqa: B027
        """What was told of this hand did not happen, and it starts again."""

    def seat(self, ids: list[int]) -> list[int]:
        """The ids by seat, with the first hand's button in seat 0. Those who leave keep their seats."""
        staying = [id for id in self.seats if id in ids]
        first = ids.index(staying[0]) if staying else -1
        clockwise = ids[first:] + ids[:first]
        return self.seats if clockwise == staying else clockwise

    def handle(self, line: str) -> str | None:
        message = _decode(line)[0]
        kind = message["type"]
        if kind == "act":
            if message["hand"] != self._hand_id:
                hand = hand_of_act(message)
                self._tell_missed_hands(hand.blinds)
                self._start(hand, message)
            self._catch_up(message)
            return self.decide(message)
        if kind == "hand_end":
            if message["hand"] == self._hand_id:
                self._catch_up(message)
                self.hand_ended(message)
            else:
                self._missed.append(message)
        elif kind == "game_start":
            self._forget_game()
            random.seed(message["seed"])
            if numpy := sys.modules.get("numpy"):
                numpy.random.seed(message["seed"] % 2**32)
            self.game_started(message)
        return None

    def _forget_game(self) -> None:
        self.hands_started = 0
        self.seats: list[int] = []
        self._hand_id = ""
        self._missed: list[Message] = []

    def _tell_missed_hands(self, next_blinds: Blinds) -> None:
        """Hands without a decision wait for the next one, since only `act` gives the blinds."""
        for end in self._missed:
            levels = [self.hand.blinds, next_blinds] if self._hand_id else [next_blinds]
            self._start(hand_of_end(end, levels), end)
            self._catch_up(end)
            self.hand_ended(end)
        self._missed.clear()

    def _start(self, hand: Hand, message: Message) -> None:
        self.hand = hand
        # A copy, since a bot may change the list that it is given.
        self._hole = tuple(hand.hole)
        self.seats = self.seat(hand.ids)
        self.hands_started += 1
        self._hand_id = message["hand"]
        self._text_read, self._streets_read = "", 0
        self.hand_started()

    def _is_another_line(self, message: Message) -> bool:
        """A twin in `arena exploit` is shown several ways in which one hand could go."""
        text, read = message["actions"], self._text_read
        has_longer_amount = read[-1:].isdigit() and text[len(read) : len(read) + 1].isdigit()
        return tuple(message["hole"]) != self._hole or not text.startswith(read) or has_longer_amount

    def _catch_up(self, message: Message) -> None:
        if self._is_another_line(message):
            self.hand_withdrawn()
            self.hands_started -= 1
            self._start(Hand(message, self.hand.blinds, self.hand.starting_stacks), message)
        hand, text, board = self.hand, message["actions"], message["board"]
        for action in text[len(self._text_read) :].replace("/", " / ").split():
            if action != "/":
                self.moved(hand.play(action))
                continue
            self._streets_read += 1
            if hand.street < self._streets_read:
                hand.next_street(board)
                self.street_started()
        self._text_read = text
        while len(hand.board) < len(board):
            hand.next_street(board)
            self.street_started()


def raise_to(total: int, act: Message) -> str:
    """The nearest legal raise, or a call if raising is closed."""
    if act["min_raise_to"] is None:
        return CALL
    return f'{{"action":"raise","to":{min(max(total, act["min_raise_to"]), act["max_raise_to"])}}}'


def require_no_limit(arena: str, game: Message) -> None:
    if game["betting"] != "no-limit":
        raise Refusal(f"{arena} bots play only no-limit, and this game is {game['betting']}")


def log(text: str) -> None:
    sys.stderr.write(f"arena: {text}\n")
