import io
import json
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from PIL import Image

from companion.errors import Refusal
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.boards.reference_picture import write_reference_picture
from companion.games.comet_race.rules.board_format import read_draft


def picture(size, grey):
    file = io.BytesIO()
    Image.new("RGB", size, (grey,) * 3).save(file, "PNG")
    return file.getvalue()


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


def test_nothing_is_replaced_unasked(boards, town, photo):
    boards.add("Ours", photo)
    for document in (None, town):
        with pytest.raises(Refusal, match="board_exists"):
            boards.add("ours", photo, document)


def test_a_refused_replacement_changes_nothing(boards, town, photo):
    boards.add("Ours", photo, town)
    before = boards.export("Ours")
    with pytest.raises(Refusal, match="picture_not_a_picture"):
        boards.add("Ours", photo[:200], replace=True)
    assert (boards.export("Ours"), boards.bin.contents()) == (before, [])


def test_of_several_that_add_one_name_at_once_one_succeeds(town, tmp_path):
    def add(colour):
        with suppress(Refusal):
            Boards(tmp_path).add(
                "Ours", picture((420, 297), colour), town | {"cells": town["cells"][:colour]}
            )
            return colour

    with ThreadPoolExecutor(4) as pool:
        (winner,) = filter(None, pool.map(add, (10, 20, 30, 40)))
    assert len(Boards(tmp_path).board("Ours").cells) == winner
    assert Image.open(io.BytesIO(Boards(tmp_path).photo("Ours"))).getpixel((9, 9)) == (winner,) * 3


def test_the_camera_gets_the_photo_that_a_race_began_with(boards, town, tmp_path):
    """A race from before photos had ids has a document without one."""
    races = {}
    for grey in (50, 100, 150):
        boards.add("Ours", picture((420, 297), grey), town, replace=True)
        races.setdefault(json.dumps(boards.document("Ours")), boards.photo("Ours"))
        races[json.dumps(boards.load("Ours"))] = boards.photo("Ours")
    boards.delete("Ours")
    for race, photo in races.items():
        assert write_reference_picture(tmp_path / "data", read_draft(json.loads(race))).read_bytes() == photo
    assert len(races) == 4
    oldest, *_others, newest = races
    boards.forget_unused([json.loads(oldest), json.loads(newest)])
    kept = {path.read_bytes() for path in boards.folder.glob("earlier/*.jpg")}
    assert kept == {races[oldest], races[newest]}


def test_a_board_keeps_its_fingerprint_and_its_races_under_a_new_name(boards, town, photo):
    boards.add("Ours", photo, town)
    before, race, jpeg = boards.fingerprint("Ours"), boards.load("Ours"), boards.photo("Ours")
    boards.rename("Ours", "Ours 2")
    assert (boards.stored(), boards.fingerprint("Ours 2")) == (["Ours 2"], before)
    assert boards.photo_for("Ours", race["photo"]) == jpeg
    next(boards.folder.glob("*.jpg")).write_bytes(jpeg[:700])
    with pytest.raises(Refusal, match="picture_not_a_picture"):
        boards.fingerprint("Ours 2")


def test_a_photo_loses_its_metadata(boards):
    file = io.BytesIO()
    Image.new("RGB", (300, 200)).save(file, "JPEG", comment="a home address")
    boards.add("Ours", file.getvalue())
    assert b"address" not in boards.photo("Ours")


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
    assert other.load("Ours") == boards.load("Ours") and other.photo("Ours") == boards.photo("Ours")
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
