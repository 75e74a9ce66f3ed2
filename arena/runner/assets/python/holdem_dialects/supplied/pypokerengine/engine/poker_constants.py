"""PyPokerEngine's numbers for actions and streets."""


class PokerConstants:
    class Action:
        FOLD, CALL, RAISE, SMALL_BLIND, BIG_BLIND, ANTE = range(6)

    class Street:
        PREFLOP, FLOP, TURN, RIVER, SHOWDOWN, FINISHED = range(6)
