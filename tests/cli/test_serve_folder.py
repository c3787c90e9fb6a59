"""The main job, from outside: `serve` reads a folder of pictures and plays them."""

import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import cv2

from companion.simulator.chimera.art import poker_card
from tests.pictures import table_with
from tests.support import CODE, NAMES

_PATIENCE = 60


@contextmanager
def serving(camera, data):
    options = ["--host", "127.0.0.1", "--port", "0", "--camera", str(camera), "--data", str(data)]
    command = [sys.executable, "-m", "companion", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            port = next(found[1] for line in process.stdout if (found := re.search(r":(\d+)/\?code", line)))
            yield Served(f"http://127.0.0.1:{port}")
        finally:
            process.terminate()


class Served:
    def __init__(self, url):
        self.url = url

    def fetch(self, path, **body):
        data = json.dumps(body).encode() if body else None
        request = Request(self.url + path, data, {"Authorization": f"Bearer {CODE}"})
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.read()

    def open_the_play(self):
        table = json.loads(self.fetch("/api/games", game="chimera", players=NAMES))
        self.fetch("/api/moves", seat=0, move="bid 40", seq=table["seq"])

    def view_once(self, ready):
        deadline = time.monotonic() + _PATIENCE
        while not ready(view := json.loads(self.fetch("/api/table"))["view"]):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view


def plays(view):
    return [(play["seat"], " ".join(play["cards"])) for play in view["plays"]]


def test_real_photos_are_entered_or_refused(shared_data, tmp_path):
    photos, folder = shared_data / "photos", tmp_path / "camera"
    folder.mkdir()
    with serving(folder, tmp_path / "data") as table:
        table.open_the_play()
        shutil.copy(photos / "poker-ee326" / "5hearts.jpg", folder / "1.jpg")
        shutil.copy(photos / "poker-ee326" / "3clubs.jpg", folder / "2.jpg")
        view = table.view_once(lambda view: view["table"]["prompt"])
        assert view["table"]["prompt"]["text"] == "Bình: A single 3 doesn't beat a single 5"
        refused = table.fetch("/panel.png")
        shutil.copy(photos / "poker-maedakenji" / "Kh.jpg", folder / "3.jpg")
        view = table.view_once(lambda view: len(view["plays"]) == 2)
        assert (plays(view), view["table"]["prompt"]) == ([(0, "5"), (1, "H")], None)
        assert table.fetch("/panel.png") != refused


def test_a_restart_does_not_play_a_folder_again(tmp_path):
    folder = tmp_path / "camera"
    folder.mkdir()
    for number, (rank, expected) in enumerate([(4, [(0, "4 4")]), (9, [(0, "4 4"), (1, "9 9")])]):
        cv2.imwrite(str(folder / f"{number}.jpg"), table_with([poker_card(rank, 0), poker_card(rank, 1)]))
        with serving(folder, tmp_path / "data") as table:
            if number == 0:
                table.open_the_play()
            assert plays(table.view_once(lambda view, n=number: len(view["plays"]) > n)) == expected


def test_a_video_is_played(tmp_path):
    path, cards = tmp_path / "game.avi", [poker_card(7, 0), poker_card(7, 1)]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 2, (1920, 1080))
    for frame in [table_with([])] * 4 + [table_with(cards)] * 2:
        video.write(frame)
    video.release()
    with serving(path, tmp_path / "data") as table:
        table.open_the_play()
        assert plays(table.view_once(lambda view: view["plays"])) == [(0, "7 7")]
