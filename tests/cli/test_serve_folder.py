"""The main job, from outside: `serve` reads a folder of pictures and plays them."""

import shutil

import cv2

from benchmarks.service_parts import Service, wait_until
from companion.simulator.card_art import poker_card
from tests.pictures import table_with
from tests.support import NAMES


class Served(Service):
    def open_the_play(self):
        self.ask("/api/games", {"game": "chimera", "players": NAMES})
        self.move(0, "bid 40")

    def view_once(self, ready):
        return wait_until(lambda: ready(view := self.table["view"]) and view)


def serving(camera, data):
    return Served(data, "--camera", str(camera)).ready()


def plays(view):
    return [(play["seat"], " ".join(play["cards"])) for play in view["plays"]]


def test_real_photos_are_entered_or_refused(shared_data, tmp_path):
    photos, folder = shared_data / "photos", tmp_path / "camera"
    folder.mkdir()
    with serving(folder, tmp_path / "data") as table:
        table.open_the_play()
        shutil.copy(photos / "poker-ee326" / "5hearts.jpg", folder / "1.jpg")
        shutil.copy(photos / "poker-ee326" / "3clubs.jpg", folder / "2.jpg")
        (question,) = wait_until(lambda: table.table["questions"])
        assert question["text"] == "Bình: A single 3 doesn't beat a single 5"
        refused = table.ask("/panel.png")
        shutil.copy(photos / "poker-maedakenji" / "Kh.jpg", folder / "3.jpg")
        view = table.view_once(lambda view: len(view["plays"]) == 2)
        assert (plays(view), table.table["questions"]) == ([(0, "5"), (1, "H")], [])
        assert table.ask("/panel.png") != refused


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
