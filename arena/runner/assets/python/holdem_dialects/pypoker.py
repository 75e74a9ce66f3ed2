"""Players for PyPokerEngine: a class with `declare_action` and five methods that receive notifications."""

from __future__ import annotations

import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from holdem import strength

from .adapter import CALL, FOLD, Adapter, log, raise_to
from .hand import STREETS, Message, Move
from .loading import Handler, Refusal, run_as, supply
from .pypoker_variants import LIMIT_VARIANT, returns_no_amount
from .supplied.pypokerengine.engine.hand_evaluator import HandEvaluator
from .supplied.pypokerengine.utils.card_utils import gen_cards

MAX_ROUND = 1000
"""The arena does not say how long a game is."""


def load(entry: Path) -> Handler:
    if returns_no_amount(entry):
        raise Refusal(LIMIT_VARIANT)
    supply("pypokerengine")
    try:
        player = _new_player(run_as("bot", entry), entry.name)
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("pypokerengine."):
            raise
        raise Refusal(
            f"the arena's version of PyPokerEngine has no {error.name}; "
            "put the original's folder pypokerengine in the bot's folder"
        ) from None
    return PyPokerAdapter(player).handle


def _new_player(module: types.ModuleType, file: str) -> Any:
    if hasattr(module, "setup_ai"):
        return module.setup_ai()
    classes = [c for c in vars(module).values() if isinstance(c, type) and hasattr(c, "declare_action")]
    leaves = [c for c in classes if not any(c in other.__mro__[1:] for other in classes)]
    players = [c for c in leaves if c.__module__ == module.__name__] or leaves
    players = [c for c in dict.fromkeys(players) if c.__name__ != "BasePokerPlayer"]
    advice = "add a function setup_ai that returns the player"
    if len(players) != 1:
        names = ", ".join(c.__name__ for c in players)
        raise Refusal(
            f"{file} has {f'the players {names}' if players else 'no PyPokerEngine player'}; {advice}"
        )
    try:
        return players[0]()
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        raise Refusal(f"{error}; {advice}") from None


class PyPokerAdapter(Adapter):
    def __init__(self, player: Any) -> None:
        super().__init__()
        self._player = player
        self._on_street = _unless_empty(player.receive_street_start_message)
        self._on_update = _unless_empty(player.receive_game_update_message)
        self._on_result = _unless_empty(player.receive_round_result_message)

    def seat(self, ids: list[int]) -> list[int]:
        # Heads-up, PyPokerEngine's dealer is the big blind.
        return ids if len(ids) == 2 and not self.seats else super().seat(ids)

    def game_started(self, game: Message) -> None:
        self._is_no_limit = game["betting"] == "no-limit"
        self._has_seen_game = False
        self._player.set_uuid(_uuid(game["id"]))

    def hand_started(self) -> None:
        hand, blinds = self.hand, self.hand.blinds
        self._seat_of = [self.seats.index(id) for id in hand.ids]
        self._uuids = [_uuid(id) for id in hand.ids]
        self._table = [
            (f"player_{id}", _uuid(id), hand.ids.index(id) if id in hand.ids else None) for id in self.seats
        ]
        self._histories = [self._forced_bets()]
        self._min_raise = blinds.big_blind + blinds.small_blind
        if not self._has_seen_game:
            self._has_seen_game = True
            self._player.receive_game_start_message(self._game_info())
        self._player.receive_round_start_message(
            self.hands_started, _cards(hand.hole), self._seats(hand.stacks)
        )
        if self._on_street:
            self._on_street("preflop", self._round_state(self._next_seat(hand.big_blind_player + 1)))

    def moved(self, move: Move) -> None:
        hand, (player, kind, paid, faced) = self.hand, move
        uuid, total = self._uuids[player], hand.bets[player]
        record: Message
        if kind == "f":
            action, amount, record = "fold", 0, {"action": "FOLD"}
        elif kind == "r":
            action, amount = "raise", total
            record = {"action": "RAISE", "amount": total, "paid": paid, "add_amount": total - faced}
            self._min_raise = 2 * total - faced
        else:
            action, amount, record = "call", faced, {"action": "CALL", "amount": total, "paid": paid}
        record["uuid"] = uuid
        self._histories[-1].append(record)
        if self._on_update:
            update = {"player_uuid": uuid, "action": action, "amount": amount}
            self._on_update(update, self._round_state(self._seat_of[player]))

    def street_started(self) -> None:
        self._close_history()
        self._min_raise = self.hand.blinds.big_blind
        if self._on_street:
            self._on_street(STREETS[self.hand.street], self._round_state(self._next_seat(0)))

    def decide(self, act: Message) -> str:
        hand = self.hand
        everything = hand.stacks[hand.you] + hand.bets[hand.you]
        least, most = self._min_raise, everything
        if not self._is_no_limit and act["min_raise_to"] is not None:
            least, most = act["min_raise_to"], act["max_raise_to"]
        valid_actions = [
            {"action": "fold", "amount": 0},
            {"action": "call", "amount": hand.highest_bet},
            {
                "action": "raise",
                "amount": {"min": least, "max": most} if least <= most else {"min": -1, "max": -1},
            },
        ]
        state = self._round_state(self._seat_of[hand.you])
        choice = self._player.declare_action(valid_actions, _cards(hand.hole), state)
        if isinstance(choice, str):
            raise Refusal(LIMIT_VARIANT)
        if (
            not isinstance(choice, (tuple, list))
            or len(choice) != 2
            or choice[0] not in ("fold", "call", "raise")
        ):
            raise TypeError(f"declare_action must return fold, call or raise and an amount, not {choice!r}")
        action, amount = choice
        if action == "call" and (amount == hand.highest_bet or amount >= everything):
            return CALL
        if action == "raise" and (amount == everything or least <= amount <= everything):
            return raise_to(int(amount), act) if amount > hand.highest_bet else CALL
        if action != "fold":
            log(f"{action} {amount} is not legal here, so the bot folds, as in PyPokerEngine")
        return FOLD

    def hand_ended(self, end: Message) -> None:
        if not self._on_result:
            return
        hand, players = self.hand, end["players"]
        live = [player for player in self._by_seat() if not hand.folded[player]]
        known = {player: players[player]["shown"] for player in live if players[player]["shown"]}
        winners = live
        if known:
            # A hand is mucked only if it loses.
            scores = {player: strength(hole + hand.board) for player, hole in known.items()}
            winners = [player for player in known if scores[player] == max(scores.values())]
            if hand.you in live:
                known[hand.you] = hand.hole
        board = gen_cards(_cards(hand.board))
        hand_info = [
            {
                "uuid": self._uuids[p],
                "hand": HandEvaluator.gen_hand_rank_info(gen_cards(_cards(known[p])), board),
            }
            for p in live
            if p in known
        ]
        self._close_history()
        state = self._round_state(self._next_seat(0))
        state.update(street="showdown", seats=self._seats([player["stack"] for player in players]))
        self._on_result(
            [state["seats"][self._seat_of[player]].copy() for player in winners], hand_info, state
        )

    def _game_info(self) -> Message:
        hand = self.hand
        rule = {
            "initial_stack": hand.starting_stacks[hand.you],
            "max_round": MAX_ROUND,
            "small_blind_amount": hand.blinds.small_blind,
            "ante": hand.blinds.ante,
            "blind_structure": {},
        }
        seats = [{**seat, "state": "participating"} for seat in self._seats(hand.starting_stacks)]
        return {"player_num": len(seats), "rule": rule, "seats": seats}

    def _forced_bets(self) -> list[Message]:
        hand = self.hand
        small, big, count = hand.small_blind_player, hand.big_blind_player, len(hand.ids)
        records: list[Message] = [
            {"action": "ANTE", "amount": ante, "uuid": self._uuids[player]}
            for player in (index % count for index in range(small, small + count))
            if (ante := hand.paid[player] - hand.bets[player])
        ]
        for player, blind in [(small, "SMALLBLIND"), (big, "BIGBLIND")]:
            amounts = {"amount": hand.bets[player], "add_amount": hand.blinds.small_blind}
            records.append({"action": blind, **amounts, "uuid": self._uuids[player]})
        return records

    def _close_history(self) -> None:
        """A street gets a history only once the street before it has had an action."""
        if self._histories[-1]:
            self._histories.append([])

    def _round_state(self, next_seat: int | str) -> Message:
        hand, seat_of = self.hand, self._seat_of
        return {
            "street": STREETS[hand.street],
            "pot": self._pots(),
            "community_card": _cards(hand.board),
            "dealer_btn": seat_of[0 if len(seat_of) == 2 else -1],
            "next_player": next_seat,
            "small_blind_pos": seat_of[hand.small_blind_player],
            "big_blind_pos": seat_of[hand.big_blind_player],
            "round_count": self.hands_started,
            "small_blind_amount": hand.blinds.small_blind,
            "seats": self._seats(hand.stacks),
            "action_histories": dict(zip(STREETS, map(list.copy, self._histories), strict=False)),
        }

    def _seats(self, stacks: list[int]) -> list[Message]:
        folded, behind = self.hand.folded, self.hand.stacks
        return [
            {
                "name": name,
                "uuid": uuid,
                "stack": 0 if p is None else stacks[p],
                "state": "folded" if p is None or folded[p] else "participating" if behind[p] else "allin",
            }
            for name, uuid, p in self._table
        ]

    def _pots(self) -> Message:
        """Every all-in closes a pot, even if the next is then empty."""
        hand, paid = self.hand, self.hand.paid
        if all(hand.stacks):
            return {"main": {"amount": sum(paid)}, "side": []}
        players = self._by_seat()
        levels = sorted(paid[player] for player in players if not hand.stacks[player])
        eligible = [[p for p in players if paid[p] >= level and not hand.folded[p]] for level in levels[1:]]
        eligible.append([p for p in players if paid[p] == max(paid)])
        totals = [sum(min(chips, level) for chips in paid) for level in [*levels, max(paid)]]
        side = [
            {"amount": totals[index + 1] - totals[index], "eligibles": [self._uuids[p] for p in group]}
            for index, group in enumerate(eligible)
        ]
        return {"main": {"amount": totals[0]}, "side": side}

    def _by_seat(self) -> list[int]:
        return [player for _, _, player in self._table if player is not None]

    def _next_seat(self, first: int) -> int | str:
        """The seat of the first player from `first` on who can still act."""
        hand, count = self.hand, len(self.hand.ids)
        for player in (index % count for index in range(first, first + count)):
            if hand.stacks[player] and not hand.folded[player]:
                return self._seat_of[player]
        return "not_found"


def _uuid(id: int) -> str:
    # As long as PyPokerEngine's own.
    return f"player{id:016}"


def _cards(cards: list[str]) -> list[str]:
    return [suit.upper() + rank for rank, suit in map(tuple, cards)]


def _unless_empty(method: Callable[..., object]) -> Callable[..., object] | None:
    """None if the method's body is `pass`, as most are. That saves making its arguments."""
    code = getattr(method, "__code__", None)
    return None if code and code.co_code == (lambda: None).__code__.co_code else method
