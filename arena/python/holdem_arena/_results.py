"""What the operations give. Each result has the fields of its command's `--json`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ._record import Result, Rows, html_table, html_text


@dataclass(frozen=True, kw_only=True, repr=False)
class _Saved(Result):
    folder: str = ""
    """The run folder. It is empty if nothing was saved."""
    _absolute_folder = ""

    def __post_init__(self) -> None:
        # A notebook may change its directory later.
        self._attach(_absolute_folder=os.path.abspath(self.folder))


@dataclass(frozen=True)
class Standing:
    """One player's row. Figures are None where there are too few games for them."""

    rank: int
    player: str
    hands: int
    score: float | None
    """In cash games bb/100, and in tournaments the mean prize."""
    low: float | None
    """The low end of the score's 95% interval."""
    high: float | None
    games: int
    faults: int
    best_rank: int
    """The best rank that the intervals allow."""
    worst_rank: int
    vpip: float | None
    pfr: float | None
    aggression: float | None
    showdown: float | None


@dataclass(frozen=True, kw_only=True, repr=False)
class RunResult(_Saved):
    """The standings of a run. The package's `hands`, `seats` and `decisions` load its hands."""

    seed: str
    format: Literal["tournament", "cash"]
    games: int
    hands: int | None
    """How many hands were played."""
    complete: bool
    standings: Rows[Standing]

    def __repr__(self) -> str:
        return f"{self._text}\n\n{self._about()}"

    def _repr_html_(self) -> str:
        unit = "big blinds won in 100 hands" if self.format == "cash" else "the mean prize"
        luck = (
            f"The score is {unit}, and low to high is its 95% interval. "
            "Where intervals overlap or are missing, the order may be due to luck."
        )
        return self.standings._repr_html_() + html_text(luck) + html_text(self._about(), "pre")

    def _about(self) -> str:
        folder = f"\nFolder  {self.folder}" if self.folder else ""
        return f"Seed    {self.seed}{folder}" + ("" if self.complete else "\nThe run is incomplete.")


@dataclass(frozen=True)
class FaultCounts:
    """How often the arena checked or folded for a bot that failed."""

    a: int
    b: int
    field: int


@dataclass(frozen=True)
class BreakdownPart:
    name: str
    hands: int
    adds: float
    """What these hands add to the raw estimate, in bb/100."""


@dataclass(frozen=True)
class CostlyHand:
    """A hand of the first bot, and the hand in which the second had the same seat and cards."""

    a_hand: str
    a_won: float
    b_hand: str
    b_won: float
    a_output: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Breakdown:
    """Three ways to divide the raw estimate, and the first bot's worst hands. Any part may be luck."""

    position: Rows[BreakdownPart]
    street: Rows[BreakdownPart]
    showdown: Rows[BreakdownPart]
    costliest: Rows[CostlyHand]


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_Saved):
    """The result for two bots. Estimates are the lead of `a` over `b`, in `unit`."""

    a: str
    b: str
    verdict: Literal["a_better", "b_better", "equivalent", "undecided"]
    hands: int
    games: int
    unit: str
    estimate: float | None
    """The lead. In cash games it is adjusted for luck."""
    low: float | None
    high: float | None
    stderr: float | None
    raw_estimate: float | None
    raw_stderr: float | None
    plain_stderr: float | None
    """The standard error that as many hands would give without pairing and adjustment."""
    aivat: bool
    """Whether the luck was taken out by AIVAT, which knows the strategy of `blueprint`."""
    confidence: float
    margin: float
    more_hands: int | None
    """Without a verdict, about how many more hands one would take."""
    faults: FaultCounts
    breakdown: Breakdown | None
    complete: bool
    seed: str
    requirement_met: bool | None = None
    """Whether the claim in `require` was shown."""
    _verdict = ""

    def _repr_html_(self) -> str:
        return _comparisons_html([self])


@dataclass(frozen=True, kw_only=True, repr=False)
class CrossTable(Result):
    """The result for more than two bots. All its intervals together have 95% confidence."""

    bots: list[str]
    seed: str
    pairs: Rows[Comparison]
    requirement_met: bool | None = None
    """Whether the claim in `require` was shown for the first bot, against each of the others."""

    def _repr_html_(self) -> str:
        return _comparisons_html(self.pairs)


@dataclass(frozen=True)
class WeakSpot:
    """A kind of spot in which the exploiter gained."""

    description: str
    street: str
    action: Literal["fold", "call", "bet", "raise"]
    count: int
    """How often the spot came up."""
    times: int
    """In how many of those the bot took that action."""
    worth: float
    """What the exploiter gained there, in big blinds for 100 of all hands."""
    low: float
    high: float
    hands: list[str]
    """The ids of the hands in which that action cost most."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Exploitation(_Saved):
    """What a local best response won from a bot, in bb/100. It is a lower bound on its exploitability."""

    bot: str
    estimate: float | None
    """Adjusted for luck."""
    low: float | None
    high: float | None
    stderr: float | None
    raw_estimate: float | None
    hands: int
    games: int
    twins: int
    spots: Rows[WeakSpot]
    faults: int
    twin_decisions: int
    twin_faults: int
    first_twin_fault: str | None
    ignores_seed: bool
    """Whether the bot made the same random choices under two seeds. The estimate may then be too high."""
    complete: bool
    seed: str

    def _repr_html_(self) -> str:
        figures = ["bot", "estimate", "low", "high", "hands", "seed"]
        note = (
            "In bb/100, with 95% intervals. This is a lower bound, so a low figure proves little. "
            "If the bot learns, the bound is for an opponent who reads the logs of finished hands."
        )
        summary = html_table(figures, [[getattr(self, name) for name in figures]])
        return summary + html_text(note) + self.spots._repr_html_()


@dataclass(frozen=True)
class Difference:
    """The first field in which a record is not what it should be."""

    field: str
    expected: str
    found: str


@dataclass(frozen=True)
class NotRerun:
    player: str
    reason: str


@dataclass(frozen=True)
class BotFault:
    player: str
    kind: str
    detail: str


@dataclass(frozen=True)
class LogLine:
    player: str
    line: str


@dataclass(frozen=True, kw_only=True, repr=False)
class ReplayedHand(Result):
    """A hand that was played again. Stacks and cards are in the order of `players`."""

    hand_id: str
    matches_log: bool | None
    actions: str
    stacks_after: list[int] | None
    logged_actions: str | None
    parted_at: int | None
    """The first action, counted from 1, that differs from the log or, after a swap, from the original."""
    stopped: bool
    """Whether the hand stopped because it needed a bot that cannot be rerun."""
    difference: Difference | None
    earlier_difference: str | None
    players: list[str]
    stacks_before: list[int]
    hole_cards: list[str]
    board: str
    not_rerun: Rows[NotRerun]
    faults: Rows[BotFault]
    logs: Rows[LogLine]

    def _repr_html_(self) -> str:
        after: Sequence[int | None] = self.stacks_after or [None] * len(self.players)
        rows = zip(self.players, self.hole_cards, self.stacks_before, after, strict=True)
        table = html_table(["player", "hole_cards", "stack_before", "stack_after"], rows)
        return table + html_text(self._text, "pre")


@dataclass(frozen=True)
class Failure:
    """A record that is wrong."""

    file: str
    line: int | None
    hand: str
    field: str
    expected: str
    found: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Findings(Result):
    """What `verify` found."""

    hands: int
    failed: int
    failures: Rows[Failure]
    """The first 100."""
    raked: int
    unfinished: int
    unknown_cards: int
    other_rules: dict[str, int]
    other_variants: int
    incomplete_runs: int
    not_rerun: int
    notes: list[str]
    """What could not be checked, and why."""

    def __repr__(self) -> str:
        return "\n".join([*self.notes, self._text])

    def _repr_html_(self) -> str:
        counts = html_table(["hands", "failed", "not_rerun"], [[self.hands, self.failed, self.not_rerun]])
        return counts + html_text(repr(self), "pre")


@dataclass(frozen=True)
class HandEquity:
    """Each figure is from 0 to 1."""

    hand: str
    equity: float
    win: float
    tie: float
    stderr: float


@dataclass(frozen=True, kw_only=True, repr=False)
class EquityResult(Result):
    """The equity of each hand or range."""

    board: str
    exact: bool
    deals: int
    random_opponents: int
    hands: Rows[HandEquity]

    def _repr_html_(self) -> str:
        return self.hands._repr_html_() + html_text(self._text.splitlines()[-1])


def _comparisons_html(pairs: list[Comparison]) -> str:
    columns = [
        "a",
        "b",
        "verdict",
        "estimate",
        "low",
        "high",
        "unit",
        "confidence",
        "hands",
        "seed",
        "folder",
    ]
    table = html_table(columns, ([getattr(pair, name) for name in columns] for pair in pairs))
    return "".join(html_text(pair._verdict) for pair in pairs) + table
