import json
import random
from pathlib import Path

import treys

from holdem import ALL_IN, CALL, Bot, equity, log, run, strength

print('{"action":"fold"}', flush=True)
print("chatter\n" * 3000)
with open(Path(__file__).parent / "greeting.txt", encoding="utf-8") as file:
    GREETING = file.read().strip()


def note(**fields):
    log("note", json.dumps(fields))


def fields_of(message, names):
    return {name: getattr(message, name) for name in names.split()}


def actions_of(moves):
    streets = {}
    for street, player, (kind, to) in moves:
        letter = {"fold": "f", "check": "x", "call": "c", "raise": f"r{to}"}[kind]
        streets.setdefault(street, []).append(f"{player}{letter}")
    assert list(streets) == ["preflop", "flop", "turn", "river"][: len(streets)]
    return "/".join(" ".join(tokens) for tokens in streets.values())


def note_hand(kind, hand, names, player_names):
    assert hand.me.position == hand.you
    fields = fields_of(hand, f"hand you hole board {names}")
    players = [fields_of(player, player_names) for player in hand.players]
    note(saw={"type": kind, **fields, "players": players, "actions": actions_of(hand.moves)})
    best = strength(hand.hole + hand.board)
    ranks = [f"{card.rank}{card.suit}" for card in hand.hole]
    odds = equity(hand.hole, hand.board, 2, 20, seed=7)
    note(hole=hand.hole, board=hand.board, ranks=ranks, strength=best, equity=odds, fuel_left=hand.fuel_left)


class Probe(Bot):
    def __init__(self):
        note(random=random.random())

    def game_start(self, game):
        import statistics
        from collections import Counter

        from notes import farewell

        self.betting = game.betting
        note(saw={"type": "game_start", **fields_of(game, "format betting id entrants payouts seed params")})
        table = Path(__file__).parent / "data/table.json"
        assert table.is_file() and table.parent.is_dir() and not table.with_name("absent").exists()
        data = json.loads(table.read_text(encoding="utf-8"))
        note(extras=[GREETING, data["word"], farewell.WORD])
        assert treys.Card.int_to_str(treys.Card.new("As")) == "As"
        assert statistics.median([1, 2, 9]) == Counter([2, 2, 3]).most_common(1)[0][0]

    def act(self, view):
        from notes.mischief import TRICKS
        from notes.trouble import divide

        if self.betting == "no-limit":
            TRICKS[view.big_blind - 2]()
            return ALL_IN
        if self.betting == "fixed-limit":
            divide(view.pot)
        print('{"action":"fold"}')
        names = "street pot to_call min_raise_to max_raise_to small_blind big_blind ante big_blind_ante"
        note_hand("act", view, f"{names} dead_small_blind remaining", "id stack bet folded")
        try:
            strength(["As", "As"])
        except ValueError as error:
            note(refused=str(error))
        choices = [view.raise_or_call(0), view.raise_or_call(1e18), view.check_or_fold(), ALL_IN]
        return [*choices, *[CALL] * 9][view.hole[0].rank - 2]

    def hand_end(self, hand):
        if self.betting != "no-limit":
            note_hand("hand_end", hand, "", "id stack net shown")


if __name__ == "__main__":
    run(Probe)
