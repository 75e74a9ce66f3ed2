"""Searches for better figures in `bots/src/shark/tuning.rs`, and prints them.

The method is SPSA (Spall, 1992). Each round moves every figure up or down at random, plays that shark and
its mirror image on the same cards, and steps towards the winner. The opponents are generated afresh for
each game, or are sharks. No other house bot and no stranger takes part.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

Figures = dict[str, float]

SOURCE = Path(__file__).parents[2] / "bots/src/shark/tuning.rs"
# About how far each can move before play changes much.
STEPS: Figures = {
    "raise_caution": 0.1,
    "preflop_raise_caution": 0.1,
    "overbet_caution": 0.15,
    "crowd_caution": 0.05,
    "flop_base": 0.15,
    "flop_position": 0.12,
    "flop_edge": 0.6,
    "flop_premium": 3.0,
    "flop_potential": 0.2,
    "flop_steal": 0.25,
    "draw_potential": 0.25,
    "hope": 0.2,
    "fear": 0.4,
    "patience": 0.25,
}
# How many generated opponents, and how many sharks.
FIELDS = [(1, 0), (1, 0), (1, 0), (0, 1), (2, 0), (5, 0), (5, 0), (4, 1), (8, 0), (8, 0)]
STACKS = [100, 100, 50, 25, 12]
HANDS = 600
# In bb/100. Unclipped, a few games against the wildest opponents would decide everything.
LARGEST_LEAD = 80.0
ROUNDS_AT_ONCE = 8
FIRST_PACE, LAST_PACE = 0.0004, 0.0001


def gradient(arena: str, figures: Figures, seed: str) -> Figures:
    """A noisy estimate of what each figure gains for a step up."""
    rng = random.Random(seed)
    signs = {name: rng.choice([-1, 1]) for name in STEPS}
    sharks = {
        variable: " ".join(f"{name}={figures[name] + side * signs[name] * STEPS[name]:.4f}" for name in STEPS)
        for variable, side in [("SHARK_A", 1), ("SHARK_B", -1)]
    }
    generated, rival_sharks = rng.choice(FIELDS)
    field = ",".join(["generated"] * generated + ["shark"] * rival_sharks)
    game = ["--field", field, "--stack", str(rng.choice(STACKS)), "--hands", str(HANDS)]
    with TemporaryDirectory() as folder:
        flags = ["--seed", seed, "--no-log", "--jobs", "1", "--json", "--out", folder]
        command = [arena, "compare", "shark-a", "shark-b", *game, *flags]
        report = subprocess.run(command, env=os.environ | sharks, check=True, capture_output=True).stdout
    lead = max(-LARGEST_LEAD, min(LARGEST_LEAD, float(json.loads(report)["estimate"])))
    return {name: sign * lead for name, sign in signs.items()}


def show(figures: Figures) -> str:
    return "\n".join(f"{name}: {value:.2f}," for name, value in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", help="the test-arena command, which has the bots")
    parser.add_argument("--rounds", type=int, default=3_200, help=f"of {HANDS} hands each")
    parser.add_argument("--seed", default="tuning")
    arguments = parser.parse_args()
    written = dict(re.findall(r"(\w+): (-?[\d.]+),", SOURCE.read_text()))
    figures = {name: float(written[name]) for name in STEPS}
    path = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for done in range(0, arguments.rounds, ROUNDS_AT_ONCE):
            seeds = [f"{arguments.seed} {done + more}" for more in range(ROUNDS_AT_ONCE)]
            plays = [pool.submit(gradient, arguments.arena, figures, seed) for seed in seeds]
            gradients = [played.result() for played in plays]
            pace = FIRST_PACE + (LAST_PACE - FIRST_PACE) * done / arguments.rounds
            figures = {
                name: value + pace * STEPS[name] * sum(slopes[name] for slopes in gradients)
                for name, value in figures.items()
            }
            path.append(figures)
            if done % 400 == 0:
                print(f"{done} rounds:", show(figures).replace("\n", " "), file=sys.stderr)
    # The path wanders around the best point, so its mean is nearer than its end.
    settled = path[len(path) // 2 :]
    print(show({name: sum(point[name] for point in settled) / len(settled) for name in STEPS}))


if __name__ == "__main__":
    main()
