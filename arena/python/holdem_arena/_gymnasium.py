"""Gymnasium environments, in which an episode is one hand of a cash game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import count
from ._bots import BotLike, Roster
from ._errors import HostError, InputError
from ._job import warn
from ._native import OBSERVATION_LEN
from ._training import RuleOptions, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observations: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


def observation_space() -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(0, 1, (OBSERVATION_LEN,), np.float32)


class VectorEnv(gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """`num_envs` tables that step in Rust. The reward is the big blinds won in the hand.

    You play seat 0, and `opponents` take the other seats in turn. By default there is a seat for each.
    Without opponents you play every seat: `info["seat"]` says who is due, and `info["rewards"]` has each
    seat's reward.

    Action 0 folds, 1 checks or calls, and the rest are `bet_sizes`: shares of the pot, "min" or "all-in". One
    that `info["action_mask"]` leaves out is played as the nearest legal action.

    A bot keeps its memory for `hands_per_game` hands. `jobs` threads step the tables, which helps with slow
    bots.
    """

    def __init__(
        self,
        num_envs: int,
        opponents: BotLike | Iterable[BotLike] | None = None,
        *,
        seats: int | None = None,
        hands_per_game: int = 100,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        jobs: int = 1,
        render_mode: None = None,
        **rules: Unpack[RuleOptions],
    ) -> None:
        modes = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
        mode = next((mode for mode in modes if autoreset_mode in (mode, mode.name, mode.value)), None)
        if mode is None:
            raise InputError("`autoreset_mode` must be NEXT_STEP or SAME_STEP")
        if render_mode is not None:
            raise InputError("only env() has a `render_mode`; to watch a network, use `arena replay`")
        self._roster = Roster()
        bots = self._roster.arguments(opponents)
        if seats is None and len(bots) > 8:
            raise InputError(f"{len(bots)} opponents do not fit one table; set `seats`, and they take turns")
        table = Rules.of(max(len(bots) + 1, 2) if seats is None else seats, rules)
        self.num_envs = count("num_envs", num_envs, 1, 100_000)
        stacks = table.stacks()
        self.seats = len(stacks)
        self.action_names = table.action_names()
        """What each action does."""
        self.opponent_faults = 0
        """How often the arena has had to check or fold for an opponent."""
        self.metadata = {"autoreset_mode": mode}
        self.single_observation_space = observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._is_self_play = not bots
        self._needs_reset = True
        self._deals_at_once = mode is AutoresetMode.SAME_STEP
        self._masks = np.zeros((self.num_envs, len(self.action_names)), bool)
        self._due = np.zeros(self.num_envs, np.int64)
        self._everyone = np.ones(self.num_envs, bool)
        self._row_starts = np.arange(self.num_envs) * self.seats
        settings = {
            "stacks": stacks,
            "level": table.level(),
            "betting": table.betting,
            "raise_cap": count("raise_cap", table.raise_cap, 1, 1_000),
            "bet_sizes": table.bet_sizes,
            "hands_per_game": count("hands_per_game", hands_per_game, 1, 10**9),
            "opponents": bots,
            "tables": self.num_envs,
            "remove_luck": bool(table.remove_luck),
            "deal_at_once": self._deals_at_once,
            "jobs": count("jobs", jobs, 1, 1_000),
        }
        self._tables: _native.Environment | None = self._roster.wait_for(
            lambda job: _native.Environment(job, self._roster.native, settings), None
        )

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Info]:
        """Starts new games. They have the cards and seats that `arena run` deals from the same seed."""
        if options and "reset_mask" in options:
            raise InputError("the tables are reset together, so there is no `reset_mask`")
        super().reset(seed=seed)
        arrays = self._new_arrays()
        text = str(self.np_random.integers(2**63) if seed is None else seed)
        return arrays[0], self._play(lambda tables: tables.reset(text, arrays), arrays)

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Plays an action at each table. No episode is ever truncated."""
        if self._needs_reset:
            raise InputError("call reset first, and again after a step that was interrupted")
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.ndim != 1:
            raise InputError(
                f"give a whole number for each table, not {numbers.dtype} of shape {numbers.shape}"
            )
        observations, _, _, is_over, by_seat, final_observations = arrays = self._new_arrays()
        actors = self._due
        info = self._play(lambda tables: tables.step(np.ascontiguousarray(numbers, np.int64), arrays), arrays)
        if self._is_self_play:
            info |= {"rewards": by_seat, "_rewards": is_over.copy()}
            rewards = by_seat.take(self._row_starts + actors)
        else:
            rewards = by_seat[:, 0].copy()
        if self._deals_at_once:
            info |= {"final_obs": final_observations, "_final_obs": is_over.copy()}
            info |= {"final_info": {}, "_final_info": is_over.copy()}
        return observations, rewards, is_over, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> Flags:
        """The latest `info["action_mask"]`, as bools."""
        return self._masks

    def close_extras(self, **kwargs: Any) -> None:
        self._tables = None

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "bots cannot be copied, so this environment cannot; pass a function that makes one, "
            "or use env() or Table, which can"
        )

    def _new_arrays(self) -> tuple[NDArray[Any], ...]:
        """New ones for each step, since a learner may keep what it was given."""
        tables = self.num_envs
        return (
            np.empty((tables, OBSERVATION_LEN), np.float32),
            np.zeros((tables, len(self.action_names)), bool),
            np.empty(tables, np.int64),
            np.zeros(tables, bool),
            np.zeros((tables, self.seats)),
            np.zeros((tables * self._deals_at_once, OBSERVATION_LEN), np.float32),
        )

    def _play(
        self, call: Callable[[_native.Environment], tuple[int, str | None]], arrays: tuple[NDArray[Any], ...]
    ) -> Info:
        if self._tables is None:
            raise InputError("the environment is closed")
        # Ctrl-C may come once the tables have moved, and then the caller never sees where they are.
        needed_reset, self._needs_reset = self._needs_reset, True
        try:
            new_faults, fault = call(self._tables)
        except InputError:
            self._needs_reset = needed_reset
            raise
        except HostError:
            self._roster.raise_what_escaped()
            raise
        self._masks, self._due = arrays[1], arrays[2].copy()
        self._needs_reset = False
        self.opponent_faults += new_faults
        if new_faults and new_faults == self.opponent_faults:
            warn(f"{fault}, and the arena checked or folded for it. `opponent_faults` counts any more.")
            self._roster.warn_of_crashes()
        # Gymnasium's spaces take a mask only as int8.
        masks, everyone = self._masks.view(np.int8), self._everyone.copy()
        return {"action_mask": masks, "_action_mask": everyone, "seat": arrays[2], "_seat": everyone}


class GymEnv(gymnasium.Env[Observations, np.int64]):
    """One table of a `VectorEnv`, for libraries that want a plain `gymnasium.Env`."""

    def __init__(
        self,
        opponents: BotLike | Iterable[BotLike],
        *,
        seats: int | None = None,
        hands_per_game: int = 100,
        render_mode: None = None,
        **rules: Unpack[RuleOptions],
    ) -> None:
        self._table = VectorEnv(
            1, opponents, seats=seats, hands_per_game=hands_per_game, render_mode=render_mode, **rules
        )
        if self._table._is_self_play:
            raise InputError("GymEnv needs an opponent; for self-play use env() or VectorEnv")
        self._is_over = False
        self.action_names = self._table.action_names
        self.observation_space = self._table.single_observation_space
        self.action_space = self._table.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Info]:
        """Deals the next hand of the game. With a seed, or in the middle of a hand, it starts a new game."""
        super().reset(seed=seed)
        if self._is_over and seed is None and not self._table._needs_reset:
            observations, _, _, _, info = self._table.step([1])
        else:
            observations, info = self._table.reset(
                seed=int(self.np_random.integers(2**63)) if seed is None else seed
            )
        self._is_over = False
        return observations[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: int | np.integer[Any]) -> tuple[Observations, float, bool, bool, Info]:
        """Plays one action, and then the bots until you are due again."""
        if self._is_over:
            raise InputError("the hand is over; call reset to deal the next")
        observations, rewards, is_over, _, info = self._table.step(np.reshape(action, -1))
        self._is_over = bool(is_over[0])
        return (
            observations[0],
            float(rewards[0]),
            self._is_over,
            False,
            {"action_mask": info["action_mask"][0]},
        )

    def action_masks(self) -> Flags:
        """The latest `info["action_mask"]`, as bools. sb3-contrib looks for this name."""
        mask: Flags = self._table.action_masks()[0]
        return mask

    @property
    def opponent_faults(self) -> int:
        """How often the arena has had to check or fold for an opponent."""
        return self._table.opponent_faults

    def close(self) -> None:
        self._table.close()
