"""All that runs on a worker: taking in the plan, playing a shard, and handing it out in pieces."""

import asyncio
import json
import shutil
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

from distributed import Worker, WorkerPlugin, get_worker

from . import arena
from .errors import BadInput, Failure

PIECE_BYTES = 4 << 20
_JOURNAL_ENTRY_BYTES = 96


@dataclass(frozen=True)
class Played:
    """A finished shard, on a worker's disk."""

    worker: str
    folder: str
    files: list[str]
    warnings: list[str]


@dataclass(frozen=True)
class Failed:
    worker: str
    error: Failure


class Plan(WorkerPlugin):
    """The event and its bots. Dask hands a plugin to every worker, also to one that joins later."""

    def __init__(self, folder: Path, program: str, version: str, flags: list[str]) -> None:
        self.manifest = json.loads((folder / "run.json").read_bytes())
        self.modules = {path.name: path.read_bytes() for path in (folder / "bots").iterdir()}
        self.program, self.version, self.flags = program, version, flags
        self.is_withdrawn = False
        self.setup_error: OSError | None = None

    def setup(self, worker: Worker) -> None:
        self.folder = Path(worker.local_directory, f"arena-{uuid.uuid4().hex}").resolve()
        try:
            self.folder.mkdir(mode=0o700)
            (self.folder / "bots").mkdir()
            while self.modules:
                name, module = self.modules.popitem()
                (self.folder / "bots" / name).write_bytes(module)
        except OSError as error:
            # Raised here it would stop the run. Raised by each shard, it sends them to other workers.
            self.setup_error = error

    def teardown(self, worker: Worker) -> None:
        self.is_withdrawn = True
        shutil.rmtree(self.folder, ignore_errors=True)


def play(run: str, index: int, count: int) -> Played | Failed:
    """Plays one shard, and reports its games so far under the topic `run`."""
    worker = get_worker()
    try:
        return _play(worker, run, index, count)
    except (Failure, OSError) as error:
        return Failed(worker.address, error if isinstance(error, Failure) else Failure(str(error)))


def _play(worker: Worker, run: str, index: int, count: int) -> Played:
    plan = worker.plugins.get(run)
    if not isinstance(plan, Plan):
        raise Failure("the event has not reached it")
    if plan.setup_error:
        raise Failure(f"it could not store the event: {plan.setup_error}")
    arena.check_version(plan.program, plan.version)
    for entrant in plan.manifest["entrants"]:
        if entrant["kind"] == "command" and not Path(entrant["folder"]).is_dir():
            raise BadInput(f"command bots are not sent; copy {entrant['folder']} there for {entrant['name']}")
    folder = Path(tempfile.mkdtemp(prefix=f"shard-{index}-", dir=plan.folder))

    def report() -> None:
        if plan.is_withdrawn:
            raise Failure("the driver has stopped")
        journal = folder / "journal.bin"
        games = journal.stat().st_size // _JOURNAL_ENTRY_BYTES if journal.exists() else 0
        worker.log_event(run, [index, games])

    try:
        # Resuming, unlike starting, refuses an arena whose bots or rules would play differently.
        (folder / "run.json").write_text(json.dumps({**plan.manifest, "shard": f"{index}/{count}"}))
        (folder / "bots").symlink_to(plan.folder / "bots")
        _, notes = arena.run(plan.program, ["run", "--resume", f"--out={folder}", *plan.flags], report)
        (folder / "bots").unlink()
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    files = [str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()]
    return Played(worker.address, str(folder), files, arena.marked("warning", notes))


async def read_piece(folder: str, name: str, offset: int) -> bytes:
    """Runs beside the worker's tasks, so that a shard can leave while the next is played."""

    def read() -> bytes:
        with Path(folder, name).open("rb") as file:
            file.seek(offset)
            return file.read(PIECE_BYTES)

    return await asyncio.to_thread(read)


async def discard(folder: str) -> None:
    await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
