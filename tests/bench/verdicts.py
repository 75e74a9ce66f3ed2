"""How many hands `arena compare` plays before its verdict, over many seeds."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Case(NamedTuple):
    arguments: str
    most_hands: int | None = None
    """The target for the median, if there is one."""


CASES = [
    Case("shark textbook", 6_000),
    Case("shark textbook --deals 1000"),
    Case("shark textbook --deals 1"),
    Case("textbook random"),
    Case("adaptive textbook"),
    Case("equity textbook"),
    Case("textbook textbook"),
]


def play(arena: str, case: Case, seed: int) -> tuple[str, int]:
    """The verdict, and the hands that it took."""
    command = [arena, "compare", *case.arguments.split(), "--seed", f"verdicts {seed}", "--no-log", "--json"]
    with TemporaryDirectory() as folder:
        result = json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)
    return result["verdict"], result["hands"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath, help="the arena command")
    parser.add_argument("--seeds", type=int, default=21)
    arguments = parser.parse_args()
    passed = True
    for case in CASES:
        results = [play(arguments.arena, case, seed) for seed in range(arguments.seeds)]
        verdicts, hands = zip(*results, strict=True)
        median = statistics.median(hands)
        figures = {"median_hands": median, "fewest": min(hands), "most": max(hands)}
        print(json.dumps({"case": case.arguments, **figures, "verdicts": Counter(verdicts)}), flush=True)
        passed &= case.most_hands is None or median <= case.most_hands
    sys.exit(0 if passed else "a verdict takes more hands than its target")


if __name__ == "__main__":
    main()
