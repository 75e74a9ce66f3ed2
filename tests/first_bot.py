#!/usr/bin/env python3
"""Goes from a new Python bot to a verdict, as a newcomer does: with an empty cache, and without Rust."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path


def run(*command: str | Path, folder: Path | None = None) -> str:
    print("$", *command, flush=True)
    done = subprocess.run(command, cwd=folder, check=False, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(f"{done.stdout}first_bot.py: that failed with status {done.returncode}")
    return done.stdout


def install(package: str, folder: Path) -> Path:
    """Installs into a new virtual environment, and returns its `arena`."""
    venv.create(folder, with_pip=True)
    commands = folder / ("Scripts" if os.name == "nt" else "bin")
    run(commands / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", package)
    return commands / "arena"


def play(arena: Path, folder: Path) -> str:
    """Returns the verdict."""
    run(arena, "bot", "new", "mine", "--lang", "python", folder=folder)
    run(arena, "bot", "check", "./mine", folder=folder)
    result = json.loads(run(arena, "compare", "./mine", "call", "--seed", "1", "--json", folder=folder))
    if result["verdict"] != "a_better" or result["faults"]["a"]:
        sys.exit(f"first_bot.py: the starter should beat `call` without a fault, but got {result}")
    return f"{result['verdict']} after {result['hands']:,} hands"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--install", metavar="PACKAGE", help="a wheel or a git URL, for pip")
    source.add_argument("--arena", type=Path, metavar="FILE", help="a command that is built already")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        # Many users have such a home folder.
        folder = Path(scratch, "Åse's bots")
        folder.mkdir()
        arena = (
            arguments.arena.resolve()
            if arguments.arena
            else install(arguments.install, Path(scratch, "venv"))
        )
        without_rust = (entry for entry in os.get_exec_path() if not shutil.which("cargo", path=entry))
        os.environ.update(PATH=os.pathsep.join(without_rust), ARENA_CACHE=str(folder / "cache"))
        started = time.monotonic()
        verdict = play(arena, folder)
        print(f"{verdict}, {time.monotonic() - started:.0f} seconds from `bot new`")


if __name__ == "__main__":
    main()
