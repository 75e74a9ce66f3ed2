"""What a bot is shown: at the start of a game, when it is due, and after each hand."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from ._actions import CALL, CHECK, FOLD, STREETS, Action, Move, Street, parse_moves, raise_to
from ._cards import CARDS, DECK, Card
from ._message import Field, Message, scan


class Player(NamedTuple):
    """One player in a `View`."""

    position: int
    """From 1, clockwise from the first seat left of the button."""
    id: int
    """The same for the whole game, and drawn anew for the next."""
    stack: int
    """Chips not yet bet. Zero means all in."""
    bet: int
    """Chips bet on this street, blinds included."""
    folded: bool


class Outcome(NamedTuple):
    """One player in a `HandEnd`."""

    position: int
    id: int
    stack: int
    """After the hand."""
    net: int
    """Chips won, or lost if negative."""
    shown: tuple[Card, ...] | None
    """The player's cards, if they were shown."""


_ACT = (
    b'{"type":"act","hand":$,"street":$,"you":#,"hole":@,"board":@,"pot":#,"to_call":#,"min_raise_to":#,'
    b'"max_raise_to":#,"small_blind":#,"big_blind":#,"ante":#,"big_blind_ante":#,"dead_small_blind":#,'
    b'"remaining":#,"players":[<{"id":#,"stack":#,"bet":#,"folded":#}>],"actions":~'
)
_HAND_END = (
    b'{"type":"hand_end","hand":$,"you":#,"hole":@,"board":@,"actions":~,'
    b'"players":[<{"id":#,"stack":#,"net":#,"shown":@}>]'
)
_ACT_PARTS = (Player, DECK, STREETS, Move, Action, "raise", FOLD, CHECK, CALL)
_HAND_END_PARTS = (Outcome, *_ACT_PARTS[1:])


def _cards(names: list[str]) -> tuple[Card, ...]:
    return tuple([CARDS[name] for name in names])


def _players(rows: list[dict[str, Any]]) -> tuple[Player, ...]:
    return tuple(
        [Player(n, row["id"], row["stack"], row["bet"], row["folded"]) for n, row in enumerate(rows, 1)]
    )


def _outcomes(rows: list[dict[str, Any]]) -> tuple[Outcome, ...]:
    return tuple(
        Outcome(n, row["id"], row["stack"], row["net"], row["shown"] and _cards(row["shown"]))
        for n, row in enumerate(rows, 1)
    )


class GameStart(Message):
    """The game that is about to start."""

    format: Field[Literal["tournament", "cash"]] = Field()
    betting: Field[Literal["no-limit", "pot-limit", "fixed-limit"]] = Field()
    id: Field[int] = Field()
    """Your `Player.id` in this game."""
    entrants: Field[int] = Field()
    """The whole field in a tournament, or your table in cash."""
    payouts: Field[tuple[float, ...]] = Field(tuple)
    """Prize points by place. Empty in cash."""
    seed: Field[int] = Field()
    """The seed of your randomness. The kit has already given it to `random`."""

    @property
    def params(self) -> dict[str, Any]:
        """The parameters that this entrant was given, as in `game.params.get("bluff", 0.1)`."""
        try:
            params: dict[str, Any] = self._get("params")
        except KeyError:
            return {}
        return params


class View(Message):
    """All that the player who is due may know about the hand."""

    hand: Field[str] = Field()
    """The hand's id in the run's files."""
    street: Field[Street] = Field()
    you: Field[int] = Field()
    """Your position, from 1."""
    hole: Field[tuple[Card, ...]] = Field(_cards)
    board: Field[tuple[Card, ...]] = Field(_cards)
    pot: Field[int] = Field()
    """All chips paid so far, this street's bets included."""
    to_call: Field[int] = Field()
    """What calling costs now, capped by your stack."""
    min_raise_to: Field[int | None] = Field()
    """The least total for this street that you may raise to, or None where raising is closed."""
    max_raise_to: Field[int | None] = Field()
    small_blind: Field[int] = Field()
    big_blind: Field[int] = Field()
    ante: Field[int] = Field()
    big_blind_ante: Field[int] = Field()
    dead_small_blind: Field[bool] = Field()
    """Whether nobody posted the small blind, which makes player 1 the big blind."""
    remaining: Field[int] = Field()
    """How many players had chips when this round began, at all of a tournament's tables."""
    players: Field[tuple[Player, ...]] = Field(_players)
    """Everyone dealt in, in order of position. The last has the button."""
    moves: Field[tuple[Move, ...]] = Field(parse_moves, "actions")
    """The hand's actions so far. Blinds and antes are not actions."""

    def __init__(self, line: str) -> None:
        self._line = line
        if values := scan(line, _ACT, _ACT_PARTS):
            (
                self.hand,
                self.street,
                self.you,
                self.hole,
                self.board,
                self.pot,
                self.to_call,
                self.min_raise_to,
                self.max_raise_to,
                self.small_blind,
                self.big_blind,
                self.ante,
                self.big_blind_ante,
                self.dead_small_blind,
                self.remaining,
                self.players,
                self.moves,
            ) = values

    @property
    def me(self) -> Player:
        """Your own entry in `players`."""
        return self.players[self.you - 1]

    @property
    def opponents(self) -> tuple[Player, ...]:
        """The other players who have not folded."""
        me = self.players[self.you - 1]
        return tuple([player for player in self.players if not player.folded and player is not me])

    def check_or_fold(self) -> Action:
        """A check if that is free, else a fold."""
        return FOLD if self.to_call else CHECK

    def raise_or_call(self, total: float) -> Action:
        """The legal raise nearest to `total`, or a call where raising is closed."""
        least, most = self.min_raise_to, self.max_raise_to
        if least is None or most is None:
            return CALL
        return raise_to(round(min(max(total, least), most)))


class HandEnd(Message):
    """How a hand ended."""

    hand: Field[str] = Field()
    you: Field[int] = Field()
    hole: Field[tuple[Card, ...]] = Field(_cards)
    board: Field[tuple[Card, ...]] = Field(_cards)
    """The board cards that were dealt."""
    players: Field[tuple[Outcome, ...]] = Field(_outcomes)
    moves: Field[tuple[Move, ...]] = Field(parse_moves, "actions")

    def __init__(self, line: str) -> None:
        self._line = line
        if values := scan(line, _HAND_END, _HAND_END_PARTS):
            self.hand, self.you, self.hole, self.board, self.moves, self.players = values

    @property
    def me(self) -> Outcome:
        """Your own entry in `players`."""
        return self.players[self.you - 1]
