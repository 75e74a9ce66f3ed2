"""Play hands between callers with PokerKit for a few seconds, and print the hands a CPU second."""

import sys
from time import process_time

from pokerkit import Automation, NoLimitTexasHoldem

SECONDS = 3

if __name__ == "__main__":
    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (10, 20), 20)
    seats, hands, started = int(sys.argv[1]), 0, process_time()
    while process_time() - started < SECONDS:
        state = game(2000, seats)
        while state.status:
            state.check_or_call()
        hands += 1
    print(hands / (process_time() - started))
