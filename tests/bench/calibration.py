"""How often the interval of `arena compare` is ever wrong, on bots whose edges are known.

Each seed plays all of its hands without stopping. It counts as a miss if the interval leaves out
the true edge after any game from the 30th on. Between equal bots that is a false winner.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

FIRST_VERDICT = 30
# The donor loses all but a chip of 100 big blinds, where it would have folded half of one.
DONATION = 100 * (99.95 - 0.5)
DEEP_DONATION = 100 * (9_999.95 - 0.5)


class Case(NamedTuple):
    name: str
    arguments: str
    edge: float
    """In bb/100, or in prize points."""
    hands: int


def stealer_edge(*, donates: float = 0, gives_up: float = 0) -> float:
    """What `stealer` wins from `taker`, if these shares of its buttons go wrong."""
    on_the_button = (1 - donates - gives_up) - 99.95 * donates - 0.5 * gives_up
    return 100 * (on_the_button + 0.5) / 2


CASES = [
    Case("equal bots", "random other-random", 0, 100_000),
    Case("a steady edge", "call quitter", 5, 50_000),
    Case("a bot that learns", "call learner", 5, 50_000),
    # These bots never bet. With tiny stacks, the allowance for unseen all-ins cannot cover a mistake.
    Case("a bot that learns, short stacks", "call learner --stack 2", 5, 30_000),
    Case("one all-in in 1,000", "taker donor-1000", DONATION / 1_000, 200_000),
    Case("one all-in in 10,000", "taker donor-10000", DONATION / 10_000, 200_000),
    Case("a field, short stacks", "call quitter --field call,call --stack 2", 5, 30_000),
    Case("equal bots in tournaments", "random other-random --event event.toml", 0, 40_000),
    # The rest have few games, or short ones.
    Case("tournaments with one prize", "random other-random --event one-prize.toml", 0, 4_000),
    Case("equal bots, one deal", "random other-random --deals 1", 0, 1_000),
    Case("steals and donates", "stealer?donates=0.005 taker", stealer_edge(donates=0.005), 20_000),
    Case(
        "steals and donates, one deal",
        "stealer?donates=0.02 taker --deals 1",
        stealer_edge(donates=0.02),
        1_000,
    ),
    # With deep stacks, the allowance for games that go wrong cannot cover an all-in.
    Case(
        "one all-in in 1,000, long games",
        "taker donor-1000 --deals 1000 --stack 10000",
        DEEP_DONATION / 1_000,
        80_000,
    ),
    # A game has two tables, and the bot goes wrong at each by itself.
    Case(
        "gives up in one game of 10, long games",
        "stealer?gives_up=0.05 taker --deals 1000",
        stealer_edge(gives_up=0.05),
        80_000,
    ),
    Case("tilts in one game of 4", "stealer?tilts=0.125 taker", stealer_edge(donates=0.125), 20_000),
    Case("tilts in one game of 10", "stealer?tilts=0.05 taker", stealer_edge(donates=0.05), 20_000),
]
EVENTS = {
    "event.toml": "payouts = [70, 30]\nentrants = [{ bot = 'random', copies = 3 }, { bot = 'all-in' }]",
    "one-prize.toml": "payouts = [100]\nentrants = [{ bot = 'random', copies = 8 }]",
}


def play(arena: str, case: Case, hands: int, seed: int) -> tuple[bool, float]:
    """Whether the interval ever missed, and the last estimate."""
    with TemporaryDirectory() as folder:
        flags = ["--no-stop", "--no-log", "--jobs", "1", "--hands", str(hands), "--out", "run"]
        seeding = ["--seed", f"calibration {case.name} {seed}"]
        for name, event in EVENTS.items():
            Path(folder, name).write_text(event)
        command = [arena, "compare", *case.arguments.split(), *flags, *seeding]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        with Path(folder, "run", "comparison.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))[FIRST_VERDICT - 1 :]
    missed = any(not float(row["low"]) <= case.edge <= float(row["high"]) for row in rows)
    return missed, float(rows[-1]["estimate"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath, help="the test-arena command, which has the bots")
    parser.add_argument("--seeds", type=int, default=1_000)
    parser.add_argument("--hands", type=int, help="for each seed, in the cases that do not set --deals")
    parser.add_argument("--case", default="", help="only the cases with this in their names")
    arguments = parser.parse_args()
    seeds: int = arguments.seeds
    passed = True
    for case in [case for case in CASES if arguments.case in case.name]:
        hands = case.hands if "--deals" in case.arguments else arguments.hands or case.hands
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            plays = [pool.submit(play, arguments.arena, case, hands, seed) for seed in range(seeds)]
        misses, estimates = zip(*(played.result() for played in plays), strict=True)
        mean = sum(estimates) / seeds
        error = (sum((estimate - mean) ** 2 for estimate in estimates) / (seeds - 1) / seeds) ** 0.5
        figures = {"edge": case.edge, "mean_estimate": round(mean, 3), "its_error": round(error, 3)}
        line = {"case": case.name, "seeds": seeds, "hands": hands, "misses": sum(misses), **figures}
        print(json.dumps(line), flush=True)
        passed &= sum(misses) <= 0.065 * seeds and abs(mean - case.edge) < 4 * error
    sys.exit(0 if passed else "more than 6.5% of the seeds missed, or an estimate is biased")


if __name__ == "__main__":
    main()
