"""Nothing can be loaded during play, so what functions import is loaded while the bot is built."""

from __future__ import annotations

import ast
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from .files import FOLDER, KIT

# What the standard library imports only when one of its common functions is first called.
_STANDARD_HELPERS = (
    "_strptime",
    "copy",
    "encodings.ascii",
    "encodings.cp1252",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.utf_16",
    "encodings.utf_8_sig",
    "heapq",
    "inspect",
    "locale",
    "unicodedata",
    "warnings",
    "weakref",
)


def load_deferred() -> None:
    """Runs the import statements in functions. One that fails in the author's code stops the build."""
    for name in _STANDARD_HELPERS:
        __import__(name)
    seen: set[Path] = set()
    while fresh := {path: module for path, module in loaded_sources() if path not in seen}:
        seen.update(fresh)
        for path, module in fresh.items():
            for statement, is_optional in _deferred(ast.parse(path.read_bytes()), False, False):
                may_fail = is_optional or not path.is_relative_to(FOLDER)
                with contextlib.suppress(Exception) if may_fail else contextlib.nullcontext():
                    scope = {"__name__": module.__name__, "__package__": module.__package__}
                    exec(compile(ast.Module([statement], []), path, "exec"), scope)


def loaded_sources() -> Iterator[tuple[Path, ModuleType]]:
    """The modules of the author and of installed packages."""
    for name, module in list(sys.modules.items()):
        path = Path(getattr(module, "__file__", None) or "")
        is_standard = name.partition(".")[0] in sys.stdlib_module_names and not path.is_relative_to(FOLDER)
        if path.suffix == ".py" and not is_standard and not path.is_relative_to(KIT) and path.exists():
            yield path, module


def seal() -> None:
    """Makes any later import of a new module say what to do."""
    sys.meta_path[:] = [finder for finder in sys.meta_path if "PathFinder" not in repr(finder)]
    sys.meta_path.append(_NotLoaded())


def _deferred(node: ast.AST, in_function: bool, in_try: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """Each import in a function, and whether its failure may be expected."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        if in_function:
            yield node, in_try
    elif not isinstance(node, ast.expr):
        in_function |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        in_try |= isinstance(node, ast.Try) and any(map(_names_import_error, node.handlers))
        for child in ast.iter_child_nodes(node):
            yield from _deferred(child, in_function, in_try)


def _names_import_error(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught


class _NotLoaded:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        raise ModuleNotFoundError(
            f"{name!r} was not built into the bot; import it at the top of bot.py", name=name
        )
