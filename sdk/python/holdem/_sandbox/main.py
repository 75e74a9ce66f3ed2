"""Runs `bot.py` while the component is built, and passes it the arena's messages afterwards."""

from __future__ import annotations

import gc
import io
import os
import sys
import types
from pathlib import Path
from typing import Any

import wit_world  # type: ignore[import-not-found]

from .. import _command
from .._bot import Session
from . import errors, files, imports


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def handle(self, message: str) -> str | None:
        try:
            reply = _session.handle(message)
            _output.flush()
            return reply
        except BaseException as error:
            # The arena quotes the last line as the fault, so the runtime must not add its own.
            sys.stderr.write(errors.traceback_of(error))
            os._exit(1)


class _Log(io.RawIOBase):
    """Holds what is printed during the build, when the real streams break after 10 kB."""

    def __init__(self) -> None:
        self.held: bytearray | None = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.held is None:
            return os.write(2, data)
        self.held += data
        return len(data)


def _load() -> Session:
    os.chdir(files.FOLDER)
    script = files.FOLDER / "bot.py"
    sys.argv = [script.name]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = str(script)
    exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(main))
    if not _command.registered:
        raise RuntimeError("bot.py never calls run; end it with run(MyBot)")
    imports.load_deferred()
    errors.keep_sources()
    imports.seal()
    return Session(_command.registered[-1], wit_world.ask)


_log = _Log()
sys.stdout = sys.stderr = _output = io.TextIOWrapper(
    io.BufferedWriter(_log), "utf-8", "backslashreplace", line_buffering=True
)

# `arena bot build` shows these two files in place of the tool's own long report.
try:
    _session = _load()
except BaseException as _error:
    Path(files.FOLDER, ".build-error").write_text(errors.build_report(_error), "utf-8", "backslashreplace")
    raise
finally:
    sys.stdout.flush()
    Path(files.FOLDER, ".build-output").write_bytes(_log.held or b"")
    _log.held = None

files.keep_data()

# Otherwise a full collection would walk all that was loaded, at the cost of one decision's fuel.
gc.collect()
gc.freeze()
