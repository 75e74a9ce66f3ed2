"""Bots written with this arena's own kit."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from .loading import Handler, Refusal, run_as


def load(entry: Path, ask: Callable[[str], str]) -> Handler:
    from holdem import _bot, _command

    # With this set, `run` only registers the bot, in every version of the kit.
    _command.IN_SANDBOX = True
    run_as("__main__", entry)
    if not _command.registered:
        raise Refusal(
            f"{entry.name} never calls run; end it with run(MyBot). It is not a bot for Fullhouse, "
            "MIT Pokerbots or PyPokerEngine either."
        )
    return _bot.Session(_command.registered[-1], ask).handle
