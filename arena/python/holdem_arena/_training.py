"""What the environments share, and what carries their settings over to a trained network."""

from __future__ import annotations

import dataclasses
import json
import math
import os
import pathlib
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import count, path_of
from ._errors import InputError

BetSizes: TypeAlias = Sequence[float | str]

OBSERVATION_PARTS = {name: slice(start, end) for name, start, end in _native.observation_parts()}
"""Where each part of an observation is, as in `observation[..., OBSERVATION_PARTS["hole"]]`."""

_MAX_CHIPS = 10**15


class RuleOptions(TypedDict, total=False):
    """The keywords that every environment takes."""

    stack_bb: float | Sequence[float]
    betting: str
    raise_cap: int
    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    bet_sizes: BetSizes | None
    remove_luck: bool


@dataclasses.dataclass(frozen=True)
class Rules:
    seats: int
    stack_bb: float | Sequence[float] = 100
    betting: str = "no-limit"
    raise_cap: int = 4
    small_blind: int = 10
    big_blind: int = 20
    ante: int = 0
    big_blind_ante: int = 0
    bet_sizes: BetSizes | None = None
    remove_luck: bool = False

    @classmethod
    def of(cls, seats: int, options: RuleOptions) -> Rules:
        known = RuleOptions.__annotations__
        if unknown := [keyword for keyword in options if keyword not in known]:
            raise TypeError(
                f"there is no keyword `{unknown[0]}`; the rules are set by seats, {', '.join(known)}"
            )
        return cls(seats, **options)

    def action_names(self) -> list[str]:
        return ["fold", "call", *_native.bet_size_names(self.bet_sizes)]

    def level(self) -> list[int]:
        names = ("small_blind", "big_blind", "ante", "big_blind_ante")
        return [count(name, getattr(self, name), 0, _MAX_CHIPS) for name in names]

    def stacks(self) -> list[int]:
        """In chips, by seat."""
        seats = count("seats", self.seats, 2, 9)
        depths = list(self.stack_bb) if isinstance(self.stack_bb, Iterable) else [self.stack_bb] * seats
        if len(depths) != seats or not all(map(math.isfinite, depths)):
            raise InputError(f"`stack_bb` must be one number, or a number for each of the {seats} seats")
        stacks = [round(depth * self.big_blind) for depth in depths]
        if min(stacks) <= sum(self.level()[1:]):
            raise InputError(
                "`stack_bb` must be more than the big blind and the antes, or there is nothing to decide"
            )
        return stacks


def save_policy_settings(
    folder: str | os.PathLike[str],
    bet_sizes: BetSizes | None = None,
    choose: Literal["best", "sample"] = "best",
) -> None:
    """Writes `policy.toml`, which tells the arena how to play the folder's `policy.onnx`.

    `bet_sizes` are those of training. The bot plays the legal action with the `best` score, or draws one by
    softmax.
    """
    if choose not in ("best", "sample"):
        raise InputError(f'`choose` must be "best" or "sample", not {choose!r}')
    sizes = [size if size in ("min", "all-in") else float(size) for size in _native.bet_size_names(bet_sizes)]
    text = (
        f'observation = {_native.OBSERVATION_VERSION}\nbet_sizes = {json.dumps(sizes)}\nchoose = "{choose}"\n'
    )
    folder = path_of(folder)
    pathlib.Path(folder).mkdir(parents=True, exist_ok=True)
    pathlib.Path(folder, "policy.toml").write_text(text, encoding="utf-8", newline="\n")
