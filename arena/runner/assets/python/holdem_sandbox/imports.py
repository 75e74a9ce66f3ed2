"""Loading ahead what functions import, and telling the author of each import that cannot work."""

from __future__ import annotations

import ast
import importlib.util
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType, ModuleType

from . import tracebacks
from .native import NATIVE_PACKAGES
from .paths import BOT, KIT_COPY, PACKAGES, is_authors

# What the standard library imports only when one of its common functions is first called.
_STANDARD_HELPERS = (
    *("_strptime", "copy", "encodings.ascii", "encodings.cp1252", "encodings.cp437", "encodings.latin_1"),
    *("encodings.utf_16", "encodings.utf_8_sig", "heapq", "inspect", "locale", "unicodedata", "warnings"),
)
# Parsing is slow, and a file without this has no import in a function.
_INNER_IMPORT = re.compile(rb"(?m)(?:^[ \t]|[:;])[ \t]*(?:import|from)[ \t]")

_UNSANDBOXED = "outside a league, --unsandboxed plays the bot in your own Python"


def prepare() -> None:
    """Imports the helpers, and then lets the author's modules have their names, as in a new Python."""
    for name in _STANDARD_HELPERS:
        __import__(name)
    own = {path.stem for path in Path(BOT).glob("*.py")} & sys.stdlib_module_names
    for name in own:
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if spec and spec.has_location:
            del sys.modules[name]


class Watcher:
    """While it is entered, notes which packages the author's code asks for, and where."""

    def __init__(self) -> None:
        self._places: dict[str, str] = {}

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        frame: FrameType | None = sys._getframe(1)
        while frame and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        if frame and path is None and is_authors(frame.f_code.co_filename):
            self._places.setdefault(name, tracebacks.place(frame.f_code.co_filename, frame.f_lineno))

    def preload(self) -> list[str]:
        """Runs the imports in functions, so that no decision pays for them. Returns the warnings."""
        failures = [*_run_inner_imports()]
        missing = {name: problem for name in [*self._places] if (problem := self._problem(name))}
        others = (error for error in failures if not any(_is_about(error, name) for name in missing))
        return [*missing.values(), *dict.fromkeys(map(tracebacks.summary, others))]

    def explain(self, error: BaseException) -> str | None:
        """What to do, if the error is that of a package which cannot be imported."""
        names = (name for name in reversed([*self._places]) if _is_about(error, name))
        return next(filter(None, map(self._problem, names)), None)

    def _problem(self, name: str) -> str | None:
        if name in sys.modules:
            return None
        start = f"{self._places[name]}: {name}"
        spec = importlib.util.find_spec(name)
        if name in sys.stdlib_module_names:
            is_missing = spec is None or _fails(name)
            return f"{start} is missing from the sandbox's Python; {_UNSANDBOXED}" if is_missing else None
        if (name in NATIVE_PACKAGES and spec is None) or _has_native_code(name):
            return f"{start} is a native package, which cannot run in the sandbox; {_UNSANDBOXED}"
        if spec is not None:
            return None
        return (
            f"{start} is not among the bot's files; if it is your own module, name the bot's whole folder; "
            "if it is a pure-Python package, list it in requirements.txt and run `arena bot pack`, "
            "and then play the bot.zip that it writes; "
            f"if it is a native package, it cannot run in the sandbox, but {_UNSANDBOXED}"
        )


def _fails(name: str) -> bool:
    try:
        __import__(name)
    except ImportError:
        return True
    return False


def _has_native_code(name: str) -> bool:
    patterns = (f"{name}.*", f"{name}/**/*")
    paths = (path for root in (BOT, PACKAGES) for pattern in patterns for path in Path(root).glob(pattern))
    return any(path.suffix in (".so", ".pyd", ".dylib", ".dll") for path in paths)


def _is_about(error: BaseException, name: str) -> bool:
    """Whether the error came from importing the package `name`."""
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] == name:
        return True
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(module.partition(".")[0] == name for module in modules)


def _run_inner_imports() -> Iterator[BaseException]:
    """Yields the failures in the author's own code."""
    seen: set[str] = set()
    while fresh := {file: module for file, module in _loaded_sources() if file not in seen}:
        seen.update(fresh)
        for file, module in fresh.items():
            source = Path(file).read_bytes()
            for statement in _inner_imports(ast.parse(source)) if _INNER_IMPORT.search(source) else ():
                scope = {"__name__": module.__name__, "__package__": module.__package__}
                try:
                    exec(compile(ast.Module([statement], []), file, "exec"), scope)
                except (Exception, SystemExit) as error:
                    if is_authors(file):
                        yield error


def _loaded_sources() -> Iterator[tuple[str, ModuleType]]:
    """The modules of the author and of their packages."""
    for module in [*sys.modules.values()]:
        file = str(getattr(module, "__dict__", {}).get("__file__"))
        is_source = (
            file.startswith(f"{BOT}/") and file.endswith(".py") and not file.startswith(f"{KIT_COPY}/")
        )
        if is_source and Path(file).is_file():
            yield file, module


def _inner_imports(node: ast.AST, in_function: bool = False) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        if in_function:
            yield node
    elif not isinstance(node, ast.expr):
        in_function |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for child in ast.iter_child_nodes(node):
            yield from _inner_imports(child, in_function)
