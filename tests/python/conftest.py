"""Tests of the installed wheel. `tests/run wheel` builds and installs it first."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def repository():
    return REPOSITORY


@pytest.fixture
def command():
    """Runs the wheel's `arena`, with nothing else on the path: no Rust, and no other Python."""

    def run(*arguments, status=0, program=None, cwd=None):
        scripts = Path(sys.executable).parent
        finished = subprocess.run(
            [program or scripts / "arena", *map(str, arguments)],
            env={**os.environ, "PATH": ""},
            cwd=cwd,
            capture_output=True,
            text=True,
            check=False,
        )
        assert finished.returncode == status, finished.stderr
        return finished

    return run
