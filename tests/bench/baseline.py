"""Instructions for each hand, against those of another build. It needs valgrind."""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_RATIO = 1.05
LEVELS = ", ".join(f"{{ small_blind = {10 << n}, big_blind = {20 << n} }}" for n in range(10))
CASH = "format = 'cash'\nstack = 2000"

# A name, the event's settings, the bot, its copies, the games and more flags.
CASES: list[tuple[str, str, str, int, int, list[str]]] = [
    ("six callers", CASH, "call", 6, 300, ["--no-log"]),
    ("six callers, logged", CASH, "call", 6, 300, []),
    ("two callers", CASH, "call", 2, 300, ["--no-log"]),
    ("six random bots, logged", CASH, "random", 6, 200, []),
    ("tournaments of 30 textbook bots, logged", f"levels = [{LEVELS}]", "textbook", 30, 40, []),
    ("six sharks, logged", CASH, "shark", 6, 1, []),
    ("six Wasm rocks, logged", CASH, "rock", 6, 5, []),
]


def count(arena: str, event: str, games: int, flags: list[str]) -> tuple[int, int]:
    """The instructions and the hands of one run."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "event.toml").write_text(event)
        command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", arena, "run", "event.toml", "--json"]
        command += ["--seed", "bench", "--jobs", "1", "--games", str(games), *flags]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=True)
    instructions = re.findall(r"I\s+refs:\s+([\d,]+)", done.stderr)[0]
    return int(instructions.replace(",", "")), json.loads(done.stdout)["hands"]


def per_hand(arena: str, event: str, games: int, flags: list[str]) -> float:
    """A run is taken from one of twice its length, which leaves out the start-up."""
    (short, short_hands), (long, long_hands) = (count(arena, event, n, flags) for n in (games, 2 * games))
    return (long - short) / (long_hands - short_hands)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    parser.add_argument("baseline", type=os.path.abspath, help="a release build of the other arena")
    arguments = parser.parse_args()
    ratios = []
    for name, settings, bot, copies, games, flags in CASES:
        event = f"{settings}\nentrants = [{{ bot = '{bot}', copies = {copies} }}]"
        new, old = (per_hand(arena, event, games, flags) for arena in (arguments.arena, arguments.baseline))
        ratios.append(new / old)
        print(f"{name:<42}{new:>12,.0f} against {old:>12,.0f}  {new / old:.3f} times", flush=True)
    sys.exit(0 if max(ratios) <= MOST_RATIO else f"a ratio is above {MOST_RATIO}")


if __name__ == "__main__":
    main()
