"""How well `blueprint` plays, how fast, and what AIVAT saves against it."""

import csv
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from exploit import Row, cpu_seconds, exploit, run_cases
from ladder import report

HOUSE = ["fold", "call", "all-in", "random", "rock", "textbook", "push-fold", "equity", "adaptive", "shark"]
LEAST_LEAD_OVER_SHARK = 10
MOST_EXPLOITED = 50
LEAST_GAIN = 7
MOST_MICROSECONDS = 100
MOST_START_MILLISECONDS = 20


def compare(arena: str, *arguments: str, seed: str = "reference") -> Row:
    before = cpu_seconds()
    result = report(arena, "compare", *arguments, "--margin", "0", "--no-log", "--seed", seed)
    names = ("verdict", "hands", "estimate", "low", "high", "stderr", "raw_estimate", "raw_stderr", "faults")
    gain = (result["plain_stderr"] / result["stderr"]) ** 2
    figures = {name: result[name] for name in names}
    return figures | {"gain": round(gain, 1), "cpu_seconds": round(cpu_seconds() - before, 1)}


def verdicts(arena: str) -> Iterator[Row]:
    names = [bot["name"] for bot in report(arena, "bot", "list")["bots"]]
    for other in HOUSE + [name for name in names if name.startswith("stranger-")]:
        result = compare(arena, "blueprint", other, seed="verdicts")
        is_clean = result["faults"]["a"] == 0
        yield {"against": other, **result, "passed": is_clean and result["verdict"] == "a_better"}


def learning(arena: str) -> Iterator[Row]:
    """`shark` learns more in longer games."""
    for deals, least in [(100, LEAST_LEAD_OVER_SHARK), (1_000, 0)]:
        flags = ["--deals", str(deals), "--hands", "100000", "--no-stop"]
        result = compare(arena, "blueprint", "shark", *flags, seed="learning")
        yield {"deals": deals, **result, "passed": result["low"] >= least}


def depths(arena: str) -> Iterator[Row]:
    """At no depth that it keeps for itself may it be shown to be behind `shark`."""
    for stack in (25, 50, 200, 1_000):
        result = compare(arena, "blueprint", "shark", "--stack", str(stack), "--hands", "30000", "--no-stop")
        yield {"stack": stack, **result, "passed": result["high"] > 0}


def with_starter(arena: str, scratch: str) -> dict[str, str]:
    """All the starters play one strategy, and this is the fastest to play."""
    folder = Path(scratch, "starter")
    report(arena, "bot", "new", str(folder), "--lang", "rust")
    report(arena, "bot", "build", str(folder))
    return {bot: bot for bot in HOUSE} | {"starter": str(folder / "bot.wasm")}


def scores(arena: str) -> Iterator[Row]:
    gains = []
    with TemporaryDirectory() as scratch:
        for name, bot in with_starter(arena, scratch).items():
            result = compare(arena, bot, "blueprint", "--hands", "50000", "--no-stop")
            gains += [result["gain"]] if name in HOUSE else []
            yield {"bot": name, **result, "passed": True}
    yield {"median_gain": statistics.median(gains), "passed": statistics.median(gains) >= LEAST_GAIN}


def others_exploited(arena: str) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        for name, bot in (with_starter(arena, scratch) | {"blueprint": "blueprint"}).items():
            yield {"bot": name, **exploit(arena, bot), "passed": True}


def agreement(arena: str) -> Iterator[Row]:
    """The raw result is the estimate plus luck, so their difference has about this standard error."""
    result = compare(arena, "textbook", "blueprint", "--hands", "1000000", "--no-stop", seed="agreement")
    error = (result["raw_stderr"] ** 2 - result["stderr"] ** 2) ** 0.5
    errors_apart = abs(result["estimate"] - result["raw_estimate"]) / error
    yield {**result, "errors_apart": round(errors_apart, 2), "passed": errors_apart < 2}


def exploited(arena: str) -> Iterator[Row]:
    result = exploit(arena, "blueprint", "--twins", "512", "--hands", "100000")
    yield {**result, "passed": result["high"] < MOST_EXPLOITED}


def self_play(arena: str, bot: str, hands: int) -> tuple[float, int]:
    """The CPU seconds of a whole logged run, as the median of five, and its decisions."""
    with TemporaryDirectory() as scratch:
        event = Path(scratch, "event.toml")
        entrants = f"entrants = [{{ bot = '{bot}', copies = 2 }}]"
        event.write_text(f"format = 'cash'\nstack = 2000\ngames = 1\nhands_per_game = {hands}\n{entrants}")
        times = []
        for turn in range(5):
            before, out = cpu_seconds(), Path(scratch, str(turn))
            command = [arena, "run", str(event), "--seed", "speed", "--out", str(out)]
            subprocess.run(command, check=True, capture_output=True)
            times.append(cpu_seconds() - before)
        with (out / "hands.csv").open(encoding="utf-8") as log:
            decisions = sum(len(re.findall("[fxcr]", hand["actions"])) for hand in csv.DictReader(log))
    return statistics.median(times), decisions


def speed(arena: str) -> Iterator[Row]:
    runs = {bot: self_play(arena, bot, hands) for bot, hands in [("blueprint", 50_000), ("shark", 2_000)]}
    own, shark = (1e6 * seconds / decisions for seconds, decisions in runs.values())
    figures = {"microseconds": round(own, 1), "times_shark": round(own / shark, 3)}
    yield {**figures, "passed": own <= MOST_MICROSECONDS}
    # The tables cannot add more than the whole command takes.
    without, loaded = (1e3 * self_play(arena, bot, 1)[0] for bot in ("call", "blueprint"))
    figures = {"one_hand_without_it_ms": round(without, 1), "one_hand_with_it_ms": round(loaded, 1)}
    yield {**figures, "passed": without < MOST_START_MILLISECONDS}


if __name__ == "__main__":
    run_cases(__doc__, [verdicts, learning, depths, scores, others_exploited, agreement, exploited, speed])
