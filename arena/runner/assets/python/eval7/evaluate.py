"""Hand values. The greater value wins, and equal ones split."""

from _holdem import eval7_evaluate as evaluate

__all__ = ["evaluate", "handtype"]

_HAND_TYPES = (
    "High Card",
    "Pair",
    "Two Pair",
    "Trips",
    "Straight",
    "Flush",
    "Full House",
    "Quads",
    "Straight Flush",
)


def handtype(value: int) -> str:
    """The kind of hand that has this value, such as "Two Pair"."""
    return _HAND_TYPES[min(value >> 24, 8)]
