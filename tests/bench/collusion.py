"""How often `league collusion` finds the schemes of `tests/src/colluders.rs`, and how honest bots score.

A season is a new league of three nights. Leagues draw their own secrets, so every run has new
deals, and the figures move from run to run.
"""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from nights import Row, league

NIGHTS = 3
SCHEMES = [
    "most-of-stack",
    "rare-gifts",
    "small-gifts",
    "call-off",
    "all-in",
    "fold-best",
    "soft-play",
    "two-partners",
]
STRANGERS = [
    f"stranger-{name}" for name in ("alder", "birch", "cedar", "elm", "hazel", "maple", "rowan", "willow")
]
MIXED = [*STRANGERS, "adaptive", "random", "call", "push-fold", "sloppy-15"]
EXTREMES = ["textbook", "fold", "all-in", "min-raiser", "nibbler", "equity", "shark"]
FEW = ["textbook", "adaptive", "stranger-maple", "sloppy-15"]


@dataclass
class Case:
    # The schemes that share each field, and the honest bots that join them.
    fields: list[list[str]]
    honest: list[str]
    tournaments: int
    cash_games: int
    seasons: int


CASES = {
    "large": Case([SCHEMES], MIXED, tournaments=300, cash_games=1000, seasons=4),
    "small": Case([[scheme] for scheme in SCHEMES], FEW, tournaments=100, cash_games=100, seasons=3),
    "honest": Case([[]], MIXED + EXTREMES, tournaments=100, cash_games=300, seasons=2),
}


def takers(scheme: str) -> list[str]:
    """Their names in the league. A name's first word is the bot."""
    return [f"{scheme}-taker {copy}" for copy in range(2 if scheme == "two-partners" else 1)]


def season(arena: str, names: list[str], kind: str, games: int) -> Iterator[tuple[str, list[Row]]]:
    """The pairs listed for each night, and then for the nights together."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "club")
        league(arena, "init", folder, *(["--cash"] if kind == "cash" else []))
        event = folder / "event.toml"
        event.write_text(re.sub(r"(?m)^games = \d+", f"games = {games}", event.read_text()))
        for name in names:
            league(arena, "submit", folder, name.split()[0], "--name", name)
        for night in range(1, NIGHTS + 1):
            league(arena, "night", folder, "--jobs", "1")
            yield "one_night", league(arena, "collusion", folder, "--night", str(night))["pairs"]
        yield "pooled", league(arena, "collusion", folder)["pairs"]


def is_found(scheme: str, pairs: list[Row], planted: list[str]) -> bool:
    """Whether each of the scheme's pairs is listed above every row but those of the `planted` pairs."""
    missing = {(f"{scheme}-giver", taker) for taker in takers(scheme)}
    for pair in pairs:
        missing.discard((pair["from"], pair["to"]))
        if not is_planted(pair, planted):
            break
    return not missing


def is_planted(pair: Row, planted: list[str]) -> bool:
    return any(pair["from"] == f"{scheme}-giver" and pair["to"] in takers(scheme) for scheme in planted)


def measure(arena: str, name: str, kind: str, seasons: int) -> bool:
    case = CASES[name]
    games = case.cash_games if kind == "cash" else case.tournaments
    reports: dict[str, list[tuple[list[str], list[Row]]]] = {"one_night": [], "pooled": []}
    for planted in case.fields * seasons:
        names = [name for scheme in planted for name in [f"{scheme}-giver", *takers(scheme)]]
        for span, pairs in season(arena, names + case.honest, kind, games):
            reports[span].append((planted, pairs))
    passed = True
    for span, lists in reports.items():
        line: Row = {"case": name, "format": kind, "games": games, "span": span}
        for scheme in sorted({scheme for planted, _ in lists for scheme in planted}, key=SCHEMES.index):
            own = [(planted, pairs) for planted, pairs in lists if scheme in planted]
            found = sum(is_found(scheme, pairs, planted) for planted, pairs in own)
            listed = sum(
                is_found(scheme, [p for p in pairs if is_planted(p, [scheme])], [scheme]) for _, pairs in own
            )
            line[scheme] = {"found": found, "listed": listed, "of": len(own)}
            passed &= scheme != "most-of-stack" or found == len(own)
        others = [[pair for pair in pairs if not is_planted(pair, planted)] for planted, pairs in lists]
        firsts = sorted((rows[0]["stands_out"], rows[0]["from"], rows[0]["to"]) for rows in others if rows)
        if firsts:
            line["first_other_row"] = {"median": median(row[0] for row in firsts), "highest": firsts[-3:]}
        print(json.dumps(line), flush=True)
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath, help="the test-arena command, which has the bots")
    parser.add_argument("--case", choices=CASES)
    parser.add_argument("--seasons", type=int, help="instead of each case's own number")
    arguments = parser.parse_args()
    passed = [
        measure(arguments.arena, name, kind, arguments.seasons or case.seasons)
        for name, case in CASES.items()
        if arguments.case in (None, name)
        for kind in ("tournament", "cash")
    ]
    sys.exit(0 if all(passed) else "a bot that gives away most of its stack was missed")


if __name__ == "__main__":
    main()
