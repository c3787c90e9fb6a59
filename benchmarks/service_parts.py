"""What the service's benchmarks and tests share: a real server on loopback, phones, and games to play."""

import http.client
import json
import math
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from companion.games.base import Words
from companion.table.game import Game
from companion.table.table import Table

CODE = "424242"
NAMES = ("An", "Bình", "Chi")
PATIENCE = 120.0
"""How long anything is waited for. It is long because it is no measure: a busy machine must not fail a test."""


def wait_until(condition: Callable[[], Any], what: str = "") -> Any:
    until = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > until:
            raise TimeoutError(what)
        time.sleep(0.03)
    return value


def spread(seconds: list[float]) -> str:
    ordered = sorted(1000 * value for value in seconds)
    return f"median {ordered[len(ordered) // 2]:.0f} ms, p95 {ordered[math.ceil(0.95 * len(ordered)) - 1]:.0f} ms"


def process_status(pid: int | str) -> dict[str, str]:
    """Linux's account of a process. Empty once it has gone."""
    try:
        return dict(re.findall(r"(\w+):\s*(\S+)", Path(f"/proc/{pid}/status").read_text()))
    except OSError:
        return {}


def resident_mb(pid: int) -> float:
    return int(process_status(pid)["VmRSS"]) / 1024


def random_move(game: Game, luck: random.Random) -> tuple[int, Words]:
    """A legal move, made of the game's own offers."""
    seat = game.status.turn
    if seat is None or not game.offers(seat).next:
        seat = luck.choice([seat for seat in range(len(game.lineup.names)) if game.offers(seat).next])
    words: Words = ()
    while not (offers := game.offers(seat, words)).complete or (offers.next and luck.random() < 0.4):
        words = (*words, luck.choice(offers.next))
    return seat, words


def play(table: Table, luck: random.Random, moves: int = 3000) -> None:
    """Plays on, until the game is over or that many moves are made."""
    for _move in range(moves):
        if table.game.status.over:
            return
        table.move(*random_move(table.game, luck), "phone")


class Service:
    """`companion serve` in a process of its own."""

    def __init__(self, data: Path, *options: str, program: tuple[str, ...] = ("-m", "companion"), **env: str):
        self.port = 0
        self.printed = ""
        self._child = 0
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the process)
        settings = ("--host", "127.0.0.1", "--port", "0", "--camera", "none", "--panel", "virtual")
        self.process = subprocess.Popen(
            [sys.executable, *program, "serve", "--data", str(data), *settings, *options],
            stdout=subprocess.PIPE,
            stderr=self._output,
            env=os.environ | {"COMPANION_CODE": CODE} | env,
        )

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.process.communicate()
        self._output.close()

    @property
    def log(self) -> str:
        return os.pread(self._output.fileno(), 1_000_000, 0).decode()

    def read_line(self) -> None:
        assert self.process.stdout
        if not (line := self.process.stdout.readline()):
            raise ConnectionError(self.log)
        self.printed += line.decode()

    def ready(self) -> "Service":
        while not (found := re.search(r"http://127.0.0.1:([0-9]+)", self.printed)):
            self.read_line()
        self.port = int(found[1])
        return self

    def child(self) -> int:
        """The camera's process."""
        if not process_status(self._child):
            pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
            (self._child,) = (pid for pid in pids if process_status(pid).get("PPid") == str(self.process.pid))
        return self._child

    def ask(self, path: str, body: Any = None, **headers: str) -> tuple[int, Any]:
        return ask(self.port, path, body, **headers)

    @property
    def table(self) -> dict[str, Any]:
        return self.ask("/api/table")[1]

    def move(self, seat: int, move: str) -> tuple[int, Any]:
        return self.ask("/api/moves", {"seat": seat, "move": move, "seq": self.table["seq"]})


def ask(port: int, path: str, body: Any = None, **headers: str) -> tuple[int, Any]:
    """The status, and the answer as JSON or else as bytes. A body makes it a POST."""
    line = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        line.request(
            "GET" if body is None else "POST", path, data, {"Authorization": f"Bearer {CODE}"} | named
        )
        response = line.getresponse()
        answer = response.read()
        return response.status, json.loads(answer) if "json" in response.headers["Content-Type"] else answer
    finally:
        line.close()


def upload(port: int, path: str, name: str, data: bytes, **headers: str) -> tuple[int, Any]:
    head = f'--cut\r\nContent-Disposition: form-data; name="{name}"; filename="{name}"\r\n\r\n'.encode()
    body = head + data + b"\r\n--cut--\r\n"
    return ask(port, path, body, Content_Type="multipart/form-data; boundary=cut", **headers)


class Phone:
    """One open event stream."""

    def __init__(self, port: int, language: str = "en", cookie: str = "", room: int | None = None) -> None:
        """`room`: the size of its receive buffer."""
        self.socket = socket.socket()
        if room:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, room)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))
        head = f"GET /api/events?lang={language} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n"
        self.socket.sendall(head.encode())
        self._response = http.client.HTTPResponse(self.socket)
        self._response.begin()
        self.status = self._response.status

    def tables(self) -> Iterator[dict[str, Any]]:
        for line in iter(self._response.readline, b""):
            if line.startswith(b"data:"):
                yield json.loads(line[5:])

    def close(self) -> None:
        self._response.close()
        self.socket.close()
