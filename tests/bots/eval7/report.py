"""Uses all of eval7. As a script it prints what the real one gives, and as a bot it logs what ours does."""

import random
import sys
from binascii import crc32
from collections import Counter

import eval7
from eval7 import Card, Deck, HandRange
from eval7.evaluate import handtype
from eval7.rangestring import RangeStringError, string_to_hands, string_to_tokens, tokens_to_string

TERMS = ["AA", "77", "22", "AKs", "a5s", "A2s", "2A", "A9", "KQo", "K8o"]
TERMS += ["5 4 o", "AhKh", "2c 2s", "AsAs", "QQs", "X"]
SIGNS = [",", ", ", " ,", "-", " - ", "+,", "+, 40%(", ", 0.25(", ",.5 (", "),", "), 3(", " ", ""]


def cards(text):
    return [Card(name) for name in text.split()]


def attempt(work, *arguments):
    try:
        return work(*arguments)
    except (IndexError, RangeStringError, TypeError, ValueError) as error:
        return type(error).__name__


def hands():
    # Short decks, with the aces at either end, make the rare hands common.
    decks = [Deck(), Deck(), Deck(), Deck()]
    del decks[2].cards[20:48], decks[3].cards[:28]
    for block in range(100):
        values = [eval7.evaluate(decks[block % 4].sample(5 + index % 3)) for index in range(1000)]
        yield (
            "values",
            len(values),
            crc32(repr(values).encode()),
            sorted(Counter(map(handtype, values)).items()),
        )


def decks():
    deck = Deck()
    yield deck, eval7.ranks, eval7.suits, [(str(card), card.rank, card.suit, card.mask) for card in deck]
    while deck:
        deck.shuffle()
        yield (
            len(deck),
            deck[0],
            deck.peek(2),
            [attempt(deck.sample, n) for n in (0, 2, 5, 6, 53)],
            deck.deal(4),
        )
    yield attempt(deck.deal, 1), attempt(deck.peek, 1), random.random()
    some = Deck().sample(6)
    yield sorted(some), [(a < b, a <= b, a == b, a != b, a > b, a >= b) for a in some for b in some]
    yield Card("As") in Deck(), Card("As") == "As", len({Card("As"), Card("As")}), attempt(max, Card("As"), 1)
    yield [attempt(Card, name) for name in ("Asx", ["T", "d"], "as", "10s", "A", 7)]


def ranges():
    texts = ["", "AJ+, ATs, KQ+, 33-JJ, 0.8(QQ+, KJs)", "22+,A2+,K2+,Q2+,J2+,T2+", "AA,", "15%"]
    for count in [1, 1, 2, 2, 3] * 200:
        text = "".join(
            random.choice(SIGNS) + random.choice(TERMS[: random.choice([10, 16])]) for _ in range(count)
        )
        texts.append(random.choice(TERMS) + text + ")" * (text.count("(") - text.count(")")))
    for text in texts:
        if eval7.rangestring.validate_string(text):
            found = HandRange(text)
            assert list(found) == found.hands == string_to_hands(found.string)
            yield "range", text, found.tokens, len(found), crc32(repr(found.hands).encode())
            yield tokens_to_string(found.tokens)
        else:
            yield text, attempt(HandRange, text)
    yield tokens_to_string([*string_to_tokens("#UTG#, AA, 2(#a_1#)"), ("KA", 1.0), ("AQ", 1.0)])


def equities():
    narrow, wide = HandRange("TT+, AA, 0.1(AQs+, 76s)"), HandRange("22+, A2+, K8+, T9")
    for villain in (narrow, wide, wide.hands[:20]):
        for _ in range(20):
            dealt = Deck().sample(7)
            yield eval7.py_hand_vs_range_exact(dealt[:2], villain, dealt[2:])
    yield eval7.py_all_hands_vs_range(
        HandRange("AsAd, 98s"), HandRange("AA, KhKd"), cards("Kc Ac 7s 6d 2h"), 999
    )
    # The real one takes the clock as its seed unless it is given one.
    eval7.xorshift_rand.seed(1)
    for board in ("", "Qh 7h 2c", "Qh 7h 2c Jd"):
        yield "about", eval7.py_hand_vs_range_monte_carlo(cards("Ah Kh"), wide, cards(board), 200_000)
        shares = eval7.py_all_hands_vs_range(HandRange("AsKs, 9c9d"), narrow, cards(board), 200_000)
        yield from (("about", share) for share in shares.values())
        # The real one is exact only on the river.
        exact = eval7.py_hand_vs_range_exact if sys.platform == "wasi" else None
        question = cards("Ah Kh"), narrow, cards(board)
        yield "about", exact(*question) if exact else eval7.py_hand_vs_range_monte_carlo(*question, 200_000)


random.seed(1)
REPORT = "\n".join(str(line) for part in (hands, decks, ranges, equities) for line in part())

if sys.platform == "wasi":
    from holdem import CALL, Bot, log, run

    class Reporter(Bot):
        def game_start(self, game):
            log(REPORT)

        def act(self, view):
            return CALL

    run(Reporter)
else:
    print(REPORT)
