"""CPU time of sampling loops that use eval7: ours in the sandbox, against the real one in this Python."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_RATIO = 6
ROUNDS = 200
SAMPLES = 1000
TRIALS = 3

SETUP = f"""
import random, eval7
hole, board = ([eval7.Card(name) for name in text.split()] for text in ("Ah Kh", "Qh 7h 2c"))
deck, villain = eval7.Deck(), eval7.HandRange("22+, A2+, K8+, T9")
deck.cards = [card for card in deck.cards if card not in hole + board]

def sample(draw):
    wins = 0
    for _ in range({SAMPLES}):
        drawn = draw()
        full = board + drawn[2:]
        wins += eval7.evaluate(hole + full) > eval7.evaluate(drawn[:2] + full)
    return wins

def shuffled():
    deck.shuffle()
    return deck.peek(4)
"""
LOOPS = {
    "deck.shuffle and peek": "sample(shuffled)",
    "deck.sample": "sample(lambda: deck.sample(4))",
    "random.sample": "sample(lambda: random.sample(deck.cards, 4))",
    "py_hand_vs_range_monte_carlo": "eval7.py_hand_vs_range_monte_carlo(hole, villain, board, 10_000)",
}
BOT = """
import holdem
class Sampler(holdem.Bot):
    def game_start(self, game):
        for _ in range(game.params["rounds"]):
            {loop}
    def act(self, view):
        return holdem.CALL
holdem.run(Sampler)
"""
EVENT = """
format = "cash"
duplicate = false
games = 1
hands_per_game = 1
entrants = [{{ bot = "bot.py", params = {{ rounds = {rounds} }} }}, {{ bot = "call" }}]
limits = {{ fuel = 1_000_000_000_000 }}
"""


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def measure(arena: str, loop: str, folder: Path) -> tuple[float, float]:
    """Seconds a round, in the sandbox and outside it. The time of no rounds is subtracted."""

    def sandboxed(rounds: int) -> float:
        (folder / "event.toml").write_text(EVENT.format(rounds=rounds))
        seconds = cpu_seconds([arena, "run", "event.toml"], folder)
        if any(len(faults.read_text().splitlines()) > 1 for faults in folder.glob("results/*/faults.csv")):
            sys.exit(f"the bot had a fault in {loop}")
        return seconds

    def native(rounds: int) -> float:
        return cpu_seconds([sys.executable, "-c", f"{SETUP}\nfor _ in range({rounds}): {loop}"], folder)

    (folder / "bot.py").write_text(SETUP + BOT.format(loop=loop))
    # The first run loads the bot.
    sandboxed(0)
    trials = [[(play(ROUNDS) - play(0)) / ROUNDS for play in (sandboxed, native)] for _ in range(TRIALS)]
    ours, real = map(statistics.median, zip(*trials, strict=True))
    return ours, real


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    arena = parser.parse_args().arena
    ratios = []
    for name, loop in LOOPS.items():
        with TemporaryDirectory() as scratch:
            ours, real = measure(arena, loop, Path(scratch))
        ratios.append(ours / real)
        print(f"{name:30} {1000 * ours:6.2f} ms against {1000 * real:.2f} ms: {ratios[-1]:.1f} times")
    sys.exit(0 if max(ratios) <= MOST_RATIO else "a target is missed")


if __name__ == "__main__":
    main()
