"""Reaching or starting a Dask cluster, and making sure that it can play."""

import importlib
import logging
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, cast

from distributed import Client, LocalCluster

from . import __version__, arena
from .errors import BadInput, Failure
from .progress import note

_LOOPBACK = "127.0.0.1"


@contextmanager
def connect(scheduler: str | None, workers: int | None, scratch: Path) -> Iterator[Client]:
    """A client of `scheduler`, or without one, of so many workers on this machine."""
    # Dask logs a lost connection as pages of tracebacks, and the driver says it in a line.
    logging.disable(logging.ERROR)
    with ExitStack() as stack:
        with _interrupts_held():
            address = scheduler or stack.enter_context(_local_cluster(workers, scratch)).scheduler_address
        try:
            client = stack.enter_context(Client(address))
        except ValueError as error:
            raise BadInput(f"{address} is no address: {error}; write it as tcp://HOST:PORT") from error
        except OSError as error:
            raise Failure(f"no scheduler answers at {address}; start one with `dask scheduler`") from error
        if not client.nthreads():
            note(f"Waiting for a worker to join {address}.")
            client.wait_for_workers(1)
        yield client


def check(client: Client, program: str, version: str) -> None:
    """Refuses a cluster on which some machine lacks this Python, this driver or this arena."""
    workers = _check_python(client)

    # A local function is sent whole, so it also runs where this package is missing.
    def driver_version() -> str:
        try:
            return str(importlib.import_module("holdem_cluster").__version__)
        except ImportError:
            return "none"

    versions = client.run(driver_version, workers=workers, on_error="ignore")
    for machine, found in {"the scheduler": client.run_on_scheduler(driver_version), **versions}.items():
        if found != __version__:
            raise BadInput(f"{machine} needs holdem-cluster {__version__}, and has {found}; install it there")
    for worker, error in client.run(arena.check_version, program, version, on_error="return").items():
        if isinstance(error, BadInput):
            raise BadInput(f"worker {worker}: {error}")


def _check_python(client: Client) -> list[str]:
    """Returns the workers that were checked. It sends no code, which would crash another Python."""
    versions = cast("dict[str, Any]", client.get_versions())

    def python_of(machine: dict[str, Any]) -> str:
        return ".".join(machine["host"]["python"].split(".")[:2])

    wanted = python_of(versions["client"])
    workers = {f"worker {address}": machine for address, machine in versions["workers"].items()}
    for name, machine in {"the scheduler": versions["scheduler"], **workers}.items():
        if (found := python_of(machine)) != wanted:
            raise BadInput(
                f"{name} has Python {found}, and the driver has Python {wanted};"
                " use the same version of Python on every machine"
            )
    return list(versions["workers"])


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C, also for the processes started meanwhile: Dask cannot close half a cluster."""
    # Started any later, it would lift the mask.
    resource_tracker.ensure_running()
    caught: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = {stop: signal.signal(stop, lambda number, _: caught.append(number)) for stop in stops}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
    for number in caught:
        signal.raise_signal(number)


def _local_cluster(workers: int | None, scratch: Path) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host=_LOOPBACK,
        dashboard_address=None,
        # Without a dashboard, Dask still answers health checks at these addresses.
        scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
        worker_dashboard_address=None,
        # The system's temporary folder may be small, or held in memory.
        local_directory=str(scratch),
        # Ctrl-C is then the driver's alone, which closes the workers in good order.
        preload=["import os\nos.setpgrp()\n"],
        silence_logs=logging.CRITICAL,
    )
