"""Tracebacks that show the author's own files and lines."""

from __future__ import annotations

import linecache
import sys
import traceback
from pathlib import Path

from .files import FOLDER, KIT
from .imports import loaded_sources

# Formatting a long traceback could spend the fuel that is left, and hide the exception.
_MOST_FRAMES = 30

_COMMAND_BOT = "Enter the bot as a command bot, which may use any package: README.md says how."


def keep_sources() -> None:
    """An entry without a time of change is never looked for on disk again."""
    for path, _ in loaded_sources():
        if path.is_relative_to(FOLDER):
            linecache.cache[str(path)] = (0, None, linecache.getlines(str(path)), str(path))


def traceback_of(error: BaseException) -> str:
    """As Python prints it, less the kit's frames and the marks under each line, which are slow to place."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    text = "\nThat led to another exception:\n\n".join(map(_one_traceback, reversed(chain)))
    return text.replace(f'File "{FOLDER}/', 'File "')


def build_report(error: BaseException) -> str:
    if package := _native_package(error):
        own_frames = [frame for frame in _frames(error) if Path(frame[0]).is_relative_to(FOLDER)]
        place = _frames_text(own_frames).replace(f'File "{FOLDER}/', 'File "')
        return (
            f"{place}{package} is a native package, and the sandbox runs only pure Python.\n{_COMMAND_BOT}\n"
        )
    report = traceback_of(error)
    if isinstance(error, ModuleNotFoundError):
        if (error.name or "").partition(".")[0] in sys.stdlib_module_names:
            return f"{report}The sandbox's Python lacks this part of the standard library.\n{_COMMAND_BOT}\n"
        return (
            f"{report}If it is a pure-Python package, list it in requirements.txt.\n"
            f"A native package, such as NumPy, cannot run in the sandbox. {_COMMAND_BOT}\n"
        )
    return report


def _one_traceback(error: BaseException) -> str:
    frames = _frames(error)[-_MOST_FRAMES:]
    heading = "Traceback (most recent call last):\n" if frames else ""
    return heading + _frames_text(frames) + "".join(traceback.format_exception_only(error))


def _frames(error: BaseException) -> list[tuple[str, int, str]]:
    hidden = (f"{KIT}/", "<frozen importlib")
    steps = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    return [
        (code.co_filename, line, code.co_name)
        for code, line in steps
        if not code.co_filename.startswith(hidden)
    ]


def _frames_text(frames: list[tuple[str, int, str]]) -> str:
    text = ""
    for file, line, function in frames:
        text += f'  File "{file}", line {line}, in {function}\n'
        if source := linecache.getline(file, line).strip():
            text += f"    {source}\n"
    return text


def _native_package(error: BaseException) -> str | None:
    """The installed package with machine code in it whose import failed, if that is what happened."""
    for file, _, function in _frames(error):
        path = Path(file)
        if function == "<module>" and not path.is_relative_to(FOLDER) and len(path.parts) > 3:
            package = Path(*path.parts[:3])
            if any(inner.suffix in (".so", ".pyd") for inner in package.rglob("*")):
                return package.name
    return None
