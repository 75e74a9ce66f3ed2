"""Playing a class of the Python kit in this process, as it would play in the sandbox."""

from __future__ import annotations

import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._errors import HostError, InputError

if TYPE_CHECKING:
    from holdem import Bot

_GRACE_SECONDS = 1.0


class _Turn(NamedTuple):
    bot: InProcessBot
    thread: int
    started: float
    printed: list[str]


# Bots take turns, since the kit draws from `random` and prints to `sys.stderr`, which the process shares.
_lock = threading.Lock()
_turn: _Turn | None = None


class InProcessBot:
    def __init__(self, name: str, factory: Callable[[], Bot]) -> None:
        if (turn := _turn) and turn.thread == threading.get_ident():
            raise InputError("a bot that plays in the process cannot play other such bots")
        if turn and turn.bot._is_stopped:
            raise HostError(f"{turn.bot.name} could not be stopped, and is still running; restart Python")
        self.name: str = name
        self.factory = factory
        self.escaped: BaseException | None = None
        """What ended the work from inside this bot, such as Ctrl-C."""
        self._first_crash: str | None = None
        self._has_crashed = False
        self._is_stopped: bool = False

    def new_instance(self) -> Callable[[str], tuple[str | None, str, str | None]]:
        """A function from one game's messages to the bot's reply, its output and its crash."""
        # Imported late, so that it is the copy of the kit that the bot uses.
        from holdem import _bot, _queries

        session = _bot.Session(self.factory, _native.answer_query)
        own_random = random.getstate()

        def handle(message: str) -> tuple[str | None, str, str | None]:
            global _turn
            nonlocal own_random
            printed: list[str] = []
            reply = crash = None
            with _lock:
                outer = (random.getstate(), sys.stdout, sys.stderr, _queries.ask_arena)
                try:
                    _turn = _Turn(self, threading.get_ident(), time.monotonic(), printed)
                    random.setstate(own_random)
                    sys.stdout, sys.stderr = _Capture(sys.stdout), _Capture(sys.stderr)
                    _queries.ask_arena = _native.answer_query
                    reply = session.handle(message)
                except BaseException as error:
                    if _is_from_outside(error):
                        self.escaped = error
                        raise
                    crash = self._record(error, printed)
                finally:
                    _turn, own_random = None, random.getstate()
                    outer_random, sys.stdout, sys.stderr, _queries.ask_arena = outer
                    random.setstate(outer_random)
            return reply, _valid("".join(printed)), crash

        return handle

    def stop_if_stuck(self) -> None:
        """Raises `KeyboardInterrupt` in the bot, if it has been busy with one message for long."""
        if (turn := _turn) and turn.bot is self and time.monotonic() - turn.started > _GRACE_SECONDS:
            import ctypes

            self._is_stopped = True
            interrupt = ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(turn.thread), interrupt)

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
    """Keeps what a bot prints in its turn. All else passes, since a logger may hold on to this stream."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if (turn := _turn) and turn.thread == threading.get_ident():
            turn.printed.append(str.__str__(text))
        elif self._stream is not None:
            self._stream.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _is_from_outside(error: BaseException) -> bool:
    """An environment's bots play on the caller's thread, where a signal's handler may ask to exit."""
    is_main_thread = threading.get_ident() == threading.main_thread().ident
    return isinstance(error, KeyboardInterrupt) or (is_main_thread and not isinstance(error, Exception))


def _valid(text: str) -> str:
    """Rust takes no lone surrogates."""
    return text.encode(errors="backslashreplace").decode()
