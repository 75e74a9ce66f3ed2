"""A PettingZoo environment, in which an episode is one hand and the caller plays every seat."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._errors import InputError
from ._gymnasium import observation_space
from ._native import OBSERVATION_VERSION, Table
from ._training import RuleOptions, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    seats: int = 2, *, render_mode: Literal["ansi", "human"] | None = None, **rules: Unpack[RuleOptions]
) -> HoldemEnv:
    """A PettingZoo AEC environment for 2 to 9 players. The reward is the big blinds won in the hand.

    An observation is a dict of `observation` and `action_mask`, as in PettingZoo's classic games. Action 0
    folds, 1 checks or calls, and the rest are `bet_sizes`. The button moves with each `reset`.
    """
    return HoldemEnv(Rules.of(seats, rules), render_mode)


class HoldemEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """See `env`."""

    metadata = {  # noqa: RUF012
        "name": f"holdem_arena_v{OBSERVATION_VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise InputError(f'`render_mode` must be "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.action_names = rules.action_names()
        self._rules = rules
        self._level = rules.level()
        self._stacks = {f"player_{seat}": stack for seat, stack in enumerate(rules.stacks())}
        self.possible_agents = list(self._stacks)
        actions = len(self.action_names)
        self.action_spaces = {agent: gymnasium.spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=observation_space(), action_mask=gymnasium.spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()
        self._order = self.possible_agents
        self.reset()

    def observation_space(self, agent: str) -> gymnasium.spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        first = self.possible_agents.index(self._order[1])
        if seed is not None:
            self._random = np.random.default_rng(seed)
            first = int(self._random.integers(len(self._order)))
        self._order = self.possible_agents[first:] + self.possible_agents[:first]
        small_blind, big_blind, ante, big_blind_ante = self._level
        self.table = Table(
            [self._stacks[agent] for agent in self._order],
            seed=int.from_bytes(self._random.bytes(16), "little"),
            small_blind=small_blind,
            big_blind=big_blind,
            ante=ante,
            big_blind_ante=big_blind_ante,
            betting=self._rules.betting,
            raise_cap=self._rules.raise_cap,
            bet_sizes=self._rules.bet_sizes,
        )
        """The hand in play, with every card."""
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def observe(self, agent: str) -> Observation:
        player = self._order.index(agent)
        mask = self.table.action_mask() & (player == self.table.player)
        return {"observation": self.table.observation(player), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.table.is_over:
            self._was_dead_step(action)
            return
        self.table.apply(action, nearest=True)  # type: ignore[arg-type]
        self._pass_the_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = f"{' '.join(self._order)}: {self.table!r}"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _pass_the_turn(self) -> None:
        if (player := self.table.player) is not None:
            self.agent_selection = self._order[player]
            return
        won = self.table.rewards(remove_luck=bool(self._rules.remove_luck)) or []
        self.rewards.update(zip(self._order, won, strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
