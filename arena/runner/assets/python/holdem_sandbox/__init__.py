"""What the arena calls in the sandbox: `load` once, and `play` in a copy of that memory for each game."""

from __future__ import annotations

import gc
import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import _holdem
import holdem_dialects

from . import generators, imports, sqlite, tracebacks
from .paths import BOT, ENTRY_NAME, PACKAGES

_handle: Callable[[str], str | None]


def load() -> bytes:
    """Runs the bot's top-level code. Returns the warnings, and the error if there is one, as JSON."""
    global _handle
    # Apart, since a bot may detach or close one. Python's own names keep them from being collected.
    for name in ("stdout", "stderr"):
        raw = io.BufferedWriter(io.FileIO(2, "w", closefd=False))
        stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    sqlite.keep_temporary_tables_in_memory()
    imports.prepare()
    os.environ.clear()
    os.chdir(BOT)
    sys.path.insert(0, BOT)
    sys.path.append(PACKAGES)
    report: dict[str, object] = {}
    watcher = imports.Watcher()
    try:
        with watcher, generators.tracking():
            _handle = holdem_dialects.load(Path(BOT, Path(ENTRY_NAME).read_text("utf-8")), _holdem.ask)
            report["warnings"] = watcher.preload()
    except holdem_dialects.Refusal as refusal:
        report["error"] = str(refusal)
    except BaseException as error:
        _write(tracebacks.of_exception(error))
        report["error"] = watcher.explain(error) or tracebacks.summary(error)
    _flush()
    # Otherwise a full collection would walk all that was loaded, at the cost of one decision's fuel.
    gc.collect()
    gc.freeze()
    return json.dumps(report).encode()


def play() -> None:
    try:
        generators.reseed()
        while True:
            reply = _handle(_holdem.receive())
            _flush()
            if reply is not None:
                _holdem.reply(reply)
    except holdem_dialects.Refusal as refusal:
        _write(f"{refusal}\n")
    except BaseException as error:
        _write(tracebacks.of_exception(error))
    # The arena quotes the last line as the fault, so Python must not add its own.
    os._exit(1)


def log_stack() -> None:
    """Says where the bot was stopped. That may be inside `print`, so this does not use the stream."""
    gc.disable()
    os.write(2, tracebacks.of_stack(sys._getframe()).encode("utf-8", "backslashreplace"))


def _write(text: str) -> None:
    """After all that the bot has printed, whatever it has done to the streams."""
    _flush()
    os.write(2, text.encode("utf-8", "backslashreplace"))


def _flush() -> None:
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, ValueError):
        pass
