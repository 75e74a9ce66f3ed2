"""Replay an export with PokerKit, and compare its stacks with those of hands.csv.

usage: pokerkit_check.py EXPORT HANDS_CSV

EXPORT is a .phhs file or PokerStars text. A hand on which PokerKit disagrees is excused only if
one of its known differences from the arena's rules applies. Prints the counts as JSON.
"""

import csv
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from pokerkit import HandHistory, parse_action
from pokerkit.notation import PokerStarsParser

Row = dict[str, str]


def numbers(row: Row, column: str) -> list[int]:
    return [int(item) for item in row[column].split("|")]


def strict_stacks(history: HandHistory) -> list[int] | None:
    """The finishing stacks, without the repairs that PokerKit's own iterator would make."""
    state = history.create_state()
    try:
        for action in history.actions:
            if state.can_burn_card() and action.startswith("d db"):
                state.burn_card("??")
            parse_action(state, action)
    except ValueError:
        return None
    return None if state.status else list(state.stacks)


def phh_results(text: str) -> Iterator[list[int] | None]:
    return map(strict_stacks, HandHistory.loads_all(text))


def pokerstars_results(text: str) -> Iterator[list[int] | None]:
    for hand in text.strip().split("\n\n\n\n"):
        histories = list(PokerStarsParser()(hand))
        yield list(list(histories[0])[-1].stacks) if histories else None


def has_short_raise(row: Row) -> bool:
    """Whether someone raised by less than a full bet, which can only be an all-in."""
    for street, actions in enumerate(row["actions"].split("/")):
        step = int(row["big_blind"]) * (2 if row["betting"] == "fixed-limit" and street > 1 else 1)
        to_match = int(row["big_blind"]) if street == 0 else 0
        for total in (int(token.split("r")[1]) for token in actions.split() if "r" in token):
            if total - to_match < step:
                return True
            to_match = total
    return False


def is_excused(row: Row, stacks: list[int] | None) -> bool:
    before, after = numbers(row, "stacks_before"), numbers(row, "stacks_after")
    big = 0 if len(before) == 2 or row["dead_small_blind"] == "true" else 1
    forced = int(row["ante"]) + int(row["big_blind"]) + int(row["big_blind_ante"])
    short_big_blind = before[big] < forced
    short_under_table_ante = int(row["big_blind_ante"]) > 0 and min(before) < forced
    several_odd_chips = (
        stacks is not None
        and row["shown"].count("|") >= 2
        and all(abs(theirs - ours) < len(after) for theirs, ours in zip(stacks, after, strict=True))
    )
    # With nothing to tell the blinds apart, PokerKit has the big blind act first.
    equal_blinds_heads_up = len(before) == 2 and row["small_blind"] == row["big_blind"]
    short = short_big_blind or short_under_table_ante or has_short_raise(row)
    return short or several_odd_chips or equal_blinds_heads_up


def main(export: Path, log: Path) -> int:
    # PokerKit warns of a fold with nothing to call, which is legal.
    warnings.simplefilter("ignore")
    read = phh_results if export.suffix == ".phhs" else pokerstars_results
    counts = {"agreed": 0, "excused": 0, "disagreed": 0}
    with log.open(encoding="utf-8", newline="") as file:
        for row, stacks in zip(csv.DictReader(file), read(export.read_text("utf-8")), strict=True):
            if stacks == numbers(row, "stacks_after"):
                counts["agreed"] += 1
            elif is_excused(row, stacks):
                counts["excused"] += 1
            else:
                counts["disagreed"] += 1
                print(f"PokerKit ends with {stacks}: {row}", file=sys.stderr)
    print(json.dumps(counts))
    return 1 if counts["disagreed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
