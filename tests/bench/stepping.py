"""Decisions a CPU second in heads-up random play with observations, against OpenSpiel's universal_poker."""

import random
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import holdem_arena as arena

LEAST_RATIO = 15
SECONDS = 2.0
TURNS = 5
# No-limit at 100 big blinds. Both sides choose among folding, calling, a pot-sized bet and all-in.
BET_SIZES: list[float | str] = [1, "all-in"]
OPENSPIEL_GAME = (
    "universal_poker(betting=nolimit,numPlayers=2,numRounds=4,blind=20 10,firstPlayer=2 1 1 1,numSuits=4,"
    "numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,stack=2000 2000,bettingAbstraction=fcpa)"
)

# It plays for a moment, and returns the number of decisions.
Stepper = Callable[[], int]


def openspiel(reads_into_numpy: bool) -> Stepper:
    game = pyspiel.load_game(OPENSPIEL_GAME)
    observation = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                decisions += 1
                if reads_into_numpy:
                    observation.set_from(state, state.current_player())
                else:
                    state.information_state_tensor()
            # Every card is as likely as any other.
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
        return decisions

    return play


def vector(num_envs: int) -> Stepper:
    tables, dice = arena.VectorEnv(num_envs, bet_sizes=BET_SIZES), np.random.default_rng(1)
    tables.reset(seed=1)
    is_over = np.zeros(num_envs, bool)

    def play() -> int:
        nonlocal is_over
        # A step that only deals the next hand is no decision.
        decisions = num_envs - np.count_nonzero(is_over)
        mask = tables.action_masks()
        is_over = tables.step((dice.random(mask.shape, np.float32) * mask).argmax(1))[2]
        return int(decisions)

    return play


def single_table() -> int:
    table, decisions = arena.Table(seed=random.getrandbits(64), bet_sizes=BET_SIZES), 0
    while not table.is_over:
        decisions += 1
        table.observation()
        table.apply(random.choice(table.legal_actions()))
    table.rewards()
    return decisions


def pettingzoo() -> Stepper:
    env = arena.env(bet_sizes=BET_SIZES)

    def play() -> int:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            observation, _, is_over, _, _ = env.last()
            decisions += not is_over
            env.step(None if is_over else random.choice(np.flatnonzero(observation["action_mask"])))
        return decisions

    return play


def rate(play: Stepper) -> float:
    started, decisions = time.process_time(), 0
    while (spent := time.process_time() - started) < SECONDS:
        decisions += sum(play() for _ in range(50))
    return decisions / spent


def main() -> int:
    peers = {"OpenSpiel, as a list": openspiel(False), "OpenSpiel, into NumPy": openspiel(True)}
    ours = {
        "VectorEnv(256)": vector(256),
        "VectorEnv(16)": vector(16),
        "VectorEnv(4096)": vector(4_096),
        "Table": single_table,
        "env()": pettingzoo(),
    }
    turns = [{name: rate(play) for name, play in (peers | ours).items()} for _ in range(TURNS)]
    ratios = {name: [turn[name] / max(turn[peer] for peer in peers) for turn in turns] for name in turns[0]}
    for name, each in ratios.items():
        speed = statistics.median(turn[name] for turn in turns)
        spread = f"{min(each):.1f} to {max(each):.1f}"
        print(f"{name:24}{speed:12,.0f}{statistics.median(each):8.1f} times the faster peer ({spread})")
    return int(statistics.median(ratios["VectorEnv(256)"]) < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
