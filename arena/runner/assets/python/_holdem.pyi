"""The arena's calls, which are built into the sandbox's Python by `assets/interpreter/main.wat`."""

from collections.abc import Iterable
from typing import Protocol

class _Card(Protocol):
    @property
    def mask(self) -> int: ...

def receive() -> str:
    """Waits for the next message."""

def reply(line: str, /) -> None: ...
def ask(query: str, /) -> str: ...
def eval7_evaluate(cards: Iterable[_Card], /) -> int: ...
