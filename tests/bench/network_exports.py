"""Exports untrained networks in the ways that people do, each into a bot's folder. It needs PyTorch."""

# PyTorch is not installed where the types are checked.
# mypy: allow-subclassing-any

import argparse
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import onnx
import torch
from gymnasium import spaces
from stable_baselines3.common.policies import ActorCriticPolicy
from torch import Tensor, nn

from holdem_arena import OBSERVATION_LEN

ACTIONS = 5
CARDS = 4 * 52
MOVES, MOVE_LEN = 48, 5


def mlp(*widths: int) -> nn.Sequential:
    sizes = [OBSERVATION_LEN, *widths]
    hidden = [layer for pair in pairwise(sizes) for layer in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*hidden, nn.Linear(sizes[-1], ACTIONS))


class MaskedActorCritic(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(OBSERVATION_LEN, 256), nn.LayerNorm(256), nn.SiLU(), nn.Dropout())
        self.value, self.policy = nn.Linear(256, 1), nn.Linear(256, ACTIONS)

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(observation)
        return self.value(hidden), self.policy(hidden).masked_fill(~mask, -torch.inf).softmax(-1)


class ConvNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cards = nn.Sequential(
            nn.Conv2d(4, 32, 3, padding=1),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            nn.Conv2d(32, 32, 3, padding=1),
            nn.MaxPool2d(2),
            nn.Flatten(),
        )
        self.head = nn.Sequential(
            nn.Linear(32 * 12 + OBSERVATION_LEN - CARDS, 128), nn.ELU(), nn.Linear(128, ACTIONS)
        )

    def forward(self, observation: Tensor) -> Any:
        cards = self.cards(observation[:, :CARDS].reshape(-1, 4, 13, 4))
        return self.head(torch.cat([cards, observation[:, CARDS:]], 1))


class Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.moves, self.rest = nn.Linear(MOVE_LEN, 32), nn.Linear(OBSERVATION_LEN - MOVES * MOVE_LEN, 32)
        self.places = nn.Embedding(MOVES, 32)
        layer = nn.TransformerEncoderLayer(32, 4, 64, activation="gelu", batch_first=True)
        self.encoder, self.head = nn.TransformerEncoder(layer, 2), nn.Linear(32, ACTIONS)

    def forward(self, observation: Tensor) -> Any:
        moves = observation[:, -MOVES * MOVE_LEN :].reshape(-1, MOVES, MOVE_LEN)
        first = self.rest(observation[:, : -MOVES * MOVE_LEN]).unsqueeze(1)
        tokens = torch.cat([first, self.moves(moves) + self.places(torch.arange(MOVES))], 1)
        return self.head(self.encoder(tokens)[:, 0])


class StableBaselines(nn.Module):
    """It returns the action, the value and the action's log probability."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = ActorCriticPolicy(
            spaces.Box(0, 1, (OBSERVATION_LEN,)), spaces.Discrete(ACTIONS), lambda _: 0.0
        )

    def forward(self, observation: Tensor) -> Any:
        return self.policy(observation, deterministic=True)


def networks() -> Iterator[tuple[str, nn.Module, tuple[Tensor, ...]]]:
    observation = torch.zeros(1, OBSERVATION_LEN)
    yield "mlp", mlp(256, 256), (observation,)
    yield "million", mlp(768, 768), (observation,)
    yield "masked", MaskedActorCritic(), (observation, torch.ones(1, ACTIONS, dtype=torch.bool))
    yield "conv", ConvNet(), (observation,)
    yield "transformer", Transformer(), (observation,)
    yield "sb3", StableBaselines(), (observation,)


def remove_notes(file: Path) -> None:
    """The default exporter adds stack traces, with the paths of the machine."""
    model = onnx.load(file, load_external_data=False)
    for node in model.graph.node:
        node.ClearField("metadata_props")
    onnx.save(model, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    torch.manual_seed(1)
    # The default exporter cannot translate these checks.
    torch.distributions.Distribution.set_default_validate_args(False)
    for name, network, inputs in networks():
        # With the usual start, the biases alone would choose nearly every action.
        for layer in network.modules():
            if isinstance(layer, nn.Linear):
                nn.init.kaiming_normal_(layer.weight)
        for exporter, dynamo in [("dynamo", True), ("torchscript", False)]:
            file = folder / f"{name}-{exporter}" / "policy.onnx"
            file.parent.mkdir(parents=True, exist_ok=True)
            torch.onnx.export(network.eval(), inputs, file, dynamo=dynamo, verbose=False)
            remove_notes(file)


if __name__ == "__main__":
    main()
