"""The exceptions, which have the command line's messages. A bot's faults are data, and raise none."""

from __future__ import annotations

import operator


class ArenaError(Exception):
    """Something could not be done."""


class InputError(ArenaError, ValueError):
    """An argument or a file is wrong. The command line exits with 2."""


class HostError(ArenaError, RuntimeError):
    """The machine failed, as with a full disk. The command line exits with 3."""


class ArenaWarning(UserWarning):
    """Something that is allowed, but may not be what was meant."""


# Tracebacks then show the names that users import.
for _class in (ArenaError, InputError, HostError, ArenaWarning):
    _class.__module__ = "holdem_arena"


def count(name: str, number: float, least: int, most: int) -> int:
    """A whole number in a range. It may be written as 1e6."""
    try:
        whole = int(number) if isinstance(number, float) and number.is_integer() else operator.index(number)  # type: ignore[arg-type]
    except TypeError:
        whole = least - 1
    if not least <= whole <= most:
        raise InputError(f"`{name}` must be a whole number from {least:,} to {most:,}, not {number!r}")
    return whole


def optional_count(name: str, number: float | None, least: int, most: int) -> int | None:
    return None if number is None else count(name, number, least, most)
