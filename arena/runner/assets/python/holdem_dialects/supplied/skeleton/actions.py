"""What `get_action` may return."""

from typing import NamedTuple


class FoldAction(NamedTuple): ...


class CallAction(NamedTuple): ...


class CheckAction(NamedTuple): ...


class RaiseAction(NamedTuple):
    amount: int
    """The player's total for this street."""
