"""`Table`."""

import copy
import pickle
import random

import pytest

from holdem import ALL_IN, CALL, CHECK, FOLD, raise_to
from holdem_arena import InputError, Table


def state_of(table):
    return (repr(table), table.stacks, table.legal_actions(), table.rewards(remove_luck=True))


def test_a_hand_with_a_side_pot():
    table = Table([100, 300, 500], holes=["AsAd", ["Kh", "Kc"], "7c 2d"], board="3h8sJd4c9h", ante=1)
    assert (table.player, table.pot, table.to_call, table.min_raise_to, table.max_raise_to) == (
        2,
        33,
        20,
        40,
        499,
    )
    assert (table.street, table.board, table.bets, table.nets) == ("preflop", [], [10, 20, 0], None)
    for action in (ALL_IN, CALL, CALL):
        table.apply(action)
    assert (table.is_over, table.player, table.legal_actions()) == (True, None, [])
    assert (table.nets, table.stacks, table.rewards()) == ([200, 100, -300], [300, 400, 200], [10, 5, -15])


def test_copies_and_pickles_play_on_alike_and_apart():
    dice = random.Random(1)
    for seed in range(200):
        table = Table(
            [dice.randint(1, 900) for _ in range(dice.randint(2, 9))],
            seed=seed,
            big_blind_ante=dice.choice([0, 20]),
            betting=dice.choice(["no-limit", "pot-limit", "fixed-limit"]),
            raise_cap=3,
            bet_sizes=["min", 1 / 3, 2],
        )
        while not table.is_over:
            table.resample(seed)
            before, action = state_of(table), dice.choice(table.legal_actions())
            copies = [table.copy(), copy.copy(table), copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
            for other in copies:
                other.apply(action)
            child = table.child(action)
            assert state_of(table) == before and all(state_of(other) == state_of(child) for other in copies)
            table = child
        assert sum(table.nets) == 0 and state_of(pickle.loads(pickle.dumps(table))) == state_of(table)


def test_cards_that_are_not_given_come_from_the_seed():
    tables = [
        Table(seed=seed, holes=[None, "AsKs"], board="Qs Js").child(4).child(1) for seed in [1, *range(200)]
    ]
    assert tables[0].board == tables[2].board
    assert all(table.holes[1] == ("As", "Ks") and table.board[:2] == ["Qs", "Js"] for table in tables)
    assert len({card for table in tables for card in table.holes[0]}) == 48
    assert len({str(Table().holes) for _ in range(5)}) > 1


def test_a_player_knows_only_their_own_cards():
    table = (
        Table(holes=["2c2d", "KdAs"], board="2h Qh 7c 3d", seed=1)
        .child(raise_to(60))
        .child(CALL)
        .child(CHECK)
    )
    assert table.information_set() == "1|AsKd|Qh7c2h|2r60 1c/1x"
    assert table.view().hole == ("Kd", "As") and table.view().pot == 120
    other = table.copy()
    other.resample(1)
    assert other.holes[0] != table.holes[0] and other.information_set() == table.information_set()
    assert (other.observation() == table.observation()).all()
    assert (other.observation(0) != table.observation(0)).any()


def test_luck_is_taken_out_of_an_all_in():
    table = Table(holes=["AsAd", "KsKd"], board="Kh 2c 7d 9h 3s", seed=1).child(ALL_IN).child(CALL)
    aces, kings = table.rewards(remove_luck=True)
    # Aces win 82% of 200 big blinds. The board is sampled 200 times, for a standard error of 5.
    assert table.rewards() == [-100, 100] and aces == -kings == pytest.approx(65, abs=16)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Table([100]), "from 2 to 10 players"),
        (lambda: Table([100] * 11), "from 2 to 10 players"),
        (lambda: Table([100, -1]), "chips are whole numbers"),
        (lambda: Table([100, 10**16]), "the limit is 10\\^15"),
        (lambda: Table(small_blind=0.5), "chips are whole numbers"),
        (lambda: Table(holes=["AsKs", "AsQs"]), "a card is given twice"),
        (lambda: Table(holes=["AsKs"]), "for each of the 2 players"),
        (lambda: Table(board="2c3c4c5c6c7c"), "at most 5 cards"),
        (lambda: Table(board="Xx"), "Xx"),
        (lambda: Table(seed=-1), "seed is a whole number"),
        (lambda: Table(seed="friday"), "32 hexadecimal digits"),
        (lambda: Table(bet_sizes=[1, 0.5]), "from the smallest to the largest"),
        (lambda: Table().apply(raise_to(21)), "is not legal"),
        (lambda: Table().apply(5), "from 0 to 4"),
        (lambda: Table().child(1).apply(0), r"action 0 is not legal; legal: \[1, 2, 3, 4\]"),
        (lambda: Table().apply(-1), "from 0 to 4"),
        (lambda: Table().apply("fold"), "is no action"),
        (lambda: Table().child(FOLD).apply(CALL), "the betting is over"),
        (lambda: Table().observation(2), "from 0 to 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
