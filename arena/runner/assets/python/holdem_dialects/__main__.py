"""Plays the bot whose entry file is the argument as a command bot, outside the sandbox."""

from __future__ import annotations

import io
import os
import random
import sys
import traceback
from pathlib import Path


def main() -> None:
    entry = Path(sys.argv[1]).absolute()
    ours = Path(__file__).absolute().parent
    # The bot's files come first and ours last, so that the user's own packages are found.
    sys.path[:] = [*(path for path in sys.path if Path(path).absolute() != ours), str(ours.parent)]
    from holdem_dialects import Refusal, load

    os.chdir(entry.parent)
    sys.path.insert(0, str(entry.parent))
    # What `arena bot pack` has put there.
    sys.path.append(str(entry.with_name("site-packages")))

    # Nothing that the bot reads or prints may touch the protocol.
    messages = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

    def ask(query: str) -> str:
        replies.write(query + "\n")
        return messages.readline()

    # Top-level code runs before there is a game's seed.
    random.seed(0)
    try:
        handle = load(entry, ask)
        for line in messages:
            if (reply := handle(line)) is not None:
                replies.write(reply + "\n")
    except Refusal as refusal:
        sys.exit(str(refusal))
    except Exception as error:
        frames = error.__traceback__
        while frames and Path(frames.tb_frame.f_code.co_filename).absolute().parent == ours:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("--unsandboxed needs Python 3.10 or later")
main()
