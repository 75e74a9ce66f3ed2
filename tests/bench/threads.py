"""What two threads do, as a share of what two processes do. It needs Linux, to give each process one core."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ladder import report

TURNS = 9
LEAST_SHARE = 0.97
ROCK = Path(__file__).resolve().parents[2] / "bots/rock/rock.wasm"

Command = Callable[[int, str], list[str]]
"""The arguments for so many halves of a job. The text is the name of a run folder."""


def wall_seconds(arena: str, jobs: list[tuple[list[str], set[int]]]) -> float:
    """Runs each command on its cores, all at once."""
    for folder in Path().glob("out-*"):
        shutil.rmtree(folder)
    started = time.perf_counter()
    processes = [
        subprocess.Popen(
            ["taskset", "--cpu-list", ",".join(map(str, cores)), arena, *arguments],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for arguments, cores in jobs
    ]
    statuses = [process.wait() for process in processes]
    if any(statuses):
        sys.exit(f"{jobs} failed")
    return time.perf_counter() - started


def share(arena: str, name: str, command: Command) -> bool:
    cores = sorted(os.sched_getaffinity(0))[:2]
    threads = [(command(2, "out-both"), set(cores))]
    processes = [(command(1, f"out-{core}"), {core}) for core in cores]
    turns = [(wall_seconds(arena, threads), wall_seconds(arena, processes)) for _ in range(TURNS)]
    shares = sorted(apart / together for together, apart in turns)
    alone, middle = wall_seconds(arena, processes[:1]), statistics.median(shares)
    gain = 2 * alone / statistics.median(together for together, _ in turns)
    print(
        f"{name:<24}{middle:.1%} of two processes ({shares[0]:.0%} to {shares[-1]:.0%}), "
        f"{gain:.2f} times one core: {'met' if middle >= LEAST_SHARE else 'MISSED'}",
        flush=True,
    )
    return middle >= LEAST_SHARE


def playing(bot: str, games: int) -> Command:
    event = Path(f"{Path(bot).stem}.toml").resolve()
    event.write_text(f"format = 'cash'\nstack = 2000\nentrants = [{{ bot = '{bot}', copies = 6 }}]")
    flags = ["--seed", "bench", "--games"]
    return lambda halves, out: ["run", str(event), *flags, str(halves * games), "--out", out]


def reading(arena: str, play: Command, *arguments: str) -> Command:
    for halves in (1, 2):
        shutil.rmtree(f"run-{halves}", ignore_errors=True)
        report(arena, *play(halves, os.path.abspath(f"run-{halves}")))
    return lambda halves, _: [*arguments, f"run-{halves}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    arena = parser.parse_args().arena
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        report(arena, "bot", "new", os.path.abspath("starter"), "--lang", "python")
        rocks, starters = playing(str(ROCK), 1_500), playing("./starter", 60)
        met = [
            share(arena, "Wasm rocks", rocks),
            share(arena, "Python starters", starters),
            share(arena, "verify", reading(arena, playing("call", 15_000), "verify")),
            share(arena, "verify --rerun", reading(arena, rocks, "verify", "--rerun")),
            share(arena, "export", reading(arena, playing("call", 4_000), "export", "--format", "phh")),
            share(
                arena, "standings --luck", reading(arena, playing("textbook", 2_000), "standings", "--luck")
            ),
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
