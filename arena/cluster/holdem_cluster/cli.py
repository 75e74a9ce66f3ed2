"""The `arena-cluster` command."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from pathlib import Path

from . import __version__, arena, cluster, store
from .dispatch import Dispatcher
from .errors import Failure
from .progress import note
from .worker import Plan

_INTERRUPTED = 130
# All their folders must fit on the command line of `arena merge`.
_MAX_SHARDS = 10_000
_SHARDS_PER_THREAD = 8
# Leaves work for the workers that join later.
_MIN_DEFAULT_SHARDS = 32
_GO_ON = "Finished shards are kept, and the same command goes on."


def main() -> int:
    arguments = _parse()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(arguments)
    except KeyboardInterrupt:
        note(f"Stopped. {_GO_ON}")
        return _INTERRUPTED
    except (Failure, OSError, CancelledError) as error:
        note(f"error: {error}")
        status = error.status if isinstance(error, Failure) else Failure.status
        if status == Failure.status:
            note(_GO_ON)
        return status
    return 0


def _run(arguments: argparse.Namespace) -> None:
    program, version = arguments.arena, arena.version(arguments.arena)
    worker_program = arguments.worker_arena or program
    with store.claim(arguments.out) as kept:
        kept.make_plan(program, _plan_arguments(arguments))
        with cluster.connect(arguments.scheduler, arguments.workers, kept.scratch) as client:
            cluster.check(client, worker_program, version)
            threads = sum(client.nthreads().values())
            default = min(max(_SHARDS_PER_THREAD * threads, _MIN_DEFAULT_SHARDS), _MAX_SHARDS)
            run, count = kept.divide(arguments.shards, default)
            flags = [f"--jobs={arguments.jobs}", *_flags(arguments, "allow-commands")]
            plan = Plan(kept.plan, worker_program, version, flags)
            games, seed = plan.manifest["games_planned"], plan.manifest["seed"]
            note(f"Games {games:,}, shards {count:,}, worker threads {threads:,}, seed {seed}")
            Dispatcher(client, kept, run, count, arguments.retries).play(plan)
        note("Merging.")
        report, notes = kept.merge(program, count, [f"--out={arguments.out}", *_flags(arguments, "json")])
    for line in notes.splitlines():
        note(line)
    try:
        print(report, end="", flush=True)
    except BrokenPipeError:
        # A reader who has gone away is no error, but Python would flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _plan_arguments(arguments: argparse.Namespace) -> list[str]:
    values = {"seed": arguments.seed, "games": arguments.games}
    words = [f"--{name}={value}" for name, value in values.items() if value is not None]
    event = [] if arguments.event is None else ["--", arguments.event]
    return [*words, *_flags(arguments, "no-log", "allow-commands"), *event]


def _flags(arguments: argparse.Namespace, *names: str) -> list[str]:
    return [f"--{name}" for name in names if getattr(arguments, name.replace("-", "_"))]


def _number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}")
        return int(text)

    return number


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena-cluster",
        description="Play an event on a Dask cluster, into the very folder that `arena run` would leave.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("event", nargs="?", metavar="EVENT", help="an event file (default: the built-in tournament)")
    add("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder for the results")
    add("--seed", metavar="S", help="decides every card (default: the event's, or a random one)")
    add("--games", metavar="N", help="how many games to play (default: the event's)")
    add("--no-log", action="store_true", help="leave out hands.csv")
    add("--allow-commands", action="store_true", help="let command bots run, without a sandbox")
    add("--json", action="store_true", help="print one JSON document instead of text")
    add("--version", action="version", version=f"%(prog)s {__version__}")

    group = parser.add_argument_group("the cluster")
    add, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    either("--scheduler", metavar="ADDRESS", help="as in tcp://head:8786 (default: start a local cluster)")
    either("--workers", type=_number(1, 1024), metavar="N", help="of the local cluster (default: one a core)")
    add(
        "--shards",
        type=_number(1, _MAX_SHARDS),
        metavar="N",
        help="how many (default: 8 a thread, at least 32)",
    )
    add("--jobs", type=_number(1, 1024), default=1, metavar="N", help="games at once in a shard (default: 1)")
    add("--retries", type=_number(0, 1000), default=3, metavar="N", help="of a failed shard (default: 3)")
    add("--arena", default="arena", metavar="PATH", help="the arena program (default: arena)")
    add("--worker-arena", metavar="PATH", help="the program on the workers (default: as --arena)")
    return parser.parse_args()
