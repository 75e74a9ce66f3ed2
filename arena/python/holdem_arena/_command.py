"""The `arena` command."""

from __future__ import annotations

import os
import shutil
import signal
import sys

from . import _native

COMPILE_HELPER = [
    # On Windows a virtual environment's Python starts another process, which could not be measured.
    getattr(sys, "_base_executable", sys.executable),
    # Isolated, so that no file in a bot's folder is imported outside the sandbox.
    "-I",
    "-S",
    os.path.join(os.path.dirname(os.path.abspath(__file__)), "_compile_helper.py"),
]


def main() -> int:
    return run_command([short_name(sys.argv[0])])


def run_command(program: list[str]) -> int:
    """`program` starts the commands that the arena suggests."""
    # Python's handler only sets a flag, which Rust would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(program, sys.argv[1:], COMPILE_HELPER)


def short_name(program: str) -> str:
    """The program's bare name, if that is enough to start it."""
    name = os.path.basename(program).removesuffix(".exe")
    found = shutil.which(name)
    return name if found and os.path.dirname(found) == os.path.dirname(program) else program
