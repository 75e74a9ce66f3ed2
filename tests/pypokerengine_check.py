"""Compares our PyPokerEngine dialect with the real engine, and prints counts as JSON.

usage: pypokerengine_check.py calls FOLDER   replays the cash game that dialects/recorder.py recorded there
       pypokerengine_check.py cards FOLDER   tests the package that we supply; FOLDER holds holdem_dialects
"""

# mypy: disable-error-code="import-untyped, import-not-found, misc"

import itertools
import json
import random
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

from pypokerengine.engine.card import Card
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.deck import Deck
from pypokerengine.utils import card_utils

sys.path.append(str(Path(__file__).parent / "bots/dialects"))
from recorder import Recorder

Call = list[Any]
counts: Counter[str] = Counter()


class Replayer(Recorder):
    """Repeats the actions of the arena's hand, and checks each call against the one that the arena made."""

    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls

    def record(self, *call: Any) -> None:
        real, ours = json.loads(json.dumps(call)), self.calls.pop(0)
        if real[0] == "game":
            # The engine has one stack for everyone.
            real[1]["rule"]["initial_stack"] = ours[1]["rule"]["initial_stack"]
        elif real[0] == "result" and ours[0] == "result":
            allow_for_our_showdown(real, ours)
        assert real == ours, f"the engine sent\n{real}\nand the arena\n{ours}"
        counts[real[0]] += 1

    def declare_action(self, valid_actions: Any, hole_card: Any, round_state: Any) -> tuple[str, int]:
        self.record("ask", valid_actions, hole_card, round_state)
        played = self.calls[0][1]
        return played["action"], played["amount"]


def allow_for_our_showdown(real: Call, ours: Call) -> None:
    """The differences that docs/reference/dialects.md lists."""
    (_, winners, hand_info, state), (_, _, our_hand_info, our_state) = real, ours
    if not hand_info:
        state["community_card"] = state["community_card"][: len(our_state["community_card"])]
        return
    shown = [info["uuid"] for info in our_hand_info]
    real[2] = [info for info in hand_info if info["uuid"] in shown]
    # Its evaluator is not quite right, and it drops odd chips.
    if state["seats"] == our_state["seats"] and winners == ours[1]:
        counts["showdowns paid alike"] += 1
    else:
        counts["showdowns paid otherwise"] += 1
        real[1], state["seats"] = ours[1], our_state["seats"]


class CashDealer(Dealer):
    """Deals the arena's cards, and resets the stacks after each hand."""

    def play_round(self, round_count: int, blind_amount: int, ante: int, table: Any) -> Any:
        bots = [self.message_handler.algo_owner_map[player.uuid] for player in table.seats.players]
        cards = [card for bot in bots for card in bot.calls[0][2]]
        cards += next(call for call in bots[0].calls if call[0] == "result")[3]["community_card"]
        deck = card_utils.gen_cards(cards) + card_utils.gen_deck(cards).deck
        table.deck = Deck(cheat=True, cheat_card_ids=[card.to_id() for card in deck])
        stacks = [player.stack for player in table.seats.players]
        table = super().play_round(round_count, blind_amount, ante, table)
        for player, stack in zip(table.seats.players, stacks, strict=True):
            player.stack = stack
        if not all(bot.calls for bot in bots):
            raise EOFError
        return table


def check_calls(folder: Path) -> None:
    files = folder.glob("*.jsonl")
    calls = {file.stem: list(map(json.loads, file.read_text().splitlines())) for file in files}
    game = next(iter(calls.values()))[0][1]
    dealer = CashDealer(game["rule"]["small_blind_amount"], 0, game["rule"]["ante"])
    dealer.uuid_list = [seat["uuid"] for seat in reversed(game["seats"])]
    for seat in game["seats"]:
        dealer.set_initial_stack(seat["stack"])
        dealer.register_player(seat["name"], Replayer(calls[seat["uuid"]]))
    try:
        dealer.start_game(game["rule"]["max_round"])
    except EOFError:
        pass


def check_cards(folder: Path) -> None:
    sys.path.append(str(folder))
    ours = import_module("holdem_dialects.supplied.pypokerengine.utils.card_utils")
    random.seed(1)
    for card_id in range(1, 53):
        text = str(Card.from_id(card_id))
        assert (str(ours.Card.from_id(card_id)), ours.Card.from_str(text).to_id()) == (text, card_id)
    names = [str(card) for card in Deck().deck]
    # The small decks make the rare categories common.
    decks = [names, names[:26], [name for name in names if name[1] in "A23456"]]
    for deck, size, _ in itertools.product(decks, (2, 5, 6, 7), range(600)):
        cards = random.sample(deck, size)
        real, supplied = (
            utils.HandEvaluator.gen_hand_rank_info(utils.gen_cards(cards[:2]), utils.gen_cards(cards[2:]))
            for utils in (card_utils, ours)
        )
        assert real == supplied, (cards, real, supplied)
        counts[real["hand"]["strength"]] += 1
    for players, text in [(2, "SA H7"), (4, "D9 DT DJ C8 D2"), (3, "C5 H5 SK SQ S5 D2 D3")]:
        real, supplied = (
            utils.estimate_hole_card_win_rate(2500, players, hand[:2], hand[2:])
            for utils in (card_utils, ours)
            for hand in [utils.gen_cards(text.split())]
        )
        assert abs(real - supplied) < 0.05, (text, real, supplied)


{"calls": check_calls, "cards": check_cards}[sys.argv[1]](Path(sys.argv[2]))
print(json.dumps(counts))
