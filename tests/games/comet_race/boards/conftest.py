import io

import pytest
from PIL import Image

from companion.games.comet_race.boards import Boards


@pytest.fixture
def boards(tmp_path):
    return Boards(tmp_path / "data")


@pytest.fixture
def town(boards):
    """A fresh copy of our board's document."""
    return boards.load("comet-town")


@pytest.fixture
def photo():
    """Half the size of our board's picture."""
    file = io.BytesIO()
    Image.new("RGB", (1050, 742), "teal").save(file, "PNG")
    return file.getvalue()
