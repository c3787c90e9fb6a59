"""Streams a simulated hand to `companion serve` as MJPEG on 127.0.0.1, in real time."""

import bisect
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2

from benchmarks.recordings import play_back, render
from benchmarks.service_parts import NAMES, Service, wait_until
from companion.games.base import Words
from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.simulator.party import Deed, Party, PlayedHand
from companion.simulator.rig import Script
from companion.simulator.stage import Stage

_RATE, _STILL_RATE = 10, 1
"""Frames a second that are sent, and that are drawn anew while no arm is in view."""


@dataclass(frozen=True)
class Film:
    frames: list[tuple[float, bytes]]
    bids: list[tuple[float, int, Words]]
    truth: PlayedHand


@dataclass(frozen=True)
class Streamed:
    same: bool
    """The score before any answer is that of the same hand on the simulated clock."""
    right: bool
    delays: list[float]
    """For each fanned play that showed, the seconds from when its hand left, or any that came right after it."""


def stream_hand(script: Script) -> Streamed:
    with tempfile.TemporaryDirectory() as folder:
        result, _station = next(play_back(render(script, 1, Path(folder) / "simulated")))
        points, delays = _watched(_filmed(script), Path(folder) / "live")
    return Streamed(points == result.points, points == result.truth.sheet.points, delays)


def _filmed(script: Script) -> Film:
    """Drawing is slower than real time, so it is done first."""
    stage = Stage(script.seed)
    frames: list[tuple[float, bytes]] = []
    bids: list[tuple[float, int, Words]] = []

    was_moving = False

    def wait(seconds: float) -> None:
        nonlocal was_moving
        until = stage.now + seconds
        while stage.now < until:
            stage.advance(1 / _RATE)
            moving = any(arm.began - 0.1 < stage.now for arm in stage.arms)
            changed, was_moving = moving or was_moving, moving
            if changed or not frames or stage.now - frames[-1][0] > 1 / _STILL_RATE:
                frames.append(
                    (
                        stage.now,
                        cv2.imencode(".jpg", stage.grab(), (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes(),
                    )
                )

    truth = Party(stage, script, wait, lambda seat, words: bids.append((stage.now, seat, words))).play_hand()
    return Film(frames, bids, truth)


def _watched(film: Film, data: Path) -> tuple[tuple[int, ...] | None, list[float]]:
    began = [float("inf")]
    bids, delays = list(film.bids), []
    awaited = [deed for deed in film.truth.deeds if deed.kind == "play" and "squared" not in deed.habits]
    with _streaming(film, began) as url, Service(data, "--camera", url).ready() as service:
        service.ask("/api/games", {"game": "chimera", "players": NAMES})
        wait_until(lambda: service.table["view"]["table"]["camera"], "the camera to open")
        time.sleep(3)
        began[0] = time.monotonic()
        while (now := time.monotonic() - began[0]) < film.frames[-1][0] + 1:
            if bids and bids[0][0] <= now:
                _at, seat, words = bids.pop(0)
                service.move(seat, " ".join(words))
            last = [play["cards"] for play in service.table["plays"][-2:]]
            for deed in [deed for deed in awaited if deed.began < now and card_words(deed.cards) in last]:
                awaited.remove(deed)
                delays += [max(0.0, now - _left(deed, film.truth))] if now < deed.ended + 8 else []
            time.sleep(0.1)
        sheet = service.table["view"]["sheet"]
    return tuple(sheet[0]["points"]) if len(sheet) == 1 else None, delays


def _left(deed: Deed, hand: PlayedHand) -> float:
    left = deed.ended
    for later in hand.deeds[hand.deeds.index(deed) + 1 :]:
        if "quick" not in later.habits:
            break
        left = max(left, later.ended)
    return left


@contextmanager
def _streaming(film: Film, began: list[float]) -> Iterator[str]:
    times = [at for at, _jpeg in film.frames]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while True:
                    jpeg = film.frames[max(0, bisect.bisect(times, time.monotonic() - began[0]) - 1)][1]
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
                    time.sleep(1 / _RATE)

        def log_message(self, format: str, *args: object) -> None:
            """Nothing is worth logging."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
