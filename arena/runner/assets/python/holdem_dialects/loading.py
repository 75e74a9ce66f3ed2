"""What every dialect needs to run a bot's top-level code."""

from __future__ import annotations

import sys
import types
from collections.abc import Callable
from pathlib import Path

Handler = Callable[[str], str | None]
"""Takes a line of the arena's protocol, and returns the reply if it needs one."""


class Refusal(Exception):
    """The bot cannot play here. The message is for its author, and needs no traceback."""


def run_as(name: str, entry: Path, *, is_package: bool = False) -> types.ModuleType:
    """Runs the file as the module `name`. As a package, it has the other files in its folder as modules."""
    sys.argv = [entry.name]
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(entry)
    if is_package:
        module.__path__ = [str(entry.parent)]
    exec(compile(entry.read_bytes(), entry, "exec", dont_inherit=True), vars(module))
    return module


def supply(package: str) -> None:
    """Makes our version of another arena's package importable, unless the bot has the original."""
    from importlib.util import find_spec

    if find_spec(package) is None:
        sys.path.append(str(Path(__file__).with_name("supplied")))
