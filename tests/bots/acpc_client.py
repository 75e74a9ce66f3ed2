"""An ACPC client that holds every state to ACPC's rules, and can misbehave.

usage: acpc_client.py BEHAVIOUR GAME_FILE HOST PORT
"""

import os
import random
import socket
import sys
import time

BEHAVIOUR, GAME_FILE, HOST, PORT = sys.argv[1:]
with open(GAME_FILE) as file:
    GAME = {key.strip(): numbers.split() for key, _, numbers in (line.partition("=") for line in file)}
BLINDS = [int(blind) for blind in GAME["blind"]]
PLAYERS = len(BLINDS)
IS_LIMIT = "limit" in GAME
STACK = 2**31 if IS_LIMIT else int(GAME["stack"][0])


class Hand:
    """The state after a betting string, which must be legal."""

    def __init__(self, betting: str) -> None:
        self.paid = BLINDS.copy()
        self.live = list(range(PLAYERS))
        self.open(0)
        streets = betting.split("/")
        for street, text in enumerate(streets):
            for action in text.replace("f", " f").replace("c", " c").replace("r", " r").split():
                assert street == self.street
                self.play(action)
        assert len(streets) == self.street + 1

    def open(self, street: int) -> None:
        self.street, self.actions, self.raises, self.step = street, 0, 0, max(BLINDS)
        self.queue = self.able_from(int(GAME["firstPlayer"][street]) - 1)

    def able_from(self, first: int) -> list[int]:
        able = [player for player in self.live if self.paid[player] < STACK]
        return sorted(able, key=lambda player: (player - first) % PLAYERS)

    def least_raise(self) -> int | None:
        if self.actions + PLAYERS > 64 or max(self.paid) == STACK:
            return None
        if not IS_LIMIT:
            return min(max(self.paid) + self.step, STACK)
        is_open = self.raises < int(GAME["maxRaises"][self.street])
        return max(self.paid) + int(GAME["raiseSize"][self.street]) if is_open else None

    def play(self, action: str) -> None:
        player, bet, least = self.queue.pop(0), max(self.paid), self.least_raise()
        self.actions += 1
        if action == "f":
            assert self.paid[player] < bet
            self.live.remove(player)
        elif action == "c":
            self.paid[player] = bet
        else:
            assert least and (action == "r") == IS_LIMIT
            self.paid[player] = total = least if IS_LIMIT else int(action[1:])
            assert least <= total <= STACK
            self.raises, self.step = self.raises + 1, max(self.step, total - bet)
            self.queue = [other for other in self.able_from(player) if other != player]
        if len(self.live) == 1:
            self.queue = []
        elif not self.queue and self.street < 3 and len(self.able_from(0)) > 1:
            self.open(self.street + 1)
        elif not self.queue:
            self.street = 3


def choose(hand: Hand, rng: random.Random) -> str:
    if BEHAVIOUR.startswith("say:"):
        return BEHAVIOUR[4:]
    choices = ["c"] * 4 + ["f"] * (hand.paid[hand.queue[0]] < max(hand.paid))
    if least := hand.least_raise():
        choices += ["r"] * 2 if IS_LIMIT else [f"r{least}", f"r{min(2 * least, STACK)}"]
    return rng.choice(choices)


def misbehave(connection: socket.socket, state: str) -> None:
    if BEHAVIOUR == "raise-when-due":
        raise ValueError("no idea")
    if BEHAVIOUR == "exit-after-responding":
        connection.sendall(f"{state}:c\r\n".encode())
        sys.exit(3)
    if BEHAVIOUR.startswith("hang-up"):
        connection.shutdown(socket.SHUT_RDWR)
        time.sleep(0.05 if BEHAVIOUR == "hang-up-and-exit" else 999)
        sys.exit(3)
    if BEHAVIOUR == "hang":
        time.sleep(999)
    if BEHAVIOUR == "chatter":
        connection.sendall(f"# hello\r\n\r\nMATCHSTATE:0:99999::|:f\r\n{state}:c\r\n{state}:f\r\n".encode())
    while BEHAVIOUR.startswith("flood"):
        connection.sendall((b"#" * 999 + b"\n" * (BEHAVIOUR == "flood-with-lines")) * 99)


def main() -> None:
    print(os.environ["ARENA_PARAMS"], os.getpid(), HOST)
    if BEHAVIOUR == "exit-at-once":
        sys.exit(0)
    if BEHAVIOUR == "never-connect":
        time.sleep(999)
    if BEHAVIOUR == "go-to-background" and os.fork():
        sys.exit(0)
    connection, rng = socket.create_connection((HOST, int(PORT))), random.Random(1)
    connection.sendall(b"hello\r\n" if BEHAVIOUR == "no-version" else b"VERSION:2.0.0\r\n")
    if BEHAVIOUR == "exit-after-version":
        sys.exit(3)
    for line in connection.makefile(newline=""):
        assert line.endswith("\r\n")
        print(state := line.strip())
        _, position, _, betting, cards = state.split(":")
        hand = Hand(betting)
        assert [len(board) for board in cards.split("/")[1:]] == [6, 2, 2][: hand.street]
        if hand.queue[:1] == [int(position)]:
            misbehave(connection, state)
            connection.sendall(f"{state}:{choose(hand, rng)}\r\n".encode())


main()
