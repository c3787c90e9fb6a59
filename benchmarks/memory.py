"""Peak memory of a whole table in each game, with a camera and with large uploads. Linux only.

    python -m benchmarks.memory

Run it with `.venv-debian/bin/python`, which `make test-debian` makes, for the OpenCV that a Pi has.
"""

import tempfile
from pathlib import Path

import cv2

from benchmarks.service_parts import NAMES, Service, upload
from benchmarks.watching import family, film, megabytes
from companion.device.check_camera import rendered_table
from companion.games.comet_race.boards import Boards
from vision.imaging.pictures import decode_picture, to_jpeg

_UPLOADS = 3


def measure(folder: Path, game: str, picture: bytes) -> str:
    photo = to_jpeg(cv2.resize(decode_picture(picture).frame, (8000, 6000)), 8000)
    with Service(folder / game, "--camera", str(folder / "table.avi"), "--panel", "virtual") as service:
        assert service.ready().ask("/api/games", {"game": game, "players": NAMES})[0] == 201
        for _each in range(_UPLOADS):
            status, answer = upload(service.port, "/api/photos", "photo", photo)
            assert status == 200, answer
        return f"{game}: {megabytes(family(service.process.pid), 'VmHWM'):.0f} MB, the two processes' peaks added"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        film(Path(name, "table.avi"), "MJPG", False)
        print(f"OpenCV {cv2.__version__}")
        print(measure(Path(name), "chimera", rendered_table()))
        print(measure(Path(name), "comet-race", Boards(Path(name)).picture("comet-town")))
