import io
import unicodedata

import pytest
from PIL import Image

from companion.errors import Refusal
from companion.games.comet_race.boards import Boards


def test_built_in_boards_come_first(boards, town):
    boards.save("Attic", town)
    assert boards.names() == ["comet-town", "no-map", "Attic"]
    assert boards.load("No-Map")["mapped"] is False


def test_draft_is_saved_as_it_grows(boards, town, photo):
    assert [problem.code for problem in boards.add("Ours", photo)] == ["board_empty"]
    assert boards.save("Ours", town | {"cells": town["cells"][:5]})
    assert (boards.drafts(), len(boards.document("Ours")["cells"])) == (["Ours"], 5)
    with pytest.raises(Refusal, match="board_landmark"):
        boards.load("Ours")
    assert boards.save("Ours", town) == []
    assert boards.drafts() == [] and "Ours" in boards.names()


def test_positions_are_pixels_of_the_picture(boards, town, photo):
    boards.add("Ours", photo, town)
    for name in ("Ours", "comet-town"):
        assert list(Image.open(io.BytesIO(boards.picture(name))).size) == boards.load(name)["size"]
    assert boards.load("Ours")["cells"][0]["x"] == town["cells"][0]["x"] / 2
    with pytest.raises(Refusal, match="board_other_shape"):
        boards.add("Other", photo, town | {"size": [2100, 2100]})


def test_photo_alone_does_not_wipe_a_map(boards, town, photo):
    boards.save("Ours", town)
    with pytest.raises(Refusal, match="board_exists"):
        boards.add("ours", photo)


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "Bàn của Nguyễn", "年獸", "CON", "."])
def test_names_are_text_not_paths(boards, town, tmp_path, name):
    boards.save(name, town)
    assert boards.load(unicodedata.normalize("NFD", name.upper()))["name"] == name
    assert [path.parent for path in tmp_path.rglob("*.json")] == [tmp_path / "data" / "boards"]


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "{a}", "a\0", "Comet-Town"])
def test_bad_names(boards, town, name):
    with pytest.raises(Refusal, match=r"board_name|board_built_in"):
        boards.save(name, town)


def test_export_carries_the_photo_to_another_table(boards, town, photo, tmp_path):
    boards.add("Ours", photo, town)
    other = Boards(tmp_path / "other")
    assert other.import_file(boards.export("Ours")) == "Ours"
    assert other.load("Ours") == boards.load("Ours") and other.photo("Ours")
    with pytest.raises(Refusal, match="board_exists"):
        other.import_file(boards.export("Ours"))
    assert other.import_file(boards.export("comet-town"), "Copy") in other.names()


def test_delete(boards, town, photo):
    boards.add("Ours", photo, town)
    boards.delete("ours")
    assert boards.photo("Ours") is None
    with pytest.raises(Refusal, match="unknown_board"):
        boards.load("Ours")


def test_damaged_file_hides_no_other_board(boards, town, tmp_path):
    boards.save("Broken", town)
    next(tmp_path.rglob("*.json")).write_text("{")
    boards.save("Fine", town)
    assert boards.names()[2:] == ["Fine"]
    with pytest.raises(Refusal, match="board_not_json"):
        boards.load("Broken")
