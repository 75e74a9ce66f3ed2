"""Long work on another thread, so that this one can show progress and take Ctrl-C."""

from __future__ import annotations

import contextlib
import queue
import shutil
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from typing import TextIO, TypeVar

from . import _native
from ._errors import ArenaError, ArenaWarning

T = TypeVar("T")

_TICK_SECONDS = 0.1
_QUIET_SECONDS = 0.5

_notes: queue.SimpleQueue[tuple[str, bool]] = queue.SimpleQueue()


def note(text: str, is_warning: bool) -> None:
    """Called by the native module, on any thread."""
    _notes.put((text, is_warning))


def wait_for(
    work: Callable[[_native.Job], T], progress: bool | None, while_stopping: Callable[[], None] = lambda: None
) -> T:
    """The first Ctrl-C stops the work cleanly. A second does not wait for that."""
    _native.forward_notes()
    job = _native.Job()
    outcome: Future[T] = Future()
    is_done = threading.Event()

    def finish() -> None:
        try:
            outcome.set_result(work(job))
        except BaseException as error:
            outcome.set_exception(error)
        is_done.set()

    line = _StatusLine(sys.stderr, progress)
    try:
        threading.Thread(target=finish, name="holdem-arena", daemon=True).start()
        while not is_done.wait(_TICK_SECONDS):
            _pass_on_notes(line)
            line.show(job.status)
    except BaseException:
        job.cancel()
        while not is_done.wait(_TICK_SECONDS):
            while_stopping()
            line.show("Stopping. Interrupt again to stop waiting.")
        raise
    finally:
        line.clear()
        _pass_on_notes(line)
    if isinstance(error := outcome.exception(), ArenaError):
        # The other thread's frames would only bury the message.
        raise error.with_traceback(None)
    return outcome.result()


def warn(text: str) -> None:
    """Warns at the line that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, ArenaWarning, stacklevel=level)


def _pass_on_notes(line: _StatusLine) -> None:
    with contextlib.suppress(queue.Empty):
        while True:
            text, is_warning = _notes.get_nowait()
            line.clear()
            if is_warning:
                warn(text)
            else:
                print(text, file=line.stream)


class _StatusLine:
    """One line that is written over, which works in a terminal and in a notebook."""

    def __init__(self, stream: TextIO | None, is_wanted: bool | None) -> None:
        self.stream = stream
        is_watched = "ipykernel" in sys.modules or (stream is not None and stream.isatty())
        self._is_shown = is_watched if is_wanted is None else is_wanted
        self._started = time.monotonic()
        self._width = 0

    def show(self, status: str) -> None:
        elapsed = time.monotonic() - self._started
        if self._is_shown and status and elapsed > _QUIET_SECONDS:
            text = f"{elapsed:.0f} s: {status}"[: shutil.get_terminal_size().columns - 1]
            print("\r" + text.ljust(self._width), end="", file=self.stream, flush=True)
            self._width = len(text)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=self.stream, flush=True)
            self._width = 0
