"""The wheel's `arena` command."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import holdem_arena as arena


def files_of(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def test_a_newcomer_gets_from_a_new_bot_to_a_verdict(command):
    command("bot", "new", "mine", "--lang", "python")
    assert (
        json.loads(command("compare", "./mine", "fold", "--seed=1", "--json").stdout)["verdict"] == "a_better"
    )


def test_the_command_the_package_and_the_cargo_build_write_the_same_bytes(command):
    Path("event.toml").write_text(
        'games = 12\nentrants = [{ bot = "shark" }, { bot = "rock" }, { bot = "equity" }, { bot = "random" }]'
    )
    command("run", "event.toml", "--seed=7", "--out=cargo", program=os.environ["TEST_ARENA"])
    command("run", "event.toml", "--seed=7", "--out=wheel")
    arena.run("event.toml", seed=7, out="package")
    assert "hands.csv" in files_of("cargo")
    assert files_of("cargo") == files_of("wheel") == files_of("package")


def test_the_compiler_imports_nothing_from_the_working_folder(command, repository, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(Path("cache").resolve()))
    for name in ("holdem_arena", "_native", "importlib", "os"):
        Path(f"{name}.py").write_text("open('imported', 'w')")
    shutil.copy(repository / "bots/rock/rock.wasm", "copy.wasm")
    command("compare", "copy.wasm", "call", "--hands=200")
    assert list(Path("cache").rglob("*")) and not Path("imported").exists()


def test_a_module_that_the_compiler_refuses_is_bad_input(command):
    Path("bad.wasm").write_bytes(b"\0asm\1\0\0\0\x7f")
    assert "bad.wasm" in command("compare", "bad.wasm", "call", status=2).stderr


def test_suggested_commands_start_as_this_one_did(command):
    assert f"{Path(sys.executable).parent / 'arena'} standings " in command("run", "--games=1").stdout
    as_module = command("-m", "holdem_arena", "run", "--games=1", program=sys.executable)
    assert f"{sys.executable} -m holdem_arena standings " in as_module.stdout
    assert command("--version").stdout.split() == ["arena", arena.__version__]
    assert "Usage: arena" in command("nonsense", status=2).stderr


def test_ctrl_c_leaves_a_run_that_resumes():
    playing = subprocess.Popen(
        [Path(sys.executable).parent / "arena", "run", "--games=1000000", "--out=run"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    )
    while not Path("run/hands.csv").exists():
        assert playing.poll() is None
        time.sleep(0.05)
    playing.send_signal(signal.SIGINT)
    assert "--resume" in playing.communicate()[1]
    assert playing.returncode == 130


def test_the_package_needs_no_other_until_an_environment_is_made(command):
    script = """
import sys
for name in ("numpy", "gymnasium", "pettingzoo", "typing_extensions"):
    sys.modules[name] = None
from holdem_arena import *
import holdem_arena
print(compare("textbook", "call", seed=1, save=False).verdict, Table(seed=1).child(0).nets)
for needs_numpy in (Table().observation, lambda: holdem_arena.VectorEnv):
    try:
        needs_numpy()
    except ImportError as error:
        print(error)
"""
    lines = command("-c", script, program=sys.executable).stdout.splitlines()
    assert lines[0] == "a_better [10, -10]" and "numpy" in lines[1]
    assert lines[2] == 'VectorEnv needs gymnasium; run: pip install "holdem-arena[train]"'
