"""How soon a move reaches 50 phones, what phones that vanish or stall cost them, and large uploads. Linux only."""

import ctypes
import random
import selectors
import socket
import struct
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import cv2
import numpy as np

from benchmarks.service_parts import (
    NAMES,
    PATIENCE,
    Phone,
    Service,
    process_status,
    random_move,
    resident_mb,
    spread,
    upload,
)
from companion.device.check_camera import rendered_table
from companion.i18n import LANGUAGES
from companion.storage.journal import FILE_NAME, Journal
from companion.storage.shelves import open_shelves
from companion.table.table import Table
from vision.imaging.pictures import decode_picture, to_jpeg
from web.streams import KEPT_FOR_GUESTS, MOST_STREAMS

PHONES = 50
MOVES = 100
_UPLOADS = 6
_BAD = (MOST_STREAMS - KEPT_FOR_GUESTS - PHONES) // 2
_SO_ATTACH_FILTER = 26


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    photo = rendered_table()
    for game in ("chimera", "comet-race"):
        moves = _prepare(folder / game, game)
        with Service(folder / game) as service, ExitStack() as stack:
            port, languages = service.ready().port, list(LANGUAGES)
            phones = [stack.enter_context(closing(Phone(port, languages[n % 3]))) for n in range(PHONES)]
            with _reading(service, photo) as sizes:
                yield (
                    f"A move reaches {PHONES} phones, {game}",
                    spread(_delays(service, phones, moves[:MOVES])),
                )
                if game == "chimera":
                    continue
                for _pair in range(_BAD):
                    stack.enter_context(closing(Phone(port, room=2048)))  # and never read
                    _vanish(stack.enter_context(closing(Phone(port))))
                began = time.monotonic()
                delays = _delays(service, phones, moves[MOVES:])
            yield f"The same, beside {_BAD} stalled and {_BAD} vanished phones", spread(delays)
            while _free_places(port) < 2 * _BAD and time.monotonic() - began < PATIENCE:
                time.sleep(1.5)
            yield "Their threads are free after", f"{time.monotonic() - began:.0f} s"
            half = len(sizes) // 2
            yield (
                f"Memory of the camera's process, after {half} and {len(sizes)} pictures",
                f"{sizes[half - 1]:.0f}, {sizes[-1]:.0f} MB",
            )


def uploads(folder: Path) -> Iterator[tuple[str, str]]:
    grain = np.random.default_rng(1).integers(0, 24, (6000, 8000, 1), np.uint8)
    table = cv2.resize(decode_picture(rendered_table()).frame, (8000, 6000))
    photo = to_jpeg(table + np.minimum(grain, 255 - table), 8000)
    with Service(folder / "uploads") as service, ThreadPoolExecutor(_UPLOADS) as pool:
        port, began = service.ready().port, time.monotonic()
        answers = pool.map(lambda _each: upload(port, "/api/photos", "photo", photo)[0], range(_UPLOADS))
        assert set(answers) == {200}
        peaks = [int(process_status(pid)["VmHWM"]) // 1024 for pid in (service.process.pid, service.child())]
        yield (
            f"{_UPLOADS} uploads at once, of 48 MP and {len(photo) // 10**6} MB each",
            f"{time.monotonic() - began:.1f} s. At most {peaks[0]} MB, and {peaks[1]} MB in the camera's process",
        )


def _prepare(data: Path, game: str) -> list[tuple[int, str]]:
    """Stores a new game that lasts long enough, and returns its moves. Its luck is stored with it."""
    with closing(Journal(data / FILE_NAME)) as journal:
        table, luck = Table(journal, open_shelves(data)), random.Random(1)
        while True:
            table.start(
                game, [*NAMES[:2], str(luck.randrange(999))], {"target": 9000} if game == "chimera" else {}
            )
            played, moves = table.game, []
            while not played.status.over and len(moves) < 2 * MOVES:
                seat, words = random_move(played, luck)
                played = played.after(seat, words)
                moves.append((seat, " ".join(words)))
            if len(moves) == 2 * MOVES:
                return moves


@contextmanager
def _reading(service: Service, photo: bytes) -> Iterator[list[float]]:
    """Keeps the camera's process reading without a pause. Gives that process's memory after each picture."""
    done, sizes = threading.Event(), []

    def read() -> None:
        assert upload(service.port, "/api/photos", "photo", photo)[0] == 200
        sizes.append(resident_mb(service.child()))

    def read_on() -> None:
        while not done.is_set():
            read()

    read()
    thread = threading.Thread(target=read_on)
    thread.start()
    try:
        yield sizes
    finally:
        done.set()
        thread.join()


def _delays(service: Service, phones: list[Phone], moves: list[tuple[int, str]]) -> list[float]:
    """From sending each move until the last phone has the whole of its event."""
    delays, seq = [], service.table["seq"]
    for seat, move in moves:
        time.sleep(0.03)
        began = time.perf_counter()
        status, table = service.ask("/api/moves", {"seat": seat, "move": move, "seq": seq})
        assert status == 200, table
        seq = table["seq"]
        with selectors.DefaultSelector() as waiting:
            for phone in phones:
                waiting.register(phone.socket, selectors.EVENT_READ, bytearray())
            while waiting.get_map():
                for key, _events in waiting.select():
                    key.data.extend(key.fileobj.recv(1 << 17))
                    if b"\n\n" in key.data.partition(b'data: {"seq":%d,' % seq)[2]:
                        waiting.unregister(key.fileobj)
        delays.append(time.perf_counter() - began)
    return delays


def _vanish(phone: Phone) -> None:
    """Its socket drops every packet from now on, as if the phone had left the Wi-Fi."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    phone.socket.setsockopt(
        socket.SOL_SOCKET, _SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(drop_all))
    )


def _free_places(port: int) -> int:
    with ExitStack() as stack:
        return sum(stack.enter_context(closing(Phone(port))).status == 200 for _place in range(2 * _BAD))
