"""CPU seconds from an edit of the Python starter to its first hand, against an arena that has to build it."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_RATIO = 0.2
MOST_PARAMETER_SECONDS = 0.3
TRIALS = 3


class Author:
    """Someone with a new starter and an empty cache."""

    def __init__(self, arena: str, folder: Path, needs_build: bool) -> None:
        self.arena, self.folder, self.needs_build = arena, folder, needs_build
        folder.mkdir()
        self.run("bot", "new", "mine", "--lang", "python")

    def run(self, *arguments: str) -> None:
        environment = {**os.environ, "ARENA_CACHE": str(self.folder / "cache")}
        subprocess.run(
            [self.arena, *arguments], cwd=self.folder, env=environment, capture_output=True, check=True
        )

    def play(self, entry: str) -> None:
        event = (
            f"format = 'cash'\ngames = 1\nhands_per_game = 1\nentrants = [{{ {entry} }}, {{ bot = 'call' }}]"
        )
        (self.folder / "event.toml").write_text(event)
        self.run("run", "event.toml")

    def edit_and_play(self, trial: int) -> None:
        with open(self.folder / "mine/bot.py", "a") as source:
            print(f"# Edit {trial}", file=source)
        if self.needs_build:
            self.run("bot", "build", "mine")
        self.play("bot = 'mine/bot.wasm'" if self.needs_build else "bot = 'mine'")


def cpu_seconds(work: Callable[[int], None], trials: int = TRIALS) -> float:
    """The median, with all child processes."""

    def measure(trial: int) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        work(trial)
        return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    return statistics.median(map(measure, range(trials)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    parser.add_argument("baseline", type=os.path.abspath, help="a release build of 972f17e")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        new = Author(arguments.arena, Path(scratch, "new"), needs_build=False)
        old = Author(arguments.baseline, Path(scratch, "old"), needs_build=True)
        first, old_first = (cpu_seconds(author.edit_and_play, 1) for author in (new, old))
        edit, old_edit = (cpu_seconds(author.edit_and_play) for author in (new, old))
        parameter = cpu_seconds(lambda trial: new.play(f"bot = 'mine', params = {{ bluff = {trial} }}"))
    print(f"With an empty cache  {first:6.2f} s against {old_first:.2f} s")
    print(f"After an edit        {edit:6.2f} s against {old_edit:.2f} s: {edit / old_edit:.3f} times")
    print(f"With a new parameter {parameter:6.2f} s")
    sys.exit(
        0 if edit / old_edit <= MOST_RATIO and parameter < MOST_PARAMETER_SECONDS else "a target is missed"
    )


if __name__ == "__main__":
    main()
