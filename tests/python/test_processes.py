"""Ctrl-C, progress and `fork`, each in a Python of its own."""

import signal
import subprocess
import sys

import pytest

import holdem_arena as arena

# A shell's background job starts with Ctrl-C ignored.
START = """
import os, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
import holdem_arena as arena
from holdem import CALL, Bot
"""


def interrupted(script, *cues):
    """What the script prints. It gets a Ctrl-C as soon as it has shown each cue."""
    python = subprocess.Popen(
        [sys.executable, "-u", "-c", START + script],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    )
    shown = b""
    for cue in cues:
        while cue.encode() not in shown:
            more = python.stdout.read(1)
            assert more, shown.decode()
            shown += more
        python.send_signal(signal.SIGINT)
    return (shown + python.communicate()[0]).decode()


def test_ctrl_c_stops_a_run_and_keeps_its_games():
    script = "arena.run(bots=['call', 'random'], format='cash', games=10**9, out='run', progress=True)"
    shown = interrupted(script, " of 1,000,000,000 games, ")
    assert "They are in run" in shown and shown.rstrip().endswith("KeyboardInterrupt")
    assert not arena.read_run("run").complete


def test_ctrl_c_stops_a_comparison():
    script = "arena.compare('call', 'random', hands=1e11, no_stop=True, save=False, progress=True)"
    assert interrupted(script, " bb/100 (").rstrip().endswith("KeyboardInterrupt")


@pytest.mark.parametrize("call", ["replay(run, 'g1t1h5000',", "verify(run, rerun=True,"])
def test_ctrl_c_stops_a_replay_and_a_check(call):
    script = f"""
seconds = 0
class Slow(Bot):
    def act(self, view):
        time.sleep(seconds)
        return CALL
run = arena.run(bots=[Slow, 'fold'], format='cash', games=1, hands_per_game=5_000)
seconds = 0.5
arena.{call} bots=[Slow], progress=True)
"""
    assert interrupted(script, " s: ").rstrip().endswith("KeyboardInterrupt")


STUCK = """
class Stuck(Bot):
    def act(self, view):
        try:
            os.write(1, b'stuck')
            while True:
                time.sleep(0.01)
        finally:
            time.sleep({blocked_seconds})

class Sound(Bot):
    def act(self, view):
        return CALL

try:
    arena.compare(Stuck, 'call', save=False, progress=True)
except KeyboardInterrupt:
    import traceback
    traceback.print_exc()
print(arena.compare(Sound, 'call', hands=200, save=False).verdict)
"""


def test_ctrl_c_stops_a_class_that_loops_and_shows_where():
    shown = interrupted(STUCK.format(blocked_seconds=0), "stuck")
    assert "in act" in shown and shown.endswith("undecided\n")


def test_a_class_that_cannot_be_stopped_is_named_and_hangs_nothing():
    # The line that says so is shown only after the arena has tried to stop the bot.
    script = "arena._in_process._GRACE_SECONDS = 0" + STUCK.format(blocked_seconds=10_000)
    assert "Stuck could not be stopped" in interrupted(script, "stuck", "Stopping")


def test_a_forked_child_can_compile_a_bot(command):
    script = """
arena.compare('rock', 'call', hands=200, save=False)
if os.fork() == 0:
    signal.alarm(300)
    print(arena.compare('rock', 'call', hands=200, save=False).hands)
else:
    os.wait()
"""
    assert command("-c", START + script, program=sys.executable).stdout == "200\n"
