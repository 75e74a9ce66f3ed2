"""How many times as fast bots play as in release 972f17e, by CPU time and by instructions."""

import argparse
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ladder import report

RELEASE = "972f17e"
REPOSITORY = Path(__file__).resolve().parents[2]
TURNS = 5
# Instructions are counted over this share of the games.
COUNTED_SHARE = 0.05
NO_SLOWER = 0.95
LEVELS = ", ".join(f"{{ small_blind = {10 << n}, big_blind = {20 << n} }}" for n in range(10))
CASH = "format = 'cash'\nstack = 2000"
STARTERS = {"python", "js", "rust", "c"}


@dataclass(frozen=True)
class Case:
    """Logged games between copies of a house bot, or of the starter in a language."""

    bot: str
    games: int
    target: float
    copies: int = 6
    settings: str = CASH
    samples: int = 300


CASES = {
    "python": Case("python", 20, 3),
    "js": Case("js", 20, 2),
    "rust": Case("rust", 60, 3),
    "c": Case("c", 100, 2.5),
    "rock": Case("rock", 1_000, 2),
    "shark": Case("shark", 30, 2),
    # The arena's answers to its queries take nearly all of this one's time.
    "equity": Case("c", 2, 3, samples=20_000),
    "callers": Case("call", 20_000, NO_SLOWER),
    "heads-up": Case("call", 40_000, NO_SLOWER, copies=2),
    "random": Case("random", 10_000, NO_SLOWER),
    "tournaments": Case("textbook", 2_000, NO_SLOWER, copies=30, settings=f"levels = [{LEVELS}]"),
}


class Contender:
    """One arena with the event of one case. Each arena makes its own starter."""

    def __init__(self, arena: str, case: Case, folder: Path) -> None:
        self.arena, self.folder, bot = arena, folder, case.bot
        folder.mkdir()
        if bot in STARTERS:
            report(arena, "bot", "new", str(folder / "bot"), "--lang", bot)
            for source in folder.glob("bot/bot.*"):
                source.write_text(source.read_text().replace("SAMPLES = 300", f"SAMPLES = {case.samples}"))
            report(arena, "bot", "build", str(folder / "bot"))
            bot = "bot/bot.wasm"
        entrants = f"entrants = [{{ bot = '{bot}', copies = {case.copies} }}]"
        (folder / "event.toml").write_text(f"{case.settings}\n{entrants}")
        # This fills the cache of compiled bots.
        self.play(1)

    def play(self, games: int, *wrapper: str) -> tuple[int, str]:
        """The hands of a run on one thread, and its stderr."""
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        command = [*wrapper, self.arena, "run", "event.toml", "--out", "run", "--seed", "bench", "--json"]
        command += ["--jobs", "1", "--games", str(games)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        if len((self.folder / "run/faults.csv").read_text().splitlines()) > 1:
            sys.exit(f"a bot of {self.arena} faulted, so its speed means nothing")
        return json.loads(done.stdout)["hands"], done.stderr

    def seconds_a_hand(self, games: int) -> float:
        """A run of one game is taken from a longer one, which leaves out the start-up."""

        def timed(games: int) -> tuple[float, int]:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            hands, _ = self.play(games)
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, hands

        (short, short_hands), (long, long_hands) = timed(1), timed(1 + games)
        return (long - short) / (long_hands - short_hands)

    def instructions_a_hand(self, games: int) -> float:
        def counted(games: int) -> tuple[int, int]:
            hands, notes = self.play(games, "valgrind", "--tool=cachegrind", "--cache-sim=no")
            return int(re.findall(r"I\s+refs:\s+([\d,]+)", notes)[0].replace(",", "")), hands

        # Valgrind has fewer instructions than some processors, so bots must be compiled under it too.
        self.play(1, "valgrind", "--tool=none", "--trace-children=yes")
        (short, short_hands), (long, long_hands) = counted(1), counted(1 + games)
        return (long - short) / (long_hands - short_hands)


def built_release(folder: Path) -> str:
    if not (folder / "Cargo.toml").exists():
        folder.mkdir(parents=True, exist_ok=True)
        files = subprocess.run(["git", "archive", RELEASE], cwd=REPOSITORY, capture_output=True, check=True)
        subprocess.run(["tar", "-x"], input=files.stdout, cwd=folder, check=True)
    build = ["cargo", "build", "--quiet", "--locked", "--release", "--bin", "arena", "--target-dir", "target"]
    subprocess.run(build, cwd=folder, check=True)
    return str(folder / "target/release/arena")


def measure(name: str, arenas: list[str]) -> bool:
    """Prints a case's figures, and says whether it met its target."""
    case = CASES[name]
    with TemporaryDirectory() as scratch:
        both = [Contender(arena, case, Path(scratch, str(index))) for index, arena in enumerate(arenas)]
        turns = [[contender.seconds_a_hand(case.games) for contender in both] for _ in range(TURNS)]
        ratios = sorted(old / new for new, old in turns)
        new, old = (1 / statistics.median(times) for times in zip(*turns, strict=True))
        ratio = statistics.median(ratios)
        line = f"{name:<12}{new:>10,.0f} against {old:>10,.0f} hands a CPU second, "
        line += f"{ratio:.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        if shutil.which("valgrind"):
            new, old = (each.instructions_a_hand(max(1, round(COUNTED_SHARE * case.games))) for each in both)
            line += f"; {new:,.0f} against {old:,.0f} instructions a hand, {old / new:.2f} times"
    print(f"{line}; target {case.target}: {'met' if ratio >= case.target else 'MISSED'}", flush=True)
    return ratio >= case.target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    parser.add_argument("cases", nargs="*", help=", ".join(CASES))
    parser.add_argument("--against", type=os.path.abspath, help=f"another build, in place of {RELEASE}")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    baseline = arguments.against or built_release(Path(arguments.arena).parents[1] / RELEASE)
    met = [measure(name, [arguments.arena, baseline]) for name in arguments.cases or CASES]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
