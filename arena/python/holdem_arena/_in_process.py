"""Playing a class of the Python kit in this process, as it would play in the sandbox."""

from __future__ import annotations

import random
import sys
import threading
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from holdem import Bot

# The kit draws from `random` and prints to `sys.stderr`, which the whole process shares.
_turn = threading.Lock()
_thread = threading.local()


class InProcessBot:
    def __init__(self, factory: Callable[[], Bot]) -> None:
        if getattr(_thread, "is_in_bot", False):
            raise InputError("a bot that plays in the process cannot play other such bots")
        self.factory = factory
        self._first_crash: str | None = None
        self._has_crashed = False

    def new_instance(self) -> Callable[[str], tuple[str | None, str, str | None]]:
        """A function from one game's messages to the bot's reply, its output and its crash."""
        # Imported late, so that it is the copy of the kit that the bot uses.
        from holdem import _bot, _queries

        session = _bot.Session(self.factory, _native.answer_query)
        own_random = random.getstate()

        def handle(message: str) -> tuple[str | None, str, str | None]:
            nonlocal own_random
            printed: list[str] = []
            reply = crash = None
            with _turn:
                outer = (random.getstate(), sys.stdout, sys.stderr, _queries.ask_arena)
                try:
                    random.setstate(own_random)
                    sys.stdout, sys.stderr = _Capture(sys.stdout, printed), _Capture(sys.stderr, printed)
                    _queries.ask_arena, _thread.is_in_bot = _native.answer_query, True
                    reply = session.handle(message)
                except KeyboardInterrupt:
                    raise
                except BaseException as error:
                    crash = self._record(error, printed)
                finally:
                    own_random, _thread.is_in_bot = random.getstate(), False
                    outer_random, sys.stdout, sys.stderr, _queries.ask_arena = outer
                    random.setstate(outer_random)
            return reply, _valid("".join(printed)), crash

        return handle

    def take_first_crash(self) -> str | None:
        """The first exception's traceback, once."""
        crash, self._first_crash = self._first_crash, None
        return crash

    def _record(self, error: BaseException, printed: list[str]) -> str:
        # The first frame is this module's.
        frames = error.__traceback__ and error.__traceback__.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        printed.append(report)
        if not self._has_crashed:
            self._first_crash, self._has_crashed = report, True
        return _valid("".join(traceback.format_exception_only(error)).strip())


class _Capture:
    """Keeps what the bot's thread prints. Other threads still reach the real stream."""

    def __init__(self, stream: Any, printed: list[str]) -> None:
        self._stream = stream
        self._printed = printed
        self._thread = threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() == self._thread:
            self._printed.append(str.__str__(text))
        elif self._stream is not None:
            self._stream.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _valid(text: str) -> str:
    """Rust takes no lone surrogates."""
    return text.encode(errors="backslashreplace").decode()
