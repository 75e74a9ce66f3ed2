"""Plays a six-handed cash game, and looks at it in polars.

pip install polars
python explore_polars.py
"""

import polars as pl

import holdem_arena as arena

BOTS = ["textbook", "equity", "adaptive", "rock", "call", "random"]

result = arena.run(bots=BOTS, format="cash", stack=2_000, games=100, seed="polars")
print(result)

# Hands of one game are not independent, since bots remember. So the error comes from the games' means.
seats = pl.DataFrame(arena.seats(result))
by_game = seats.group_by("player", "position", "game").agg(rate=100 * pl.col("net_bb").mean())
by_position = by_game.group_by("player", "position").agg(
    bb_per_100=pl.col("rate").mean().round(),
    margin_of_error=(1.96 * pl.col("rate").std() / pl.len().sqrt()).round(),
)
print("\nWhere textbook wins:", by_position.filter(player="textbook").sort("bb_per_100", descending=True))

decisions = pl.DataFrame(arena.decisions(result))
facing_a_bet = decisions.filter(pl.col("to_call") > 0, street="flop")
folds = facing_a_bet.group_by("player").agg(
    times=pl.len(), folds=(pl.col("action") == "fold").mean().round(2)
)
print("\nWho folds to a bet on the flop:", folds.sort("folds", "player"))

biggest = pl.DataFrame(arena.hands(result)).sort("pot", "hand_id").item(-1, "hand_id")
print("\nThe biggest pot:", arena.replay(result, biggest), sep="\n")
