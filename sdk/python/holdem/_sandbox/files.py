"""The sandbox has no files, so those under `data/` are kept in memory, where `open` finds them."""

from __future__ import annotations

import builtins
import errno
import io
import os
from pathlib import Path
from typing import IO, Any

KIT = Path(__file__).parents[1]
FOLDER = KIT.parent

_kept: dict[str, bytes] = {}


def keep_data() -> None:
    for path in (FOLDER / "data").rglob("*"):
        if path.is_file():
            _kept[str(path)] = path.read_bytes()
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
    path = os.path.normpath(os.path.join(FOLDER, os.fsdecode(file)))
    name = path.removeprefix(f"{FOLDER}/")
    if set(mode) - set("rbt"):
        raise PermissionError(errno.EROFS, "A sandboxed bot cannot write files", name)
    if path not in _kept:
        raise FileNotFoundError(errno.ENOENT, "During play, only files under data/ can be opened", name)
    stream = io.BytesIO(_kept[path])
    return stream if "b" in mode else io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)
