"""Plays a Python bot's source unedited, whichever arena it was written for."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from . import kit
from .loading import Handler, Refusal

__all__ = ["Refusal", "load"]


def load(entry: Path, ask: Callable[[str], str]) -> Handler:
    """Runs the bot's top-level code. Returns the function that gives the reply to each message, if any."""
    return kit.load(entry, ask)
