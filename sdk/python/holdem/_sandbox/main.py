"""Runs `bot.py` while the component is built, and passes it the arena's messages afterwards."""

from __future__ import annotations

import gc
import io
import os
import sys
import types
from pathlib import Path

import wit_world  # type: ignore[import-not-found]

from .. import _command
from .._bot import Session
from . import errors, files, imports


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def handle(self, message: str) -> str | None:
        try:
            return _session.handle(message)
        except BaseException as error:
            # The arena quotes the last line as the fault, so the runtime must not add its own.
            sys.stdout.flush()
            sys.stderr.write(errors.traceback_of(error))
            os._exit(1)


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
    files.keep_data()
    imports.seal()
    return Session(_command.registered[-1], wit_world.ask)


for _stream in sys.stdout, sys.stderr:
    if isinstance(_stream, io.TextIOWrapper):
        _stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

try:
    _session = _load()
except BaseException as _error:
    # `arena bot build` shows this file in place of the tool's own long report.
    Path(files.FOLDER, ".build-error").write_text(errors.build_report(_error), "utf-8", "backslashreplace")
    raise

# Otherwise a full collection would walk all that was loaded, at the cost of one decision's fuel.
gc.collect()
gc.freeze()
