"""Play random hands with PokerKit, full of short stacks and ties, and print them as a .phhs file.

usage: pokerkit_hands.py HANDS
"""

import random
import sys
import warnings

from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory, Mode, NoLimitTexasHoldem, Poker, State

AUTOMATIONS = tuple(step for step in Automation if step != Automation.RUNOUT_COUNT_SELECTION)
ANTES: list[tuple[bool, int | dict[int, int]]] = [(True, 0), (True, 2), (False, 2), (False, {1: 10})]


def random_game(players: int) -> Poker:
    blinds = random.choice([(5, 10), (5, 10), (10, 10), (5, 10, 20)[:players]])
    trims, antes = random.choice(ANTES)
    if random.random() < 0.4:
        return FixedLimitTexasHoldem(AUTOMATIONS, trims, antes, blinds, 10, 20, mode=Mode.CASH_GAME)
    return NoLimitTexasHoldem(AUTOMATIONS, trims, antes, blinds, 10, mode=Mode.CASH_GAME)


def act(state: State, boards: int) -> None:
    choice = random.random()
    if state.can_select_runout_count():
        state.select_runout_count(boards)
    elif choice < 0.3 and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        assert least is not None
        assert most is not None
        state.complete_bet_or_raise_to(random.choice([least, least, random.randint(least, most)]))
    elif choice > 0.85 and state.checking_or_calling_amount:
        state.fold()
    else:
        state.check_or_call()


def random_hand() -> HandHistory:
    players = random.randint(2, 6)
    game = random_game(players)
    state = game([random.randint(1, random.choice([25, 60, 200])) for _ in range(players)], players)
    boards = random.choice([1, 1, 2, 3])
    while state.status:
        act(state, boards)
    return HandHistory.from_game_state(
        game, state, ante_trimming_status=state.ante_trimming_status, finishing_stacks=list(state.stacks)
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    random.seed(1)
    print(HandHistory.dumps_all(random_hand() for _ in range(int(sys.argv[1]))))
