"""Starting a bot, and playing over standard input and output as a command bot."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TextIO

from ._bot import Bot, Session

IN_SANDBOX = sys.platform == "wasi"

registered: list[Callable[[], Bot]] = []
"""What `run` was given while the bot was loaded."""


def run(new_bot: Callable[[], Bot]) -> None:
    """Plays each game with a fresh bot from `new_bot`, which is usually your class."""
    if not callable(new_bot):
        raise TypeError("run takes the class and not an instance: run(MyBot)")
    if IN_SANDBOX:
        registered.append(new_bot)
        return
    arena = _claim_stdout()

    def ask(query: str) -> str:
        arena.write(query + "\n")
        return sys.stdin.readline()

    if sys.stdin.isatty():
        print("This bot waits for the arena's messages. README.md says how to play it.", file=sys.stderr)
    session = Session(new_bot, ask)
    for line in sys.stdin:
        if (reply := session.handle(line)) is not None:
            arena.write(reply + "\n")


@cache
def _claim_stdout() -> TextIO:
    """Keeps the real output for replies. All else that writes there, native code too, reaches the log."""
    arena = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return arena


# A bot may print before it calls `run`. Tests and other scripts that import the kit keep their output.
if not IN_SANDBOX and os.path.basename(sys.argv[0]) == "bot.py":
    _claim_stdout()
