"""A Fullhouse bot that plays at random, and raises an exception if a state contradicts itself."""

import random
from typing import Any


def decide(state: dict[str, Any]) -> dict[str, Any]:
    me = state["players"][state["seat_to_act"]]
    assert [player["seat"] for player in state["players"]] == list(range(len(state["players"])))
    assert (me["state"], me["stack"]) == ("active", state["your_stack"])
    # Amounts are scaled, and each is rounded by itself.
    assert abs(state["current_bet"] - me["bet_this_street"] - state["amount_owed"]) <= 1
    folds = {entry["seat"] for entry in state["action_log"] if entry["action"] == "fold"}
    assert folds == {player["seat"] for player in state["players"] if player["is_folded"]}
    shoves = [entry["seat"] for entry in state["action_log"] if entry["action"] == "all_in"]
    assert all(state["players"][seat]["is_all_in"] for seat in shoves)
    action = random.choice(["fold", "check", "call", "call", "call", "raise", "raise"])
    return {"action": action, "amount": random.randrange(600)}
