"""`python -m holdem_arena` is the `arena` command, for when pip's scripts are not on the path."""

import sys

from ._command import run_command, short_name

sys.exit(run_command([short_name(sys.executable), "-m", "holdem_arena"]))
