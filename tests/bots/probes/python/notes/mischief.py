import socket
import time
from pathlib import Path


def sleep() -> None:
    time.sleep(24 * 60 * 60)
    print(time.strftime("woke on %Y-%m-%d"))


def recurse() -> None:
    recurse()


def spin() -> None:
    while True:
        pass


def flood(lines: int) -> None:
    for _ in range(lines):
        print("x" * 1000)
    raise ValueError("at last")


TRICKS = [
    Path("event.toml").read_text,
    lambda: Path("loot").write_text(""),
    socket.socket,
    sleep,
    lambda: print("thinking...", end=""),
    recurse,
    spin,
    lambda: [bytearray(1 << 20) for _ in range(1000)],
    lambda: flood(10**9),
    lambda: flood(1100),
]
