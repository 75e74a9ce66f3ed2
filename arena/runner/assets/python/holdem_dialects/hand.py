"""The chips of one hand, rebuilt from the arena's messages. The arena has checked every action."""

from __future__ import annotations

from typing import Any, NamedTuple

Message = dict[str, Any]

STREETS = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)


class Blinds(NamedTuple):
    """The forced bets, under their names in the protocol."""

    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    dead_small_blind: bool


class Move(NamedTuple):
    """An action. `kind` is `f`, `x`, `c` or `r`, and `faced` is the street's highest bet before it."""

    player: int
    kind: str
    paid: int
    faced: int


class Hand:
    """Players are counted from 0, starting left of the button."""

    def __init__(self, message: Message, blinds: Blinds, stacks: list[int]) -> None:
        count = len(stacks)
        self.ids: list[int] = [player["id"] for player in message["players"]]
        self.you: int = message["you"] - 1
        self.hole: list[str] = message["hole"].copy()
        self.board: list[str] = []
        self.street = 0
        self.blinds = blinds
        self.starting_stacks = stacks
        self.stacks = stacks.copy()
        self.paid = [0] * count
        self.bets = [0] * count
        self.folded = [False] * count
        self.highest_bet = self.full_raise = blinds.big_blind
        self.big_blind_player = 0 if count == 2 or blinds.dead_small_blind else 1
        self.small_blind_player = (self.big_blind_player - 1) % count
        for player in range(count if blinds.ante else 0):
            self._pay(player, blinds.ante)
        if count == 2 or not blinds.dead_small_blind:
            self.bets[self.small_blind_player] = self._pay(self.small_blind_player, blinds.small_blind)
        self.bets[self.big_blind_player] = self._pay(self.big_blind_player, blinds.big_blind)
        self._pay(self.big_blind_player, blinds.big_blind_ante)

    def play(self, action: str) -> Move:
        """Applies one action of the protocol's text, such as `3r60`."""
        player, kind, faced = int(action[0]) - 1, action[1], self.highest_bet
        if kind == "f":
            self.folded[player] = True
            return Move(player, kind, 0, faced)
        if kind == "r":
            self.highest_bet = int(action[2:])
            self.full_raise = max(self.full_raise, self.highest_bet - faced)
        paid = 0 if kind == "x" else self._pay(player, self.highest_bet - self.bets[player])
        self.bets[player] += paid
        return Move(player, kind, paid, faced)

    def next_street(self, board: list[str]) -> None:
        self.street += 1
        self.board = board[: BOARD_SIZES[self.street]]
        self.bets = [0] * len(self.bets)
        self.highest_bet = 0
        self.full_raise = self.blinds.big_blind

    def _pay(self, player: int, chips: int) -> int:
        chips = min(chips, self.stacks[player])
        self.stacks[player] -= chips
        self.paid[player] += chips
        return chips


def hand_of_act(act: Message) -> Hand:
    """The start of the hand in which this decision is due."""
    blinds = Blinds(*[act[name] for name in Blinds._fields])
    players = act["players"]
    uncapped = _played(act, blinds, [act["pot"] + blinds.big_blind] * len(players))
    paid = [
        total - bet + player["bet"]
        for total, bet, player in zip(uncapped.paid, uncapped.bets, players, strict=True)
    ]
    # Only the pot shows that a player was short of an ante, or of a call on an earlier street.
    excess = sum(paid) - act["pot"]
    for index in sorted(range(len(players)), key=lambda index: players[index]["bet"]) if excess else ():
        if players[index]["stack"] == 0:
            short = min(excess, paid[index] - max(players[index]["bet"], 1))
            paid[index] -= short
            excess -= short
    return Hand(act, blinds, [player["stack"] + chips for player, chips in zip(players, paid, strict=True)])


def hand_of_end(end: Message, levels: list[Blinds]) -> Hand:
    """The start of a hand in which the bot had no decision, and so was not told the blinds.

    They are the first of `levels` that explains what the players who folded have lost.
    """
    players = end["players"]
    stacks = [player["stack"] - player["net"] for player in players]

    def misfits(blinds: Blinds) -> int:
        hand = _played(end, blinds, stacks)
        return sum(hand.folded[i] and hand.paid[i] != -player["net"] for i, player in enumerate(players))

    choices = [level._replace(dead_small_blind=dead) for dead in (False, True) for level in levels]
    return Hand(end, min(choices, key=misfits), stacks)


def _played(message: Message, blinds: Blinds, stacks: list[int]) -> Hand:
    hand = Hand(message, blinds, stacks)
    for street, actions in enumerate(message["actions"].split("/")):
        if street:
            hand.next_street(message["board"])
        for action in actions.split():
            hand.play(action)
    if len(hand.board) < len(message["board"]):
        hand.next_street(message["board"])
    return hand
