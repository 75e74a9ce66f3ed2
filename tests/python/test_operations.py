"""`run`, `compare`, `exploit`, `replay`, `verify` and `equity`, against their commands."""

import dataclasses
import json
import os
import pickle
from pathlib import Path

import pytest

import holdem_arena as arena

CASH = {"bots": ["textbook", "call", "random"], "format": "cash", "games": 10, "seed": 1}


def assert_has_fields(result, document):
    if isinstance(document, list):
        assert len(result) == len(document)
        for item, wanted in zip(result, document, strict=True):
            assert_has_fields(item, wanted)
    elif dataclasses.is_dataclass(result):
        for name, wanted in document.items():
            assert_has_fields(getattr(result, name), wanted)
    else:
        assert result == document and (not isinstance(document, dict) or not document)


def assert_is_view_of(result, command, *arguments, status=0):
    document = json.loads(command(*arguments, "--json", status=status).stdout)
    assert result.to_dict() == document
    assert_has_fields(result, document)
    assert "<table" in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)) == result


def test_each_result_has_the_fields_of_its_command(command, repository):
    event = repository / "tournaments/duplicate-cash.toml"
    for play, arguments in [
        (lambda: arena.run(event, seed=1, games=10, out="out"), ["run", event, "--games=10"]),
        (lambda: arena.compare("textbook", "call", seed=1, out="out"), ["compare", "textbook", "call"]),
        (
            lambda: arena.compare("fold", "call", "random", hands=2e3, stack=20, seed=1, out="out"),
            ["compare", "fold", "call", "random", "--hands=2000", "--stack=20"],
        ),
        (
            lambda: arena.exploit("fold", hands=400, deals=20, twins=8, seed=1, out="out"),
            ["exploit", "fold", "--hands=400", "--deals=20", "--twins=8"],
        ),
    ]:
        result = play()
        os.rename("out", f"python-{len(os.listdir())}")
        assert_is_view_of(result, command, *arguments, "--seed=1", "--out=out")
        os.rename("out", f"command-{len(os.listdir())}")

    run = arena.run(**CASH, out="run")
    assert arena.read_run("run") == run
    assert_is_view_of(arena.replay(run, "g2t1h3"), command, "replay", "run", "g2t1h3")
    swapped = arena.replay("run", "g2t1h3", swap={"call": "all-in"})
    assert_is_view_of(swapped, command, "replay", "run", "g2t1h3", "--swap=call=all-in")
    assert repr(swapped) == command("replay", "run", "g2t1h3", "--swap=call=all-in").stdout.strip("\n")
    equity = arena.equity(["Ah", "Kd"], "QQ+", board="7h 8h 2c")
    assert_is_view_of(equity, command, "equity", "AhKd", "QQ+", "--board=7h8h2c")

    Path("run/hands.csv").write_text(Path("run/hands.csv").read_text().replace(",10,20,", ",10,30,", 1))
    findings = arena.verify(run, rerun=True)
    assert findings.failures[0].field == "big_blind"
    assert_is_view_of(findings, command, "verify", "run", "--rerun", status=1)


def test_an_error_has_its_commands_message(command):
    for call, arguments in [
        (lambda: arena.compare("sharc", "call"), ["compare", "sharc", "call"]),
        (lambda: arena.run("none.toml"), ["run", "none.toml"]),
        (lambda: arena.replay("none", "g1t1h1"), ["replay", "none", "g1t1h1"]),
        (lambda: arena.verify("none"), ["verify", "none"]),
        (lambda: arena.equity("AhAh"), ["equity", "AhAh"]),
    ]:
        with pytest.raises(arena.InputError) as raised:
            call()
        assert f"error: {raised.value}\n" == command(*arguments, status=2).stderr
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.run(**CASH, stak=5), "^an event has no key `stak`.*stack"),
        (lambda: arena.run(**CASH, seats=10), "^`seats` must be"),
        (lambda: arena.run(**CASH, limits={"fuel": None}), "value that an event cannot"),
        (lambda: arena.run(**CASH, payouts=[object()]), "is not a number"),
        (lambda: arena.run(**CASH, out="x", save=False), "leave one of them out"),
        (lambda: arena.run("event.toml", format="cash"), "`format` cannot be set as well"),
        (lambda: arena.run(games=-1), "`games` must be a whole number"),
        (lambda: arena.run(entrants=["call", {"command": ["bot"]}]), "--allow-commands"),
        (lambda: arena.compare("call"), "from 2 to 20 bots"),
        (lambda: arena.compare("call", "fold", hands=1.5), "`hands` must be a whole number"),
        (lambda: arena.compare("call", "fold", betting="limitless"), "`betting` must be"),
        (lambda: arena.compare("call", "fold", require="best"), "`require` must be"),
        (lambda: arena.replay(arena.run(**CASH, save=False), "g1t1h1"), "save=False"),
        (lambda: arena.equity(), "at least one hand"),
        (lambda: arena.equity("AhKd", opponents=0), "`opponents` must be"),
    ],
)
def test_bad_input_is_refused_by_name_and_writes_nothing(call, cause):
    with pytest.raises(arena.InputError, match=cause):
        call()
    assert os.listdir() == []


def test_settings_are_an_event_files_keys():
    Path("event.toml").write_text(
        """
        payouts = [70, 30]
        levels = [{ small_blind = 50, big_blind = 100, ante = 5 }]
        entrants = [{ bot = "call", copies = 2 }, { bot = "random", name = "Zoë \\"Z\\"" }]
        """,
        encoding="utf-8",
    )
    from_keys = arena.run(
        payouts=(70, 30),
        levels=[{"small_blind": 50, "big_blind": 100, "ante": 5}],
        entrants=[{"bot": "call", "copies": 2}, {"bot": "random", "name": 'Zoë "Z"'}],
        bots=["textbook"],
        games=20,
        seed=1,
        save=False,
    )
    assert os.listdir() == ["event.toml"]
    assert from_keys.standings == arena.run("event.toml", bots="textbook", games=20, seed=1).standings
    assert len(from_keys.standings) == 4 and os.listdir("results") == ["event-1"]


def test_a_warning_points_at_the_call():
    with pytest.warns(arena.ArenaWarning, match="`payouts` has no effect") as warnings:
        arena.run(**CASH, payouts=[1])
    assert warnings[0].filename == __file__


def test_a_requirement_is_reported():
    met = [
        arena.compare(*bots, require="better", seed=1, save=False)
        for bots in (("call", "fold"), ("fold", "call"))
    ]
    assert [result.requirement_met for result in met] == [True, False]


def test_a_result_finds_its_folder_from_another_directory():
    run = arena.run(**CASH)
    os.chdir("results")
    assert arena.verify(run).hands == run.hands == 1_000


def test_arguments_may_be_written_loosely(monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, os.path.abspath("home"))
    table = arena.compare("call", "fold", "random", field=None, hands=400, no_log=1, out="~/runs")
    assert os.listdir() == ["home"] and arena.read_run("~/runs/1-call-vs-2-fold").hands == 400
    assert arena.equity(["AhKd", "QsQc"], board=None) == arena.equity(["Ah", "Kd"], "QsQc")
    assert "Undecided between call and fold" in repr(table.pairs[0])
    assert not [name for name in dataclasses.asdict(table.pairs[0]) if name.startswith("_")]


def test_each_pair_of_a_cross_table_states_its_own_confidence():
    table = arena.compare("call", "fold", "random", hands=2_000, save=False)
    assert "98.33% interval" in repr(table.pairs[0])


def test_a_name_stays_text_in_a_notebook():
    run = arena.run(entrants=[{"bot": "call", "name": "<img src=x>"}, "fold"], seed="<b>")
    for result in (run, run.standings, arena.replay(run, "g1t1h1")):
        html = result._repr_html_()
        assert "&lt;img src=x&gt;" in html and "<img" not in html and "<b>" not in html
