"""The `arena-cluster` command."""

import argparse
import signal
from collections.abc import Callable
from concurrent.futures import CancelledError
from pathlib import Path

from . import __version__
from .errors import Failure
from .progress import note
from .store import MAX_SHARDS

_INTERRUPTED = 130
_GO_ON = "Finished shards are kept, and the same command goes on."


def main() -> int:
    arguments = _parse()
    # Python leaves SIGINT ignored in a script's background job, where `arena` still heeds it.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        # Importing Dask takes long enough to be interrupted.
        from . import drive

        drive.run(arguments)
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
        type=_number(1, MAX_SHARDS),
        metavar="N",
        help="how many (default: 8 a thread, at least 32)",
    )
    add("--jobs", type=_number(1, 1024), default=1, metavar="N", help="games at once in a shard (default: 1)")
    add("--retries", type=_number(0, 1000), default=3, metavar="N", help="of a failed shard (default: 3)")
    add("--arena", default="arena", metavar="PATH", help="the arena program (default: arena)")
    add("--worker-arena", metavar="PATH", help="the program on the workers (default: as --arena)")
    return parser.parse_args()
