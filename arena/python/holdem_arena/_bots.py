"""Naming bots: text as on the command line, a path, or a class that plays in this process."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import inspect
import itertools
import json
import os
import re
import types
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

from . import _native
from ._arguments import path_of
from ._command import COMPILE_HELPER
from ._errors import HostError, InputError
from ._in_process import InProcessBot
from ._job import wait_for, warn

if TYPE_CHECKING:
    from holdem import Bot

BotLike: TypeAlias = Union[str, "os.PathLike[str]", Callable[[], "Bot"], "BotWithParams"]
"""A house bot's name, a path or "cmd:COMMAND"; or a class of the kit, or a function that makes such a bot."""

T = TypeVar("T")

_MAX_NAME_CHARS = 30


@dataclasses.dataclass(frozen=True)
class BotWithParams:
    bot: BotLike
    params: Mapping[str, object]


def with_params(bot: BotLike, /, **params: object) -> BotLike:
    """The bot with parameters, which it finds as `game.params` in `game_start`."""
    if isinstance(bot, BotWithParams):
        return BotWithParams(bot.bot, {**bot.params, **params})
    return BotWithParams(bot, params)


def to_json(value: object) -> str:
    """Also takes paths and NumPy's numbers."""

    def plain(other: Any) -> object:
        if isinstance(other, os.PathLike):
            return os.fspath(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        raise TypeError(f"{other!r} is not a number, text, list or dict")

    try:
        return json.dumps(value, default=plain, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    except (TypeError, ValueError) as cause:
        raise InputError(f"a setting or parameter cannot be used: {cause}") from None


class Roster:
    """The bots of one call. It gives each class a name, by which the native side finds it."""

    def __init__(self, *, unsandboxed: bool = False, reuse: bool = False) -> None:
        self.native = _native.Bots(COMPILE_HELPER, bool(unsandboxed), bool(reuse))
        self._in_process: dict[str, InProcessBot] = {}

    @property
    def default_jobs(self) -> int | None:
        """Classes take turns at the interpreter, and one thread keeps what they share in a fixed order."""
        return 1 if self._in_process else None

    def arguments(self, bots: BotLike | Iterable[BotLike] | None) -> list[str]:
        if isinstance(bots, Mapping | set | frozenset):
            raise TypeError(
                'give bots as a list; `run` also takes names, as in entrants=[{"name": "ann", "bot": Ann}]'
            )
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            return [] if bots is None else [self.argument(bots)]
        return [self.argument(bot) for bot in bots]

    def argument(self, bot: BotLike) -> str:
        """The bot as the command line would take it."""
        if isinstance(bot, str):
            return path_of(bot)
        if isinstance(bot, os.PathLike):
            # A bare name could be taken for a house bot's.
            return os.path.join(".", path_of(bot))
        if isinstance(bot, BotWithParams):
            text = self.argument(bot.bot)
            query = "&".join(f"{name}={_param_text(value)}" for name, value in bot.params.items())
            return text + ("&" if re.search(r"\?[\w-]+=", text) else "?") + query if query else text
        if callable(bot):
            return self._name_of(bot)
        if hasattr(bot, "act"):
            name = type(bot).__name__
            raise TypeError(f"each game needs a fresh bot, so pass the class {name}, or lambda: {name}(...)")
        raise TypeError(f"a bot is a name, a path or a class, not {bot!r}")

    def wait_for(self, work: Callable[[_native.Job], T], progress: bool | None) -> T:
        """Does work in which these bots play."""

        def stop_stuck_bots() -> None:
            for bot in self._in_process.values():
                bot.stop_if_stuck()

        try:
            result = wait_for(work, progress, stop_stuck_bots)
        except (HostError, KeyboardInterrupt):
            self.raise_what_escaped()
            raise
        self.warn_of_crashes()
        return result

    def raise_what_escaped(self) -> None:
        """Its traceback shows where in a bot the work was stopped."""
        for bot in self._in_process.values():
            escaped, bot.escaped = bot.escaped, None
            if escaped:
                raise escaped from None

    def warn_of_crashes(self) -> None:
        for name, bot in self._in_process.items():
            if traceback := bot.take_first_crash():
                warn(f"{name} raised an exception, and the arena checked or folded for it.\n{traceback}")

    def _name_of(self, factory: Callable[[], Bot]) -> str:
        for name, known in self._in_process.items():
            if known.factory is factory:
                return name
        inner = factory.func if isinstance(factory, functools.partial) else factory
        stem = re.sub(r"[^A-Za-z0-9_]", "", getattr(inner, "__name__", "").replace("<lambda>", ""))
        stem = stem[:_MAX_NAME_CHARS] or "bot"
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(name for name in names if name not in self.native)
        self._in_process[name] = InProcessBot(name, factory)
        self.native.add(name, _version_of(factory), self._in_process[name].new_instance)
        return name


def _param_text(value: object) -> str:
    """Plain words need no quotes, which keeps the entrant's name short."""
    if isinstance(value, str) and value.isalpha() and value.lower() not in ("true", "false", "null"):
        return value
    return to_json(value).replace("&", r"\u0026").replace(" ", r"\u0020")


def _version_of(factory: Callable[..., object]) -> str:
    """Tells an edited bot from the one in a saved run, as far as its own source shows."""
    text = ""
    if isinstance(factory, functools.partial):
        text = json.dumps(
            [factory.args, factory.keywords], default=lambda other: type(other).__name__, skipkeys=True
        )
        factory = factory.func
    try:
        text += inspect.getsource(factory)
    except (OSError, TypeError):
        # As for a class in a notebook.
        text += _outline_of(dict(vars(factory)) if isinstance(factory, type) else factory)
    return "python-" + hashlib.sha256(text.encode()).hexdigest()[:12]


def _outline_of(thing: object) -> str:
    """Its compiled code and plain values, without addresses or line numbers."""
    if isinstance(thing, types.FunctionType):
        return _outline_of((thing.__code__, thing.__defaults__))
    if isinstance(thing, types.CodeType):
        return _outline_of((thing.co_code, thing.co_names, thing.co_consts))
    if isinstance(thing, dict):
        return _outline_of([item for item in thing.items() if item[0] != "__firstlineno__"])
    if isinstance(thing, tuple | list):
        return ",".join(map(_outline_of, thing))
    return repr(thing) if isinstance(thing, str | bytes | int | float) else type(thing).__name__
