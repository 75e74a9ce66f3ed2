"""Reading a message no further than the bot needs, since JSON is most of a simple decision's cost."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_decode = json.JSONDecoder().raw_decode


def scan(line: str, template: bytes, parts: tuple[Any, ...], /) -> tuple[Any, ...] | None:
    """The values of a line that starts like `template`, if there is compiled code to read them."""
    return None


if sys.platform == "wasi":
    import _holdem

    # A league may have an older arena than the one that wrote this kit.
    scan = getattr(_holdem, "scan", scan)


def type_of(line: str) -> object:
    """The message's type, which the arena writes first."""
    return line[9 : line.index('"', 9)] if line.startswith('{"type":"') else json.loads(line).get("type")


class Message:
    """A line from the arena. Fields that have not been set are parsed when one is first asked for."""

    _fields: Mapping[str, Any] = {}

    def __init__(self, line: str) -> None:
        self._line = line

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._line.strip()})"

    @property
    def fuel_left(self) -> int | None:
        """What your fuel bank held when this was sent, or None if you have no bank."""
        try:
            fuel: int = self._get("fuel_left")
        except KeyError:
            return None
        return fuel

    def _get(self, name: str) -> Any:
        if not self._fields and name not in ("players", "actions"):
            self._fields = _fields_before_players(self._line)
        if name not in self._fields:
            self._fields = json.loads(self._line)
        return self._fields[name]


def _fields_before_players(line: str) -> dict[str, Any]:
    """The list of players is the greater part of a message, and many decisions never look at it."""
    try:
        fields: dict[str, Any] = _decode(line[: line.index(',"players":')] + "}")[0]
    except ValueError:
        return {}
    return fields


class Field(Generic[T]):
    """An attribute of a `Message` that is read on first use, and is then an ordinary attribute."""

    def __init__(self, convert: Callable[[Any], T] | None = None, source: str = "") -> None:
        self._convert = convert
        self._source = source

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        self._source = self._source or name

    def __get__(self, message: Message | None, owner: type) -> T:
        if message is None:
            return self  # type: ignore[return-value]
        raw = message._get(self._source)
        value: T = raw if self._convert is None else self._convert(raw)
        setattr(message, self._name, value)
        return value
