"""Checking arguments on entry, so that a message can name the keyword."""

from __future__ import annotations

import operator
import os

from ._errors import InputError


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


def path_of(path: str | os.PathLike[str]) -> str:
    """With `~` as a shell would take it."""
    return os.path.expanduser(path)
