"""Whether `shark` beats the house bots below it and every stranger, heads-up and at a full table."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

TOURNAMENTS = Path(__file__).resolve().parents[2] / "tournaments"
HOUSE = ["textbook", "equity", "adaptive", "random"]
STRANGERS = 8
GAMES = {"ladder.toml": 60, "default.toml": 1_500}
SEEDED = ["--no-log", "--seed", "ladder"]


def report(arena: str, *arguments: str) -> Any:
    with TemporaryDirectory() as folder:
        finished = subprocess.run([arena, *arguments, "--json"], cwd=folder, check=True, capture_output=True)
    return json.loads(finished.stdout)


def checks(arena: str) -> Iterator[dict[str, Any]]:
    names = [bot["name"] for bot in report(arena, "bot", "list")["bots"]]
    strangers = [name for name in names if name.startswith("stranger-")]
    if len(strangers) != STRANGERS:
        sys.exit(f"expected {STRANGERS} strangers, and found {len(strangers)}")
    for other in HOUSE + strangers:
        result = report(arena, "compare", "shark", other, "--margin", "0", "--hands", "300000", *SEEDED)
        passed = result["verdict"] == "a_better" and result["faults"] == {"a": 0, "b": 0, "field": 0}
        yield {"against": other, "estimate": result["estimate"], "hands": result["hands"], "passed": passed}
    for event, games in GAMES.items():
        result = report(arena, "run", str(TOURNAMENTS / event), "--games", str(games), *SEEDED)
        first, second = result["standings"][:2]
        passed = first["player"] == "shark" and first["low"] > second["high"]
        yield {"event": event, "first": first["player"], "second": second["player"], "passed": passed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath, help="the test-arena command, which has the bots")
    passed = True
    for line in checks(parser.parse_args().arena):
        print(json.dumps(line), flush=True)
        passed &= line["passed"]
    sys.exit(0 if passed else "shark is not clearly ahead in every case")


if __name__ == "__main__":
    main()
