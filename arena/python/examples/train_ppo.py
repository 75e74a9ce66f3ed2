"""Trains a heads-up network against a house bot with PPO, and makes it a league entry.

pip install sb3-contrib onnxscript
python train_ppo.py [--opponent BOT] [--steps N] [--out FOLDER]
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

import torch
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import holdem_arena as arena

BET_SIZES: list[float | str] = ["min", 0.5, 1, 2, "all-in"]
# PPO learns best from rewards near 1, and a hand can win 100 big blinds.
REWARD_SCALE = 0.1


class Tables(VecEnv):  # type: ignore[misc]
    """Stable-Baselines3 has a vector interface of its own."""

    render_mode = None

    def __init__(self, tables: arena.VectorEnv) -> None:
        self.tables = tables
        super().__init__(tables.num_envs, tables.single_observation_space, tables.single_action_space)

    def reset(self) -> Any:
        return self.tables.reset(seed=self._seeds[0])[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, is_over, _, _ = self.tables.step(self.actions)
        return observations, rewards * REWARD_SCALE, is_over, [{} for _ in is_over]

    def action_masks(self) -> Any:
        return self.tables.action_masks()

    def env_method(self, name: str, *_: Any, **__: Any) -> Any:
        return getattr(self, name)()

    def get_attr(self, name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, name)] * self.tables.num_envs

    def set_attr(self, name: str, value: Any, indices: Any = None) -> None:
        setattr(self, name, value)

    def env_is_wrapped(self, wrapper: Any, indices: Any = None) -> list[bool]:
        return [False] * self.tables.num_envs

    def close(self) -> None:
        self.tables.close()


def train(opponent: str, steps: int) -> MaskablePPO:
    tables = arena.VectorEnv(
        512, [opponent], bet_sizes=BET_SIZES, remove_luck=True, autoreset_mode=AutoresetMode.SAME_STEP
    )
    model = MaskablePPO(
        "MlpPolicy",
        VecMonitor(Tables(tables)),
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        learning_rate=lambda share_left: 1e-3 * share_left,
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        ent_coef=0.01,
        stats_window_size=100_000,
        seed=1,
        verbose=1,
    )
    return model.learn(steps, log_interval=20)


def export(model: MaskablePPO, folder: Path) -> None:
    """Only the part that scores the actions is needed to play."""
    arena.save_policy_settings(folder, BET_SIZES)
    scores = torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net).cpu().eval()
    torch.onnx.export(scores, (torch.zeros(1, arena.OBSERVATION_LEN),), folder / "policy.onnx", verbose=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--opponent", default="equity")
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--out", type=Path, default=Path("ppo"))
    arguments = parser.parse_args()

    # A network this small gains little from more threads.
    torch.set_num_threads(1)
    export(train(arguments.opponent, arguments.steps), arguments.out)

    # This plays the sandboxed bot, on cards that it was not trained on.
    print(arena.compare(arguments.out, arguments.opponent, save=False))
    subprocess.run([sys.executable, "-m", "holdem_arena", "bot", "build", arguments.out], check=True)
    print(f"To enter it: arena league submit LEAGUE {arguments.out / 'bot.wasm'} --name ppo --author YOU")


if __name__ == "__main__":
    main()
