"""Whether default league nights rank by skill, and rate honestly.

Each night is night 1 of a copy of one league, with a beacon of its own. Leagues draw their own
secrets, so the figures move a little from run to run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import correlation, mean
from tempfile import TemporaryDirectory
from typing import Any

GRADED = [f"sloppy-{percent}" for percent in range(30)]
Row = dict[str, Any]


def league(arena: str, *arguments: str | Path) -> Any:
    done = subprocess.run([arena, "league", *arguments, "--json"], check=True, capture_output=True)
    return json.loads(done.stdout)


def nights(arena: str, bots: list[str], count: int) -> Iterator[Path]:
    """Leagues that have each played one night. A bot's name is its place in the list."""
    with TemporaryDirectory() as scratch:
        entered, played = Path(scratch, "entered"), Path(scratch, "played")
        league(arena, "init", entered, "--rank-baselines")
        for place, bot in enumerate(bots):
            league(arena, "submit", entered, bot, "--name", str(place))
        for night in range(count):
            shutil.copytree(entered, played)
            league(arena, "night", played, "--beacon", str(night))
            yield played
            shutil.rmtree(played)


def table(arena: str, folder: Path) -> list[Row]:
    return sorted(league(arena, "standings", folder)["standings"], key=lambda row: int(row["player"]))


def mid_ranks(rows: list[Row]) -> list[float]:
    """Those who tie get the mean of the ranks that they cover."""
    ranks = [row["rank"] for row in rows]
    return [rank + (ranks.count(rank) - 1) / 2 for rank in ranks]


def skill(arena: str, count: int) -> bool:
    tables = [table(arena, folder) for folder in nights(arena, GRADED, count)]
    ranks = [mid_ranks(rows) for rows in tables]
    spearman = [correlation(first, second) for first, second in zip(ranks[::2], ranks[1::2], strict=False)]
    # The long-run value is the mean of the other nights, whose own error costs a little coverage.
    covered = [
        row["low"] <= mean(other[bot]["rating"] for other in tables if other is not rows) <= row["high"]
        for rows in tables
        for bot, row in enumerate(rows)
    ]
    figures = {"spearman": round(mean(spearman), 3), "least": round(min(spearman), 3)}
    print(json.dumps({"case": "skill", "nights": count, **figures, "coverage": round(mean(covered), 3)}))
    return mean(spearman) >= 0.9 and 0.91 <= mean(covered) <= 0.98


def tight(arena: str, count: int) -> bool:
    tables = [table(arena, folder) for folder in nights(arena, ["fold", *["textbook"] * 29], count)]
    ranks = [1 + sum(row["rating"] > rows[0]["rating"] for row in rows) for rows in tables]
    print(json.dumps({"case": "tight", "ranks_of_fold": ranks}))
    return min(ranks) > 20


def main() -> None:
    cases = {"skill": (skill, 40), "tight": (tight, 2)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath, help="the test-arena command, which has the bots")
    parser.add_argument("--case", choices=cases)
    parser.add_argument("--nights", type=int, help="instead of each case's own number")
    arguments = parser.parse_args()
    chosen = [case for name, case in cases.items() if arguments.case in (None, name)]
    passed = [check(arguments.arena, arguments.nights or count) for check, count in chosen]
    sys.exit(0 if all(passed) else "a target was missed")


if __name__ == "__main__":
    main()
