"""Runs the PPO example. Its network must enter a league, and beat `equity` but not `blueprint`.

Arguments go to the example. With another --opponent, it need not beat `equity`.
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import holdem_arena as arena

MOST_CPU_MINUTES = 30
EXAMPLE = Path(__file__).resolve().parents[2] / "arena/python/examples/train_ppo.py"


def main() -> int:
    with TemporaryDirectory() as scratch:

        def python(*arguments: str | Path) -> None:
            subprocess.run([sys.executable, *arguments], cwd=scratch, check=True)

        python(EXAMPLE, *sys.argv[1:])
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        minutes = (usage.ru_utime + usage.ru_stime) / 60
        python("-m", "holdem_arena", "league", "init", "league")
        python(
            "-m", "holdem_arena", "league", "submit", "league", "ppo/bot.wasm", "--name=ppo", "--author=ann"
        )
        results = [
            arena.compare(Path(scratch, "ppo/bot.wasm"), opponent, hands=100_000, no_stop=True, save=False)
            for opponent in ("equity", "textbook", "shark", "blueprint")
        ]
    print(f"\nThe example took {minutes:.1f} CPU minutes.")
    for result in results:
        print(f"Against {result.b}: {result.estimate:+.0f} bb/100 ({result.low:+.0f} to {result.high:+.0f})")
    has_learned = results[0].verdict == "a_better" or any("--opponent" in word for word in sys.argv)
    return int(minutes > MOST_CPU_MINUTES or not has_learned or results[-1].verdict == "a_better")


if __name__ == "__main__":
    sys.exit(main())
