"""Notes on stderr, with a bar only on a terminal."""

import sys
import threading
from contextlib import suppress

from tqdm import tqdm

_BAR = "{elapsed} {bar} {n:,}/{total:,} games{postfix}, {remaining} left"


def note(text: str) -> None:
    """Prints one line. Names and paths in it cannot steer the terminal."""
    line = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    # A closed stderr is no reason to stop playing.
    with suppress(OSError):
        tqdm.write(line, file=sys.stderr)


class Progress:
    """Counts the games of the shards that are kept, and of those in play. Any thread may call it."""

    def __init__(self, games: int, shards: int, kept: dict[int, int]) -> None:
        self._shards, self._kept, self._games = shards, set(kept), dict(kept)
        self._lock = threading.Lock()
        if kept:
            note(f"Going on with {len(kept)} of {shards} shards already played.")
        self._bar = tqdm(
            total=games, initial=sum(kept.values()), bar_format=_BAR, smoothing=0, leave=False, disable=None
        )

    def close(self) -> None:
        self._bar.close()

    def playing(self, index: int, games: int) -> None:
        with self._lock:
            if index not in self._kept:
                self._show(index, games)

    def kept(self, index: int, games: int) -> None:
        with self._lock:
            self._kept.add(index)
            self._show(index, games)
        if self._bar.disable:
            note(f"Kept shard {index}/{self._shards}; {self._shards - len(self._kept)} to go.")

    def _show(self, index: int, games: int) -> None:
        self._bar.set_postfix_str(f"{len(self._kept)}/{self._shards} shards", refresh=False)
        self._bar.update(games - self._games.get(index, 0))
        self._games[index] = games
