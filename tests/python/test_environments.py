"""The PettingZoo and Gymnasium environments."""

import copy

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, NormalizeObservation, RecordEpisodeStatistics
from pettingzoo.test import api_test, seed_test

import holdem_arena as arena
from holdem import CALL, Bot

GAMES = [(2, "no-limit"), (3, "pot-limit"), (6, "fixed-limit"), (9, "no-limit")]


def play(tables, steps, seed=1, choose=None):
    """Each step's results. By default the actions are random and legal."""
    dice = np.random.default_rng(seed)
    _, info = tables.reset(seed=seed)
    for _ in range(steps):
        mask = info["action_mask"]
        step = tables.step(choose(mask) if choose else (dice.random(mask.shape) * mask).argmax(1))
        info = step[-1]
        yield step


def always_call(mask):
    return np.ones(len(mask), int)


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(("seats", "betting"), GAMES)
def test_pettingzoos_own_tests_pass(seats, betting):
    api_test(arena.env(seats, betting=betting), num_cycles=200)
    seed_test(lambda: arena.env(seats, betting=betting, remove_luck=True), num_cycles=50)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize(("seats", "betting"), GAMES)
def test_gymnasiums_checker_passes(seats, betting):
    check_env(arena.GymEnv(["textbook", "random"], seats=seats, betting=betting))


def test_the_button_moves_and_stacks_stay_with_their_agents():
    env = arena.env(3, stack_bb=[10, 20, 30])
    env.reset(seed=1)
    openers = {}
    for _ in range(3):
        openers[env.agent_selection] = env.table.stacks[2]
        env.step(0)
        env.step(0)
        assert sorted(env.rewards.values()) == [-0.5, 0, 0.5] and all(env.terminations.values())
        env.reset()
    assert openers == {"player_0": 200, "player_1": 400, "player_2": 600}


@pytest.mark.parametrize("opponents", [["fold"], ["textbook", "rock", "adaptive"]])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_every_hand_is_an_episode_with_the_result_that_a_run_gives(opponents, mode):
    run = arena.run(bots=["call", *opponents], format="cash", stack=2_000, games=6, hands_per_game=20, seed=5)
    seats = arena.seats(run).to_polars().filter(player="call")
    episodes = [[], []]
    tables = arena.VectorEnv(2, opponents, hands_per_game=20, autoreset_mode=mode)
    for _, rewards, is_over, _, _ in play(tables, 600, seed=5, choose=always_call):
        assert not rewards[~is_over].any()
        for table in np.flatnonzero(is_over):
            episodes[table].append(rewards[table])
    for table, rewards in enumerate(episodes):
        assert rewards[:60] == seats.filter(seats["game"] % 2 != table)["net_bb"].to_list()


def test_self_play_shows_what_a_table_shows():
    run = arena.run(bots=["call"] * 3, format="cash", stack=2_000, games=1, seed=5)
    tables, dice = arena.VectorEnv(1, seats=3, bet_sizes=["min", 0.75]), np.random.default_rng(1)
    observations, info = tables.reset(seed=5)
    for deal_seed in arena.hands(run).to_polars()["deal_seed"]:
        table, seat_of = arena.Table([2_000] * 3, seed=deal_seed, bet_sizes=["min", 0.75]), {}
        while not table.is_over:
            assert (observations[0] == table.observation()).all()
            assert (info["action_mask"][0] == table.action_mask()).all()
            player, action = table.player, dice.integers(4)
            assert seat_of.setdefault(player, info["seat"][0]) == info["seat"][0]
            table.apply(action, nearest=True)
            observations, rewards, is_over, _, info = tables.step([action])
        assert (
            is_over[0] and rewards[0] == table.rewards()[player] and info["rewards"].sum() == pytest.approx(0)
        )
        assert all(info["rewards"][0, seat] == table.rewards()[player] for player, seat in seat_of.items())
        assert (observations[0] == table.observation(player)).all()
        observations, _, _, _, info = tables.step([0])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_gymnasiums_vector_wrappers_work(mode):
    tables = arena.VectorEnv(4, "random", autoreset_mode=mode)
    wrapped = NormalizeObservation(tables) if mode is AutoresetMode.NEXT_STEP else tables
    wrapped = DictInfoToList(RecordEpisodeStatistics(wrapped))
    assert tables.reset()[0] in tables.observation_space
    wrapped.reset(seed=1)
    episodes = 0
    for _ in range(50):
        _, rewards, is_over, _, infos = wrapped.step(wrapped.action_space.sample())
        for table in np.flatnonzero(is_over):
            episodes += 1
            assert infos[table]["episode"]["r"] == rewards[table]
            assert mode is AutoresetMode.NEXT_STEP or infos[table]["final_obs"].any()
    assert episodes > 20


def test_threads_change_nothing():
    def history(jobs):
        steps = play(arena.VectorEnv(7, ["equity", "rock"], hands_per_game=5, jobs=jobs), 40)
        return [(observations.tobytes(), rewards.tobytes()) for observations, rewards, *_ in steps]

    assert history(1) == history(3) == history(20)


def test_opponents_take_a_seat_in_turn():
    tables = arena.VectorEnv(3, ["fold", "all-in", "fold"], seats=2, hands_per_game=1_000)
    rewards = np.array([step[1] for step in play(tables, 40, choose=always_call)])
    assert list(np.abs(rewards).max(0) == 100) == [False, True, False]


def test_removing_luck_keeps_the_mean_and_cuts_the_noise():
    def rewards(remove_luck):
        tables = arena.VectorEnv(500, "call", remove_luck=remove_luck, autoreset_mode="SAME_STEP")
        return np.concatenate([rewards[is_over] for _, rewards, is_over, _, _ in play(tables, 100)])

    raw, adjusted = rewards(False), rewards(True)
    luck = raw - adjusted
    assert len(raw) > 10_000 and abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))
    assert adjusted.var() < 0.5 * raw.var()


def test_an_opponents_faults_are_not_hidden():
    class Flaky(Bot):
        def act(self, view):
            return CALL if view.street == "preflop" else 1 / 0

    tables = arena.VectorEnv(2, Flaky)
    with pytest.warns(arena.ArenaWarning) as warnings:
        list(play(tables, 10, choose=always_call))
    assert "Flaky had a fault (crash: raised ZeroDivisionError" in str(warnings[0].message)
    assert len(warnings) == 2 and tables.opponent_faults > 2


@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_a_signal_that_arrives_in_an_opponent_is_no_fault(stop):
    class Interrupted(Bot):
        def act(self, view):
            raise stop

    tables = arena.VectorEnv(2, Interrupted)
    with pytest.raises(stop):
        list(play(tables, 5, choose=always_call))
    with pytest.raises(arena.InputError, match="call reset first"):
        tables.step([1, 1])


def test_a_step_whose_result_was_lost_needs_a_reset():
    tables = arena.VectorEnv(2)
    tables.reset(seed=1)
    real = tables._tables

    class InterruptedOnReturn:
        def step(self, *arguments):
            real.step(*arguments)
            raise KeyboardInterrupt

    tables._tables = InterruptedOnReturn()
    with pytest.raises(KeyboardInterrupt):
        tables.step([2, 2])
    tables._tables = real
    with pytest.raises(arena.InputError, match="call reset first"):
        tables.step([0, 0])


def test_a_single_table_follows_gymnasiums_habits():
    env = arena.GymEnv("call", render_mode=None, remove_luck=1)
    _, info = env.reset(seed=1)
    assert env.action_masks()[env.action_space.sample(info["action_mask"])] is np.True_
    assert env.opponent_faults == 0
    with pytest.raises(TypeError, match="pass a function that makes one"):
        copy.deepcopy(env)
    with pytest.raises(TypeError, match="no keyword `stack`.*stack_bb"):
        arena.GymEnv("call", stack=50)


def test_a_refused_step_changes_nothing():
    tables, other = arena.VectorEnv(2), arena.VectorEnv(2)
    tables.reset(seed=1)
    other.reset(seed=1)
    for actions, cause in [
        ([1, 5], "no action 5"),
        ([1], "1 actions for 2"),
        ([1, -1], "no action -1"),
        ([1.0, 1], "whole"),
    ]:
        with pytest.raises(arena.InputError, match=cause):
            tables.step(actions)
    assert (tables.step(np.array([2, 1], np.uint8))[0] == other.step([2, 1])[0]).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.VectorEnv(0), "`num_envs` must be"),
        (lambda: arena.VectorEnv(1, seats=10), "`seats` must be"),
        (lambda: arena.VectorEnv(1, "sharc"), "unknown bot"),
        (lambda: arena.VectorEnv(1, stack_bb=1), "more than the big blind"),
        (lambda: arena.VectorEnv(1, stack_bb=[10, 20, 30]), "each of the 2 seats"),
        (lambda: arena.VectorEnv(1, bet_sizes=["half"]), "is not a bet size"),
        (lambda: arena.VectorEnv(1, bet_sizes="all-in"), "must be a list"),
        (lambda: arena.VectorEnv(1, ["call"] * 10), "set `seats`"),
        (lambda: arena.VectorEnv(1_000, "rock", seats=6), "at most 4096 opponents"),
        (lambda: arena.env(betting="fixed-limit", raise_cap=-1), "`raise_cap` must be"),
        (lambda: arena.env(1), "`seats` must be"),
        (lambda: arena.env(betting="limitless"), "`betting` must be"),
        (lambda: arena.GymEnv([]), "needs an opponent"),
    ],
)
def test_bad_settings_are_refused_by_name(call, cause):
    with pytest.raises(arena.InputError, match=cause):
        call()
