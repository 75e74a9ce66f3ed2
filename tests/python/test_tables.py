"""A run's hands, seats and decisions as Arrow data."""

import io
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import holdem_arena as arena


@pytest.fixture
def run():
    entrants = [
        {"bot": "random", "name": "007"},
        {"bot": "textbook", "name": 'a,"b"'},
        {"bot": "call", "name": "NA"},
    ]
    return arena.run(entrants=entrants, format="cash", games=90, seed=1)


def test_the_tables_are_the_exports_with_types(run, command):
    for table, text in [
        (arena.hands(run), Path(run.folder, "hands.csv").read_text()),
        (arena.seats(run), command("export", run.folder, "--format=seats").stdout),
        (arena.decisions(run.folder), command("export", run.folder, "--format=decisions").stdout),
    ]:
        frame = table.to_polars()
        expected = pl.read_csv(io.StringIO(text), infer_schema_length=None).with_columns(
            pl.col(pl.String).fill_null("")
        )
        flags = [name for name, kind in frame.schema.items() if kind == pl.Boolean]
        assert flags
        assert_frame_equal(frame, expected.cast(dict.fromkeys(flags, pl.Boolean)))
        assert (len(table), table.columns) == (len(frame), frame.columns) and len(frame) >= 9_000
        assert table.to_pandas().shape == frame.shape


def test_decisions_add_up_to_the_hands(run):
    decisions = pl.DataFrame(arena.decisions(run))
    assert set(decisions["player"]) == {"007", 'a,"b"', "NA"}
    for row in arena.hands(run).to_polars().head(300).iter_rows(named=True):
        table = arena.Table([1_000] * 3, seed=row["deal_seed"])
        for decision in decisions.filter(hand_id=row["hand_id"]).iter_rows(named=True):
            assert decision["player"] == row["players"].split("|")[table.player]
            assert (decision["street"], decision["pot"], decision["to_call"]) == (
                table.street,
                table.pot,
                table.to_call,
            )
            assert (decision["hole_cards"], decision["board"]) == (
                "".join(table.holes[table.player]),
                "".join(table.board),
            )
            if decision["action"] in ("bet", "raise"):
                raised_by = decision["amount"] - max(table.bets)
                assert decision["pot_share"] == raised_by / (table.pot + table.to_call)
                table.apply(("raise", decision["amount"]))
            else:
                assert (decision["amount"] or 0) == (table.to_call if decision["action"] == "call" else 0)
                table.apply((decision["action"], None))
        assert (table.actions, "|".join(map(str, table.stacks))) == (row["actions"], row["stacks_after"])


def test_equity_is_a_number_between_0_and_1(run):
    equity = arena.decisions(run).to_polars()["equity"]
    assert (equity.dtype, equity.null_count(), equity.min(), equity.max()) == (pl.Float64, 0, 0, 1)


def test_one_players_decisions_hold_no_card_that_they_never_saw(run, command):
    text = command("export", run.folder, "--format=decisions", "--as=NA").stdout
    seen = pl.read_csv(io.StringIO(text)).join(arena.seats(run).to_polars(), on=["hand_id", "player"])
    may_see = (seen["player"] == "NA") | seen["shown"]
    assert not may_see.all()
    assert (seen["hole_cards"].is_not_null() == may_see).all() and (
        seen["made_hand"].is_not_null() == may_see
    ).all()


def test_a_missing_or_damaged_log_is_refused(run):
    with pytest.raises(arena.InputError, match="has no hand log"):
        arena.seats(arena.run(games=1, no_log=True))
    log = Path(run.folder, "hands.csv")
    log.write_text(log.read_text().replace("g90t1h7,", "g90t1h8,"))
    with pytest.raises(arena.InputError, match="g90t1h7"):
        arena.hands(run)
