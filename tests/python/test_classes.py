"""Classes of the kit, which play in the process."""

import csv
import functools
import importlib
import logging
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import holdem_arena as arena
from holdem import CALL, FOLD, Bot, raise_to


class Dice(Bot):
    def __init__(self, fold_rate=0.3):
        self.fold_rate = fold_rate

    def act(self, view):
        print("pot", view.pot)
        return FOLD if random.random() < self.fold_rate else view.raise_or_call(random.randrange(200))


def cash(*bots, **options):
    return arena.run(bots=bots, **{"format": "cash", "games": 4, "hands_per_game": 25, "seed": 1} | options)


def faults_of(run):
    return [(row["kind"], row["detail"]) for row in csv.DictReader(Path(run.folder, "faults.csv").open())]


def test_a_class_plays_and_logs_as_its_source_does_in_the_sandbox(command, monkeypatch):
    command("bot", "new", "MyBot", "--lang", "python")
    monkeypatch.syspath_prepend(".")
    in_process = cash(importlib.import_module("MyBot.bot").MyBot, "textbook", "random")
    sandboxed = cash(Path("MyBot"), "textbook", "random")
    log = next(Path(sandboxed.folder, "logs").iterdir()).name
    for name in ("hands.csv", "standings.csv", f"logs/{log}"):
        assert Path(in_process.folder, name).read_text() == Path(sandboxed.folder, name).read_text()


def test_threads_change_nothing_and_the_callers_state_is_kept(capsys):
    state, streams = random.getstate(), (sys.stdout, sys.stderr)
    alone = cash(Dice, Dice, "call", save=False)
    with ThreadPoolExecutor() as threads:
        together = list(threads.map(lambda jobs: cash(Dice, Dice, "call", jobs=jobs, save=False), [1, 3, 4]))
    assert together == [alone] * 3
    assert (random.getstate(), (sys.stdout, sys.stderr)) == (state, streams)
    assert capsys.readouterr() == ("", "")


def test_bots_get_different_names():
    def call():
        return Dice()

    run = cash(Dice, functools.partial(Dice, 0.9), lambda: Dice(0), call, "call", save=False)
    assert sorted(row.player for row in run.standings) == ["Dice", "Dice-2", "bot", "call", "call-2"]


def test_parameters_arrive_as_they_were_given():
    seen = []

    class Reader(Dice):
        def game_start(self, game):
            seen.append(dict(game.params))

    params = {"a": 0.25, "b": "x & y=1?z=2 é", "c": [1, "&"], "d": True, "e": "true", "f": "1", "g": "loose"}
    cash(arena.with_params(arena.with_params(Reader, a=1, h={"k": 2}), **params), "call", games=1)
    assert seen[-1] == params | {"h": {"k": 2}}


@pytest.mark.parametrize(
    ("act", "detail"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (sys.exit, "raised SystemExit"),
        (lambda: "call", "raised TypeError: act must return an Action"),
        (lambda: cash(Dice, "call"), "raised holdem_arena.InputError: a bot that plays in"),
    ],
)
def test_an_exception_is_a_fault_and_a_warning(act, detail):
    class Broken(Bot):
        def act(self, view):
            return act()

    with pytest.warns(arena.ArenaWarning, match="(?s)Broken raised an exception.*Traceback") as warnings:
        run = cash(Broken, "call")
    assert run.complete and len(warnings) == 1
    assert faults_of(run)[0][0] == "crash" and faults_of(run)[0][1].startswith(detail[:38])
    assert "Traceback" in next(Path(run.folder, "logs").iterdir()).read_text()


def test_an_illegal_action_is_a_fault():
    class Tiny(Bot):
        def act(self, view):
            return raise_to(1)

    assert {kind for kind, _ in faults_of(cash(Tiny, "call"))} == {"illegal"}


def test_a_logger_that_a_bot_made_still_reaches_the_screen(capsys):
    logger = logging.Logger("own")  # noqa: LOG001

    class Logs(Dice):
        def act(self, view):
            if not logger.handlers:
                logger.addHandler(logging.StreamHandler())
            logger.error("from the bot")
            return CALL

    env = arena.GymEnv(Logs)
    env.reset(seed=1)
    env.step(1)
    logger.error("from the program")
    assert logger.handlers and capsys.readouterr().err == "from the program\n"


def test_an_edit_to_a_class_without_a_file_is_noticed():
    def from_a_cell(total):
        names = {"Bot": Bot, "__name__": "cell"}
        exec(f"class Cell(Bot):\n def act(self, view): return view.raise_or_call({total})", names)  # noqa: S102
        return names["Cell"]

    run = cash(from_a_cell(50), "call")
    checks = [arena.verify(run, rerun=True, bots=[from_a_cell(total)]) for total in (50, 60)]
    assert [(check.failed, check.not_rerun) for check in checks] == [(0, 0), (0, 1)]


def test_what_cannot_play_is_refused():
    with pytest.raises(TypeError, match="give bots as a list"):
        arena.run(bots={"call": Dice, "fold": Dice})
    with pytest.raises(TypeError, match="pass the class Dice"):
        arena.compare(Dice(), "call")
    with pytest.raises(arena.InputError, match="Bot cannot start a game: raised TypeError"):
        arena.compare(Bot, "call")
    with pytest.raises(arena.InputError, match="Bot cannot start a game: raised TypeError"):
        cash(Bot, "call")


def test_a_class_is_rerun_only_if_it_is_given_and_unchanged(command):
    run = cash(Dice, "call")
    assert (
        arena.verify(run, rerun=True).not_rerun,
        arena.verify(run, rerun=True, bots=[Dice]).not_rerun,
    ) == (1, 0)
    assert arena.verify(run, rerun=True, bots=[Dice]).failed == 0
    assert arena.verify(run, rerun=True, bots=[functools.partial(Dice, 0.9)]).not_rerun == 1
    assert arena.replay(run, "g2t1h5", bots=[Dice]).matches_log
    command("verify", run.folder, "--rerun")

    class Caller(Bot):
        def act(self, view):
            return CALL

    assert "r" not in arena.replay(run, "g2t1h5", swap={"Dice": Caller}).actions
