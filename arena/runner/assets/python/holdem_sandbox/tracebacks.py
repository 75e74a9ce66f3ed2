"""Tracebacks that show the author's own files and lines."""

from __future__ import annotations

import linecache
import tokenize  # noqa: F401  # linecache would import it when fuel is short.
import traceback
from collections.abc import Iterable
from types import FrameType

from .paths import BOT, KIT_COPY, RUNTIME, is_authors, shown

# Formatting a long traceback could spend the fuel that is left, and hide the exception.
_MOST_FRAMES = 30
_HIDDEN = (f"{RUNTIME}/", f"{KIT_COPY}/", "<frozen importlib")

Steps = Iterable[tuple[FrameType, int]]


def of_exception(error: BaseException) -> str:
    """As Python prints it, without the kit's frames or the marks under each line, which are slow to place."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    texts = (
        _format(traceback.walk_tb(link.__traceback__)) + "".join(traceback.format_exception_only(link))
        for link in reversed(chain)
    )
    return "\nThat led to another exception:\n\n".join(texts).replace(f'File "{BOT}/', 'File "')


def of_stack(innermost: FrameType) -> str:
    return _format(reversed(list(traceback.walk_stack(innermost))))


def summary(error: BaseException) -> str:
    """One line: the place in the author's code, and the exception."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{place(error.filename, error.lineno)}: {type(error).__name__}: {error.msg}"
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    steps = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__))
    places = [place(file, line) for file, line in steps if is_authors(file)]
    return ": ".join([*places[-1:], text])


def place(file: str, line: int) -> str:
    return f"{shown(file)}, line {line}"


def _format(steps: Steps) -> str:
    visible = [
        (frame.f_code, line) for frame, line in steps if not frame.f_code.co_filename.startswith(_HIDDEN)
    ]
    text = "Traceback (most recent call last):\n" if visible else ""
    for code, line in visible[-_MOST_FRAMES:]:
        text += f'  File "{shown(code.co_filename)}", line {line}, in {code.co_name}\n'
        if source := linecache.getline(code.co_filename, line or 0).strip():
            text += f"    {source}\n"
    return text
