"""How often networks in the sandbox choose the action that ONNX Runtime does, and how much fuel they take."""

import argparse
import csv
import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import onnxruntime

import holdem_arena as arena
from holdem import CALL, CHECK, FOLD, raise_to

LEAST_AGREEMENT = 0.9999
NAME = "network"
# A betting structure and the network's opponents. Bots that call take it to the later streets.
TABLES = [
    ("no-limit", ["textbook"]),
    ("pot-limit", ["call", "random", "textbook"]),
    ("fixed-limit", ["call", "random"]),
    ("no-limit", ["call", "random", *["textbook"] * 6]),
]
PASSIVE_ACTIONS = {"f": FOLD, "x": CHECK, "c": CALL}


class Agreement(NamedTuple):
    states: int
    differences: int
    # How many states ONNX Runtime chose each action in.
    choices: list[int]


class Reference:
    """A network with the default menu, in ONNX Runtime."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(folder / "policy.onnx", options)
        self.inputs = [each.name for each in self.session.get_inputs()]

    def choose(self, table: arena.Table) -> int:
        mask = table.action_mask()
        feed = dict(zip(self.inputs, [table.observation()[None], mask[None]], strict=False))
        for output in self.session.run(None, feed):
            if output.dtype == np.int64:
                return int(output.item())
            if output.size == mask.size:
                return int(np.where(mask, output[0], -np.inf).argmax())
        raise ValueError("the network has no output to play from")


def decisions_in(hand: dict[str, str]) -> Iterator[tuple[arena.Table, arena.Table]]:
    """The table before and after each of the network's actions in a row of hands.csv."""
    stacks, players = [int(stack) for stack in hand["stacks_before"].split("|")], hand["players"].split("|")
    blinds = int(hand["small_blind"]), int(hand["big_blind"])
    table = arena.Table(
        stacks, seed=hand["deal_seed"], betting=hand["betting"], small_blind=blinds[0], big_blind=blinds[1]
    )
    for move in hand["actions"].replace("/", " ").split():
        after = table.child(PASSIVE_ACTIONS.get(move[1]) or raise_to(int(move[2:])))
        if players[int(move[0]) - 1] == NAME:
            yield table, after
        table = after


def sandbox_decisions(folder: Path) -> Iterator[tuple[arena.Table, arena.Table]]:
    """Plays short runs at each table in turn, without end."""
    for seed, (betting, opponents) in enumerate(itertools.cycle(TABLES)):
        entrants = [f"{{ name = '{NAME}', bot = {json.dumps(str(folder.resolve()))} }}"]
        entrants += [f"{{ name = 'p{seat}', bot = '{bot}' }}" for seat, bot in enumerate(opponents)]
        with TemporaryDirectory() as scratch:
            event, out = Path(scratch, "event.toml"), Path(scratch, "run")
            event.write_text(
                f"format = 'cash'\nbetting = '{betting}'\nstack = {500 + 379 * seed % 9000}\ngames = 4\n"
                f"hands_per_game = 100\nseats = {len(entrants)}\nentrants = [{', '.join(entrants)}]"
            )
            arena.run(event, seed=seed, out=out, jobs=1, progress=False)
            with open(out / "hands.csv", newline="") as log:
                for hand in csv.DictReader(log):
                    yield from decisions_in(hand)


def measure_agreement(folder: Path, states: int) -> Agreement:
    reference, differences, choices = Reference(folder), 0, [0] * 5
    for before, after in itertools.islice(sandbox_decisions(folder), states):
        choice = reference.choose(before)
        choices[choice] += 1
        differences += before.child(choice, nearest=True).actions != after.actions
    return Agreement(states, differences, choices)


def peak_fuel(folder: Path) -> int:
    command = [sys.executable, "-m", "holdem_arena", "bot", "check", str(folder.resolve()), "--json"]
    return int(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["peak_fuel"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="by default, those of network_exports.py")
    parser.add_argument("--states", type=int, default=100_000)
    arguments = parser.parse_args()
    is_missed = False
    with TemporaryDirectory() as scratch:
        if not arguments.folders:
            subprocess.run(
                [sys.executable, Path(__file__).with_name("network_exports.py"), scratch], check=True
            )
        for folder in arguments.folders or sorted(Path(scratch).iterdir()):
            states, differences, choices = measure_agreement(folder, arguments.states)
            is_missed |= 1 - differences / states < LEAST_AGREEMENT
            agreement = f"{differences} of {states:,} differ; choices {choices}"
            print(f"{folder.name:24}{peak_fuel(folder):12,} fuel; {agreement}", flush=True)
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
