"""The arena's calls, which are built into the sandbox's Python by `assets/interpreter/*.wat`."""

from collections.abc import Iterable
from typing import Any, Protocol

class _Card(Protocol):
    @property
    def mask(self) -> int: ...

def receive() -> str:
    """Waits for the next message."""

def reply(line: str, /) -> None: ...
def ask(query: str, /) -> str: ...
def eval7_evaluate(cards: Iterable[_Card], /) -> int: ...
def scan(line: str, template: bytes, parts: tuple[Any, ...], /) -> tuple[Any, ...] | None:
    """The values in a line from the arena, or None if it is long or does not start like `template`.

    There `#` is a whole number, a flag or null, `%` a float, `$` a string, `@` cards or null, and `~` moves.
    `<` and `>` enclose a row that repeats, whose first value is its number. `parts` has the class of a row,
    `DECK`, `STREETS`, `Move`, `Action`, "raise", `FOLD`, `CHECK` and `CALL`, and is not checked.

    Bots keep the kit that they were made with, so none of this may change.
    """
