"""Handing out shards, bringing them home, and playing lost ones again."""

import asyncio
import re
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from distributed import Client, Future, KilledWorker

from . import worker
from .errors import BadInput, Failure
from .progress import Progress, note
from .store import Store

# One in play and one on its way home. It bounds what waits on the workers' disks.
_SHARDS_PER_THREAD = 2
_POLL_SECONDS = 0.1
# A finished task answers at once, unless its worker has just died.
_RESULT_SECONDS = 60
_WITHDRAWAL_SECONDS = 10
_LEADING_COUNT = re.compile(r"^[\d,]+ \w+ ")


class _Lost(Exception):
    """A shard must be played again. Unlike an `OSError`, it never means the driver's own disk."""


class Dispatcher:
    def __init__(self, client: Client, store: Store, run: str, count: int, retries: int) -> None:
        self._client, self._store, self._run, self._count, self._retries = client, store, run, count, retries
        self._losses: Counter[int] = Counter()
        self._failed_workers: set[str] = set()
        self._warnings: set[str] = set()
        # By shard, the only workers that may play it.
        self._pinned: dict[int, set[str]] = {}

    def play(self, plan: worker.Plan) -> None:
        """Returns when the store has every shard."""
        shards = range(1, self._count + 1)
        kept = {index: self._store.games_in(index) for index in shards if self._store.shard(index).exists()}
        try:
            # This replaces the plan of a driver that was killed, and so stops what that left in play.
            self._client.register_plugin(plan, name=self._run)
            with closing(Progress(plan.manifest["games_planned"], self._count, kept)) as progress:
                self._client.subscribe_topic(self._run, lambda event: progress.playing(*event[1]))
                self._play(deque(index for index in shards if index not in kept), progress)
        finally:
            # A worker that hangs would hold this up until the scheduler gives up on it.
            withdrawal = threading.Thread(target=self._withdraw, daemon=True)
            withdrawal.start()
            withdrawal.join(_WITHDRAWAL_SECONDS)

    def _withdraw(self) -> None:
        # The scheduler may be gone, and that is not the error to report.
        with suppress(Exception):
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._run)

    def _play(self, waiting: deque[int], progress: Progress) -> None:
        futures: dict[int, Future[Any]] = {}
        threads = self._threads()
        while waiting or futures:
            before, threads = threads, self._threads()
            # Dask itself gives a dead worker's unfinished shards to another.
            for gone in before.keys() - threads.keys():
                rest = "others take its shards" if threads else "waiting for another to join"
                note(f"warning: worker {gone} is gone; {rest}")
            # Dask would wait for ever for a worker that has gone, even with `allow_other_workers`.
            for index in [index for index, workers in self._pinned.items() if workers.isdisjoint(threads)]:
                del self._pinned[index]
                futures.pop(index).release()
                waiting.appendleft(index)
            while waiting and len(futures) < _SHARDS_PER_THREAD * max(sum(threads.values()), 1):
                index = waiting.popleft()
                futures[index] = self._submit(index, set(threads))
            finished = [index for index, future in futures.items() if future.done()]
            for index in finished[:1]:
                self._pinned.pop(index, None)
                try:
                    self._collect(index, futures.pop(index))
                    progress.kept(index, self._store.games_in(index))
                except _Lost as loss:
                    self._count_loss(index, loss)
                    progress.playing(index, 0)
                    waiting.appendleft(index)
            if not finished:
                time.sleep(_POLL_SECONDS)

    def _threads(self) -> dict[str, int]:
        if self._client.status != "running":
            raise Failure("the scheduler is gone")
        return dict(self._client.nthreads())

    def _submit(self, index: int, workers: set[str]) -> "Future[Any]":
        # A worker with a full disk fails fast, and would otherwise be the one that is free for each retry.
        sound = workers - self._failed_workers
        if self._losses[index] and sound and sound != workers:
            self._pinned[index] = sound
        place = sorted(self._pinned.get(index, ())) or None
        return self._client.submit(worker.play, self._run, index, self._count, pure=False, workers=place)

    def _collect(self, index: int, future: "Future[Any]") -> None:
        try:
            outcome: worker.Played | worker.Failed = future.result(_RESULT_SECONDS)
        except asyncio.TimeoutError as error:
            raise _Lost("its worker stopped answering") from error
        except KilledWorker as error:
            raise _Lost("its workers died one after another") from error
        finally:
            future.release()
        if isinstance(outcome, worker.Failed):
            self._failed_workers.add(outcome.worker)
            cause = f"worker {outcome.worker}: {outcome.error}"
            raise BadInput(cause) if isinstance(outcome.error, BadInput) else _Lost(cause)
        self._store.keep(index, ((name, self._pieces(outcome, name)) for name in outcome.files))
        for warning in outcome.warnings:
            self._warn_once(index, warning)
        # A shard that could not be fetched goes with the plan, since its worker may not answer.
        with suppress(_Lost):
            self._ask(outcome, worker.discard)

    def _warn_once(self, index: int, warning: str) -> None:
        """Thousands of shards may say the same, each of its own number of games."""
        if (kind := _LEADING_COUNT.sub("", warning)) not in self._warnings:
            self._warnings.add(kind)
            note(f"warning: in shard {index}/{self._count}, and perhaps others: {warning}")

    def _pieces(self, shard: worker.Played, name: str) -> Iterator[bytes]:
        offset = 0
        while offset % worker.PIECE_BYTES == 0 and (
            piece := self._ask(shard, worker.read_piece, name, offset)
        ):
            yield piece
            offset += len(piece)

    def _ask(self, shard: worker.Played, function: Any, *arguments: object) -> Any:
        # Dask would try to reach a dead worker for half a minute.
        if shard.worker not in self._threads():
            raise _Lost(f"worker {shard.worker} is gone")
        try:
            return self._client.run(function, shard.folder, *arguments, workers=[shard.worker])[shard.worker]
        except OSError as error:
            raise _Lost(f"it could not be fetched from worker {shard.worker}: {error}") from error

    def _count_loss(self, index: int, loss: _Lost) -> None:
        self._losses[index] += 1
        if self._losses[index] > self._retries:
            raise Failure(f"shard {index}/{self._count} failed, with no retry left: {loss}")
        note(f"warning: playing shard {index}/{self._count} again: {loss}")
