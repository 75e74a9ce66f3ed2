"""The commands as functions. Keywords are named after the commands' flags."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, overload

from . import _native
from ._arguments import count, optional_count, path_of
from ._bots import BotLike, Roster, to_json
from ._errors import InputError
from ._results import Comparison, CrossTable, EquityResult, Exploitation, Findings, ReplayedHand, RunResult

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]
RunLike: TypeAlias = Path | RunResult | Comparison | Exploitation

_MAX_COUNT = 10**9
_MAX_JOBS = 10_000
_MAX_TWINS = 2_000
# It cannot be interrupted, and this many take seconds.
_MAX_SAMPLES = 10**8


class EventSettings(TypedDict, total=False):
    """The keys of an event file."""

    name: str
    format: Literal["tournament", "cash"]
    betting: str
    raise_cap: int
    seats: int
    stack: int
    levels: Sequence[Mapping[str, int]]
    hands_per_level: int
    payouts: Sequence[float]
    max_rounds: int
    hands_per_game: int
    duplicate: bool
    limits: Mapping[str, float]
    entrants: Sequence[Mapping[str, object]]


class CompareOptions(TypedDict, total=False):
    """The keywords of `compare`."""

    field: Iterable[BotLike]
    event: Path | None
    stack: float | None
    betting: str | None
    hands: float
    margin: float | None
    deals: int | None
    require: Literal["better", "not-worse"] | None
    no_stop: bool
    seed: str | int | None
    out: Path | None
    save: bool
    jobs: int | None
    no_log: bool
    allow_commands: bool
    unsandboxed: bool
    reuse: bool
    progress: bool | None


def run(
    event: Path | None = None,
    *,
    bots: Iterable[BotLike] = (),
    seed: str | int | None = None,
    games: int | None = None,
    out: Path | None = None,
    save: bool = True,
    jobs: int | None = None,
    no_log: bool = False,
    allow_commands: bool = False,
    unsandboxed: bool = False,
    progress: bool | None = None,
    **settings: Unpack[EventSettings],
) -> RunResult:
    """Plays an event, logs every hand and ranks the bots, as `arena run` does.

    The event is a file, or else its keys are given as `settings`, as in `format="cash"`. `bots` are entered
    before its own entrants. With none of the three, the built-in tournament is played.

    The run goes into `out`, or a new folder under `results`. With `save=False` nothing is written.
    """
    if event is not None and not isinstance(event, str | os.PathLike):
        raise TypeError(
            '`event` is the path of a file; give bots and settings as in run(bots=[a, b], format="cash")'
        )
    if event is not None and settings:
        raise InputError(
            f"an event file has its own settings, so `{next(iter(settings))}` cannot be set as well"
        )
    roster = Roster(unsandboxed=unsandboxed)
    entered = roster.arguments(bots)
    keys: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    if isinstance(keys.get("entrants"), list | tuple):
        keys["entrants"] = [_entrant(entrant, roster) for entrant in keys["entrants"]]
    options = _play_options(roster, event, entered, seed, out, save, jobs, no_log, allow_commands)
    text = to_json(keys) if keys or entered else None
    games = optional_count("games", games, 1, _MAX_COUNT)
    report = roster.wait_for(lambda job: _native.run(job, roster.native, options, text, games), progress)
    return RunResult._read(*report)


def read_run(folder: Path) -> RunResult:
    """The results of a saved run, as `run` gave them."""
    return RunResult._read(*_native.read_run(path_of(folder)))


@overload
def compare(a: BotLike, b: BotLike, /, **options: Unpack[CompareOptions]) -> Comparison: ...
@overload
def compare(
    a: BotLike, b: BotLike, c: BotLike, /, *more: BotLike, **options: Unpack[CompareOptions]
) -> CrossTable: ...
def compare(
    *bots: BotLike,
    field: Iterable[BotLike] = (),
    event: Path | None = None,
    stack: float | None = None,
    betting: str | None = None,
    hands: float = 1_000_000,
    margin: float | None = None,
    deals: int | None = None,
    require: Literal["better", "not-worse"] | None = None,
    no_stop: bool = False,
    seed: str | int | None = None,
    out: Path | None = None,
    save: bool = True,
    jobs: int | None = None,
    no_log: bool = False,
    allow_commands: bool = False,
    unsandboxed: bool = False,
    reuse: bool = False,
    progress: bool | None = None,
) -> Comparison | CrossTable:
    """Finds out which bot is better, and stops as soon as that is clear, as `arena compare` does.

    Two bots give a `Comparison`, and more give a `CrossTable` of every pair. With a `field`, each bot takes
    the same seat against those opponents. `stack` is in big blinds, and `hands` is the most to play for each
    pair.

    The hands go into `out`, or a new folder under `results`. With `save=False` nothing is written.
    """
    roster = Roster(unsandboxed=unsandboxed, reuse=reuse)
    compared = roster.arguments(bots)
    more = {
        "field": roster.arguments(field),
        "hands": count("hands", hands, 1, 10**15),
        "margin": margin,
        "require": require,
        "no_stop": bool(no_stop),
        "reuse": bool(reuse),
    }
    options = _play_options(roster, event, compared, seed, out, save, jobs, no_log, allow_commands)
    game = _game_options(stack, betting, deals)
    report, pairs, is_met = roster.wait_for(
        lambda job: _native.compare(job, roster.native, options, game, more), progress
    )
    result = (Comparison if len(compared) == 2 else CrossTable)._read(*report)
    result._attach(requirement_met=is_met)
    for pair, (verdict, text) in zip(
        result.pairs if isinstance(result, CrossTable) else [result], pairs, strict=True
    ):
        pair._attach(_verdict=verdict, _text=text.strip("\n"))
    return result


def exploit(
    bot: BotLike,
    /,
    *,
    hands: float = 10_000,
    twins: int | None = None,
    event: Path | None = None,
    stack: float | None = None,
    betting: str | None = None,
    deals: int | None = None,
    seed: str | int | None = None,
    out: Path | None = None,
    save: bool = True,
    jobs: int | None = None,
    no_log: bool = False,
    unsandboxed: bool = False,
    reuse: bool = False,
    progress: bool | None = None,
) -> Exploitation:
    """Plays a local best response against a bot, and finds where it gains, as `arena exploit` does.

    What it wins is a lower bound on the bot's exploitability. `stack` is in big blinds.

    The hands go into `out`, or a new folder under `results`. With `save=False` nothing is written.
    """
    roster = Roster(unsandboxed=unsandboxed, reuse=reuse)
    options = _play_options(roster, event, [roster.argument(bot)], seed, out, save, jobs, no_log, False)
    game = _game_options(stack, betting, deals)
    more = {
        "hands": count("hands", hands, 1, 10**15),
        "twins": optional_count("twins", twins, 1, _MAX_TWINS),
        "reuse": bool(reuse),
    }
    report = roster.wait_for(lambda job: _native.exploit(job, roster.native, options, game, more), progress)
    return Exploitation._read(*report)


def replay(
    run: RunLike,
    hand_id: str,
    *,
    swap: Mapping[str, BotLike] | None = None,
    bots: Iterable[BotLike] = (),
    unsandboxed: bool = False,
    progress: bool | None = None,
) -> ReplayedHand:
    """Plays one hand of a run again, as `arena replay` does.

    `swap={"ann": NewBot}` lets another bot play it for one player. A run does not hold the classes that
    played in it, so give them as `bots`, or their logged actions are played.
    """
    if swap is not None and not (isinstance(swap, Mapping) and len(swap) == 1):
        raise InputError('`swap` takes one player and a bot, as in swap={"ann": "shark"}')
    roster = Roster(unsandboxed=unsandboxed)
    roster.arguments(bots)
    swapped = next(((player, roster.argument(bot)) for player, bot in (swap or {}).items()), None)
    folder = folder_of(run)
    report = roster.wait_for(
        lambda job: _native.replay(job, roster.native, folder, hand_id, swapped), progress
    )
    return ReplayedHand._read(*report)


def verify(
    *sources: RunLike, rerun: bool = False, bots: Iterable[BotLike] = (), progress: bool | None = None
) -> Findings:
    """Checks runs against their seeds, or PHH files against the rules, as `arena verify` does.

    A wrong hand raises nothing: it counts in `failed`. With `rerun` the bots play again too, including the
    classes that are given as `bots`.
    """
    roster = Roster()
    roster.arguments(bots)
    paths = [folder_of(source) for source in sources]
    return Findings._read(
        *roster.wait_for(lambda job: _native.verify(job, roster.native, paths, bool(rerun)), progress)
    )


def equity(
    *hands: str | Iterable[str],
    board: str | Iterable[str] | None = None,
    opponents: int | None = None,
    samples: float | None = None,
) -> EquityResult:
    """Each hand's or range's expected share of the pot, as `arena equity` gives it.

    A hand is "AhKd" or ["Ah", "Kd"], and a range is like "QQ+,AKs". A single one is compared with `opponents`
    random hands. The answer is exact where that is quick, and otherwise from `samples` deals.
    """
    is_one_list = len(hands) == 1 and not isinstance(hands[0], str)
    # A word is a card, a hand or a range, so one list may hold either cards or hands.
    texts = list(hands[0]) if is_one_list else [_cards_text(hand) for hand in hands]
    opponents = optional_count("opponents", opponents, 1, 9)
    deals = optional_count("samples", samples, 100, _MAX_SAMPLES)
    return EquityResult._read(
        *_native.equity(texts, _cards_text("" if board is None else board), opponents, deals)
    )


def folder_of(run: RunLike) -> Path:
    if isinstance(run, CrossTable):
        raise InputError("a cross table has a run for each pair; give one of its `pairs`")
    if not isinstance(run, RunResult | Comparison | Exploitation):
        return path_of(run)
    if not run.folder:
        raise InputError(
            "this was played with save=False, so it has no hands; play it again with the same seed"
        )
    return run._absolute_folder if run._absolute_folder != os.path.abspath(run.folder) else run.folder


def _play_options(
    roster: Roster,
    event: Path | None,
    bots: list[str],
    seed: str | int | None,
    out: Path | None,
    save: bool,
    jobs: int | None,
    no_log: bool,
    allow_commands: bool,
) -> dict[str, object]:
    if out is not None and not save:
        raise InputError(
            "`out` names a folder to write, but save=False writes nothing; leave one of them out"
        )
    return {
        "event": None if event is None else path_of(event),
        "bots": bots,
        "seed": None if seed is None else str(seed),
        "out": None if out is None else path_of(out),
        "save": bool(save),
        "jobs": optional_count("jobs", jobs, 1, _MAX_JOBS) or roster.default_jobs,
        "no_log": bool(no_log),
        "allow_commands": bool(allow_commands),
    }


def _game_options(stack: float | None, betting: str | None, deals: int | None) -> dict[str, object]:
    return {"stack": stack, "betting": betting, "deals": optional_count("deals", deals, 1, _MAX_COUNT)}


def _entrant(entrant: Any, roster: Roster) -> object:
    if not isinstance(entrant, Mapping):
        return {"bot": roster.argument(entrant)}
    return {key: roster.argument(value) if key == "bot" else value for key, value in entrant.items()}


def _cards_text(cards: str | Iterable[str]) -> str:
    return cards if isinstance(cards, str) else " ".join(cards)
