"""The driver's folder: the plan and the finished shards, which outlive the driver."""

import fcntl
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from . import arena
from .errors import BadInput
from .progress import note

# All their folders must fit on the command line of `arena merge`.
MAX_SHARDS = 10_000
_LOCK = "arena-cluster.lock"
# With hidden files, what `arena` ignores in a folder that must be empty. A test keeps the two alike.
_SYSTEM_NAMES = {
    "__macosx",
    "icon\r",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    "lost+found",
}


class Store:
    """Everything appears in it by a rename, so a driver may be killed at any moment."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.plan = folder / "plan"
        self.scratch = folder / "scratch"
        self._division = folder / "division.json"

    def make_plan(self, program: str, arguments: Sequence[str]) -> None:
        """Fixes the seed, the event and the bots, or checks that they are those of an earlier start."""
        draft = self.scratch / "plan"
        output, notes = arena.run(program, ["run", "--plan", "--json", f"--out={draft}", *arguments])
        for warning in arena.marked("warning", notes):
            note(f"warning: {warning}")
        if not self.plan.exists():
            draft.rename(self.plan)
            return
        new, old = _read(draft / "run.json"), self.manifest()
        if json.loads(output)["seed_drawn"]:
            new["seed"] = old["seed"]
        if changed := [field for field in new if new[field] != old.get(field)]:
            raise BadInput(
                f"{self.folder} holds shards of a run that differs in {', '.join(changed)};"
                " repeat the first command, choose another --out, or remove that folder"
            )

    def manifest(self) -> dict[str, Any]:
        return _read(self.plan / "run.json")

    def divide(self, asked: int | None, default: int) -> tuple[str, int]:
        """A name for this run on the cluster, and the number of shards. A restart keeps both."""
        games = self.manifest()["games_planned"]
        if not self._division.exists():
            division = {"name": f"arena-{uuid.uuid4().hex}", "shards": min(asked or default, games)}
            _write(self.scratch / "division", [json.dumps(division).encode()])
            (self.scratch / "division").rename(self._division)
        kept = _read(self._division)
        if asked is not None and min(asked, games) != kept["shards"]:
            raise BadInput(f"{self.folder} was begun with {kept['shards']} shards; leave out --shards")
        return kept["name"], kept["shards"]

    def shard(self, index: int) -> Path:
        return self.folder / str(index)

    def games_in(self, index: int) -> int:
        return int(_read(self.shard(index) / "run.json")["games_played"])

    def keep(self, index: int, files: Iterable[tuple[str, Iterable[bytes]]]) -> None:
        """Takes in a shard a piece at a time, and keeps it only if all of it comes."""
        draft = self.scratch / "shard"
        shutil.rmtree(draft, ignore_errors=True)
        for name, pieces in files:
            _write(draft / name, pieces)
        draft.rename(self.shard(index))

    def merge(self, program: str, count: int, flags: Sequence[str]) -> tuple[str, str]:
        # Workers send no modules back, and a merge needs them in one shard only.
        shutil.copytree(self.plan / "bots", self.shard(1) / "bots", dirs_exist_ok=True)
        shards = [str(self.shard(index)) for index in range(1, count + 1)]
        try:
            return arena.run(program, ["merge", *flags, "--", *shards])
        except BadInput as error:
            raise BadInput(f"{error}; the same command plays any shard whose folder you remove") from error


@contextmanager
def claim(out: Path) -> Iterator[Store]:
    """Locks the folder beside `out`, and removes it once the block has succeeded."""
    if os.path.lexists(out) and not (out.is_dir() and all(map(_is_hidden, out.iterdir()))):
        raise BadInput(
            f"{out} already exists, and a run never overwrites anything; choose a new or empty folder"
        )
    store = Store(Path(f"{out.resolve()}.shards"))
    try:
        store.folder.mkdir(parents=True, exist_ok=True)
        if any(store.folder.iterdir()) and not (store.folder / _LOCK).exists():
            raise BadInput(f"{store.folder} is needed for the shards; move it, or choose another --out")
        lock = (store.folder / _LOCK).open("a")
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise BadInput(f"{store.folder} cannot be written: {error.strerror}; choose another --out") from error
    with lock:
        # Some network file systems have no locks, and that should not rule them out.
        with suppress(OSError):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BadInput(f"{store.folder} is in use by another driver") from None
        shutil.rmtree(store.scratch, ignore_errors=True)
        is_done = False
        try:
            yield store
            is_done = True
        finally:
            # Without a shard there is nothing to lose, and the plan would block a corrected event.
            has_shards = any(entry.name.isdigit() for entry in store.folder.iterdir())
            shutil.rmtree(store.scratch if has_shards and not is_done else store.folder, ignore_errors=True)


def _is_hidden(path: Path) -> bool:
    return path.name.startswith(".") or path.name.lower() in _SYSTEM_NAMES


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError) as error:
        raise BadInput(f"{path} is missing or damaged; remove {path.parent}, and start again") from error


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
