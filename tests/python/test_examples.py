"""The examples, and the code in the manual."""

import re
import sys

import pytest

import holdem_arena as arena


def test_tuning_finds_a_bot_that_is_better_on_a_fresh_seed(command, repository):
    script = repository / "arena/python/examples/tune_optuna.py"
    output = command(script, "--trials=6", "--hands=1000", program=sys.executable).stdout
    assert "On a fresh seed, against the defaults: a_better" in output


def test_exploring_prints_its_tables(command, repository):
    output = command(repository / "arena/python/examples/explore_polars.py", program=sys.executable).stdout
    assert re.search(r"BTN +┆", output) and re.search(r"call +┆ \d+ +┆ 0.0 ", output)
    assert "This matches the log." in output


@pytest.mark.parametrize("page", ["guide/python.md", "guide/training.md"])
def test_the_code_in_the_manual_runs(page, repository):
    blocks = re.findall(r"```python\n(.*?)```", (repository / "docs" / page).read_text(), re.DOTALL)
    assert len(blocks) > 1
    exec("\n".join(blocks), {"__name__": "manual"})  # noqa: S102


def test_the_manual_has_each_part_of_the_observation(repository):
    page = (repository / "docs/reference/observation.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    assert {
        name: slice(int(start), int(start) + int(size)) for name, start, size in rows
    } == arena.OBSERVATION_PARTS
