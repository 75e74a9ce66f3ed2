"""The sandbox has no files, so those under `data/` are kept in memory, where `open` finds them."""

from __future__ import annotations

import builtins
import errno
import io
import os
from pathlib import Path
from typing import IO, Any, TypeVar

T = TypeVar("T")

KIT = Path(__file__).parents[1]
FOLDER = KIT.parent

_kept: dict[str, bytes] = {}
_stats: dict[str, os.stat_result] = {}


def keep_data() -> None:
    for path in FOLDER.glob("data/**"):
        _stats[str(path)] = path.stat()
        if path.is_file():
            _kept[str(path)] = path.read_bytes()
    os.stat = _stat  # type: ignore[assignment]
    builtins.open = io.open = _open  # type: ignore[assignment]


def _open(
    file: str | os.PathLike[str],
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    **_options: object,
) -> IO[Any]:
    if set(mode) - set("rbt"):
        raise PermissionError(errno.EROFS, "A sandboxed bot cannot write files", os.fspath(file))
    stream = io.BytesIO(_entry(_kept, file))
    return stream if "b" in mode else io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)


def _stat(file: str | os.PathLike[str], **_options: object) -> os.stat_result:
    """What `exists`, `is_file` and their like rest on."""
    return _entry(_stats, file)


def _entry(table: dict[str, T], file: str | os.PathLike[str]) -> T:
    path = os.path.normpath(os.path.join(FOLDER, os.fsdecode(file)))
    if path not in table:
        name = path.removeprefix(f"{FOLDER}/")
        raise FileNotFoundError(errno.ENOENT, "During play, there are only the files under data/", name)
    return table[path]
