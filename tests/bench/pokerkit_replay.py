"""Replay every hand of a .phhs file with PokerKit, and print how many there were."""

import sys
from collections import deque
from pathlib import Path

from pokerkit import HandHistory

if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as file:
        final_states = [deque(history, maxlen=1)[0].status for history in HandHistory.load_all(file)]
    print(final_states.count(False))
