"""Runs a command in a pseudo-terminal. Stdin is typed into it, and what it shows goes to stdout.

Usage: terminal.py COMMAND... The end of stdin closes the terminal. The exit status is the command's.
"""

import os
import pty
import select
import sys

KEYS, SCREEN = 0, 1


def relay(terminal: int) -> None:
    while True:
        for source in select.select([terminal, KEYS], [], [])[0]:
            try:
                data = os.read(source, 4096)
            except OSError:  # How Linux says that the command has ended.
                return
            if not data:
                return
            os.write(terminal if source == KEYS else SCREEN, data)


def main() -> int:
    child, terminal = pty.fork()
    if child == 0:
        os.execv(sys.argv[1], sys.argv[1:])
    relay(terminal)
    os.close(terminal)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    sys.exit(main())
