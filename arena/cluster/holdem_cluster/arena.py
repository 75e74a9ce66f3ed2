"""Running the `arena` program, on the driver or on a worker."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress

from .errors import BadInput, Failure

# Stops the program when its stdin closes, so that a killed parent leaves nothing playing.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_TICK_SECONDS = 0.5


def run(program: str, arguments: Sequence[str], tick: Callable[[], None] = lambda: None) -> tuple[str, str]:
    """Returns its stdout and stderr. `tick` is called while it runs, and may raise to stop it."""
    if shutil.which(program) is None:
        raise BadInput(f"there is no program {program}; install the arena, or give its path")
    command = ["/bin/sh", "-c", _TETHER, "arena", program, *arguments]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr,
    ):
        # In a session of its own, so that the tether's signal reaches nothing else.
        child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=stdout, stderr=stderr, start_new_session=True
        )
        assert child.stdin
        try:
            while child.poll() is None:
                tick()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_TICK_SECONDS)
        finally:
            child.stdin.close()
            child.wait()
        stdout.seek(0)
        stderr.seek(0)
        output, notes = stdout.read(), stderr.read()
    if child.returncode == 0:
        return output, notes
    errors, last_words = marked("error", notes), notes.strip().splitlines()[-1:]
    ending = ": ".join([f"{program} ended with status {child.returncode}", *last_words])
    cause = errors[-1] if errors else ending
    raise BadInput(cause) if child.returncode == BadInput.status else Failure(cause)


def marked(mark: str, notes: str) -> list[str]:
    """What follows `mark`, on the lines that start with it."""
    return [line.removeprefix(f"{mark}: ") for line in notes.splitlines() if line.startswith(f"{mark}: ")]


def version(program: str) -> str:
    try:
        return run(program, ["--version"])[0].strip()
    except BadInput:
        raise
    except Failure as error:
        raise BadInput(f"{error}; install an arena that runs on that machine") from error


def check_version(program: str, wanted: str) -> None:
    if (found := version(program)) != wanted:
        raise BadInput(
            f"{program} is {found}, and the driver has {wanted}; install the same on every machine"
        )
