"""Run with `python3 -m unittest`."""

import random
import unittest

from bot import MyBot
from holdem import CALL, FOLD
from holdem.testing import view


class MyBotTest(unittest.TestCase):
    def setUp(self) -> None:
        random.seed(1)

    def test_raises_with_aces(self) -> None:
        self.assertEqual(MyBot().act(view("As Ah", pot=30, to_call=20)).kind, "raise")

    def test_calls_a_small_bet_with_a_draw(self) -> None:
        self.assertEqual(MyBot().act(view("6s 5s", "Ks 9s 2d", pot=120, to_call=20)), CALL)

    def test_folds_nothing_to_a_large_bet(self) -> None:
        self.assertEqual(MyBot().act(view("7c 2d", "As Kh Qh", pot=500, to_call=400)), FOLD)
