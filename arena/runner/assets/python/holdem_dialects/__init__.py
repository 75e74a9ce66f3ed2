"""Plays a Python bot's source unedited, whichever arena it was written for."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from .loading import Handler, Refusal

__all__ = ["Refusal", "load"]

_DEFINES_DECIDE = rb"(?m)^(def +decide *\(|decide *=|from [\w.]+ import .*\bdecide\b)"


def load(entry: Path, ask: Callable[[str], str]) -> Handler:
    """Runs the bot's top-level code. Returns the function that gives the reply to each message, if any."""
    # The text decides, because it depends on the dialect whether the file may run as `__main__`.
    source = entry.read_bytes()
    if not _imports(source, b"holdem") and not (entry.parent / "holdem").is_dir():
        if _imports(source, b"skeleton"):
            from . import pokerbots

            return pokerbots.load(entry)
        if _imports(source, b"pypokerengine") or re.search(rb"def +(declare_action|setup_ai)\b", source):
            from . import pypoker

            return pypoker.load(entry)
        if re.search(_DEFINES_DECIDE, source):
            from . import fullhouse

            return fullhouse.load(entry)
    from . import kit

    return kit.load(entry, ask)


def _imports(source: bytes, package: bytes) -> bool:
    pattern = rb"(?m)^(\xef\xbb\xbf)?[ \t]*(from %b(\.[\w.]+)? import|import %b\b)" % (package, package)
    return package in source and re.search(pattern, source) is not None
