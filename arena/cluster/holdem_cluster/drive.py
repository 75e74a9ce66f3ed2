"""A whole run: planning it, having it played, and merging it."""

import argparse
import os
import sys

from . import arena, cluster, store
from .dispatch import Dispatcher
from .progress import note
from .worker import Plan

_SHARDS_PER_THREAD = 8
# Leaves work for the workers that join later.
_MIN_DEFAULT_SHARDS = 32


def run(arguments: argparse.Namespace) -> None:
    program, version = arguments.arena, arena.version(arguments.arena)
    worker_program = arguments.worker_arena or program
    with store.claim(arguments.out) as kept:
        kept.make_plan(program, _plan_arguments(arguments))
        with cluster.connect(arguments.scheduler, arguments.workers, kept.scratch) as client:
            cluster.check(client, worker_program, version)
            threads = sum(client.nthreads().values())
            default = min(max(_SHARDS_PER_THREAD * threads, _MIN_DEFAULT_SHARDS), store.MAX_SHARDS)
            name, count = kept.divide(arguments.shards, default)
            flags = [f"--jobs={arguments.jobs}", *_flags(arguments, "allow-commands")]
            plan = Plan(kept.plan, worker_program, version, flags)
            games, seed = plan.manifest["games_planned"], plan.manifest["seed"]
            note(f"Games {games:,}, shards {count:,}, worker threads {threads:,}, seed {seed}")
            Dispatcher(client, kept, name, count, arguments.retries).play(plan)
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
