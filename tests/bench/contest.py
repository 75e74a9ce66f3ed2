"""A class that uploads just before a deadline, and then a challenge, with a reader on the site."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

STUDENTS = 40
MOST_UPLOAD_SECONDS = 180
MOST_CHALLENGE_SECONDS = 60
MOST_PAGE_RATIO = 10
PAGES = ["", "nights/1/index.html", "bots/1.html", "nights/1/hands/g1t1h1.html", "api/v1/standings"]


class Site:
    def __init__(self, port: int) -> None:
        self.port = port

    def ask(self, path: str, token: str = "", body: bytes | None = None) -> bytes:
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(
            "GET" if body is None else "POST", f"/{path}", body, {"Authorization": f"Bearer {token}"}
        )
        reply = connection.getresponse()
        text = reply.read()
        connection.close()
        if reply.status >= 300:
            raise RuntimeError(f"{path}: {reply.status} {text!r}")
        return text

    def api(self, route: str, token: str = "", body: bytes | None = None) -> Any:
        return json.loads(self.ask(f"api/v1/{route}", token, body))

    def page_times(self, until: Callable[[], bool]) -> list[float]:
        """The median and the slowest 1%, in milliseconds."""
        times: list[float] = []
        while not until():
            for page in PAGES:
                started = time.perf_counter()
                self.ask(page)
                times.append(1e3 * (time.perf_counter() - started))
                time.sleep(0.02)
        return [statistics.median(times), statistics.quantiles(times, n=100)[-1]]

    def upload_at(self, moment: float, token: str, source: str) -> tuple[int, float]:
        """The night that it is entered for, and when the answer came."""
        time.sleep(max(0.0, moment - time.time()))
        return self.api("submissions", token, source.encode())["night"], time.time()

    def challenge(self, token: str, opponent: str) -> tuple[int, float]:
        """The hands that were played, and the seconds that it took."""
        started = time.time()
        route = f"challenges/{self.api(f'challenges?opponent={opponent}', token, b'')['id']}"
        while (challenge := self.api(route, token))["state"] in ("queued", "playing"):
            time.sleep(0.2)
        return challenge["result"]["hands"], time.time() - started


def measure(site: Site, league: Callable[..., Any], tokens: list[str], starter: str, spread: float) -> bool:
    idle_until = time.time() + 15
    idle = site.page_times(lambda: time.time() > idle_until)
    first = time.time() + 2
    deadline = int(first + spread) + 2
    league("schedule", "--zone", "UTC", f"{datetime.fromtimestamp(deadline, UTC):%F %T}")
    with ThreadPoolExecutor(STUDENTS) as pool:
        uploads: list[Future[tuple[int, float]]] = [
            pool.submit(
                site.upload_at, first + spread * index / (STUDENTS - 1), token, f"{starter}\n# {index}\n"
            )
            for index, token in enumerate(tokens)
        ]
        uploading = site.page_times(lambda: all(upload.done() for upload in uploads))
        nights, answered = zip(*(upload.result() for upload in uploads), strict=True)
        while (night := site.api("nights/2"))["state"] != "played":
            time.sleep(0.5)
        played = pool.submit(site.challenge, tokens[0], "student1")
        challenging = site.page_times(played.done)
    in_time = sum(row["author"] is not None for row in night["standings"]) if set(nights) == {2} else 0
    seconds, (hands, challenge_seconds) = max(answered) - first, played.result()
    print(f"{in_time} of {STUDENTS} uploads made the night.")
    print(f"All were answered {seconds:.0f} s after the first came.")
    print(f"A challenge of {hands:,} hands took {challenge_seconds:.0f} s.")
    print(f"Idle, the median page took {idle[0]:.1f} ms, and the slowest 1% {idle[1]:.1f} ms.")
    worst = 0.0
    for what, times in [("the uploads", uploading), ("the challenge", challenging)]:
        ratios = [busy / calm for busy, calm in zip(times, idle, strict=True)]
        worst = max(worst, *ratios)
        print(f"During {what} they took {ratios[0]:.1f} and {ratios[1]:.1f} times as long.")
    is_fast = seconds <= MOST_UPLOAD_SECONDS and challenge_seconds <= MOST_CHALLENGE_SECONDS
    return in_time == STUDENTS and is_fast and worst <= MOST_PAGE_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=os.path.abspath)
    parser.add_argument("--spread", type=float, default=10, help="the seconds over which the uploads arrive")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:

        def arena(*words: str) -> Any:
            command = [arguments.arena, *words, "--json"]
            return json.loads(subprocess.run(command, cwd=scratch, check=True, capture_output=True).stdout)

        def league(command: str, *words: str) -> Any:
            return arena("league", command, "club", *words)

        league("init")
        rules = Path(scratch, "club/event.toml")
        rules.write_text(rules.read_text().replace("games = 1000", "games = 2"))
        for bot in ["textbook", "call"]:
            league("submit", bot)
        league("night")
        arena("bot", "new", "mine", "--lang", "python")
        # A league's machine installs the sandbox's Python once.
        arena("bot", "check", "./mine")
        Path(scratch, "class.txt").write_text("".join(f"student{index}\n" for index in range(STUDENTS)))
        tokens = [invite["token"] for invite in league("invite", "--roster", "class.txt")["invites"]]
        serve = [arguments.arena, "serve", "club", "--port", "0", "--json"]
        with subprocess.Popen(
            serve, cwd=scratch, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server:
            try:
                assert server.stdout
                site = Site(json.loads(server.stdout.readline())["port"])
                is_met = measure(
                    site, league, tokens, Path(scratch, "mine/bot.py").read_text(), arguments.spread
                )
            finally:
                server.terminate()
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
