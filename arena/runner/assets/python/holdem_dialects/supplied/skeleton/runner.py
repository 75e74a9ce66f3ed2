"""Hands the bot to the arena. Unlike the rest of this package, it also replaces a bot's own copy."""

from types import SimpleNamespace

registered: list[object] = []


def parse_args() -> SimpleNamespace:
    return SimpleNamespace(host=None, port=None)


def run_bot(pokerbot: object, args: object) -> None:
    registered.append(pokerbot)
