import io

import pytest
from PIL import Image

from companion.games.comet_race.boards import shelf
from tests.support import make

NAME = "Nhà / 家?"
SIZE = (420, 297)


def jpeg(colour="teal"):
    file = io.BytesIO()
    Image.new("RGB", SIZE, colour).save(file, "JPEG")
    return file.getvalue()


def send(guest, route, field, data, name=NAME, **more):
    files = {field: (io.BytesIO(data), "file")}
    return guest.post(f"/page/boards/{route}", query_string={"name": name, **more}, data=files)


def fetch(guest, route, name=NAME, **more):
    return guest.get(f"/page/boards/{route}", query_string={"name": name, **more})


def save(guest, cells, version=None):
    version = version or fetch(guest, "map").json["version"]
    return guest.post("/page/boards/save", json={"name": NAME, "cells": cells, "version": version})


@pytest.fixture
def cells(guest):
    """A finished map, saved under `NAME`."""
    town = fetch(guest, "map", "comet-town").json["board"]["cells"]
    small = [cell | {"x": cell["x"] // 5, "y": cell["y"] // 5} for cell in town]
    send(guest, "add", "photo", jpeg())
    assert save(guest, small).json["problems"] == []
    return small


def test_a_photo_is_a_draft_until_its_map_has_no_problems(guest, cells):
    assert guest.get("/page/boards").json["ready"] == [NAME]
    lone = {"id": "99", "kind": "plain", "x": 1, "y": 1, "links": []}
    assert save(guest, [*cells, lone]).json["problems"] == [
        {"text": "Unreachable from START: 99", "cells": ["99"]}
    ]
    assert guest.get("/page/boards").json["drafts"] == [NAME]
    assert guest.start("comet-race", board=NAME).status_code == 400


def test_a_second_phone_cannot_save_over_the_first(guest, cells):
    version = fetch(guest, "map").json["version"]
    save(guest, cells[1:], version)
    assert save(guest, cells, version).json["error"] == "board_changed"
    assert len(fetch(guest, "map").json["board"]["cells"]) == len(cells) - 1


def test_bad_input_is_refused_and_nothing_is_lost(guest, cells, monkeypatch):
    many = [{"id": str(n), "x": 1, "y": 1} for n in range(401)]
    assert "at most 400 cells" in save(guest, many).json["message"]
    assert save(guest, [cells[0] | {"x": 9000}]).json["error"] == "board_position"
    assert send(guest, "add", "photo", jpeg()).json["error"] == "board_exists"
    assert send(guest, "add", "photo", b"text", "Other").json["error"] == "picture_not_a_picture"
    assert send(guest, "add", "photo", jpeg(), "comet-town").json["error"] == "board_built_in"
    assert send(guest, "import", "board", bytes(12_000_001), "Other").status_code == 413
    assert fetch(guest, "print.pdf", layout="poster").status_code == 400
    monkeypatch.setattr(shelf, "MOST_BOARDS", 1)
    assert send(guest, "add", "photo", jpeg(), "Other").json["error"] == "board_shelf_full"
    assert fetch(guest, "map").json["board"]["cells"] == cells
    assert save(guest, cells).status_code == 200


def test_export_remove_and_import_give_the_board_back(guest, owner, cells):
    exported = fetch(owner, "export").data
    assert owner.post("/page/boards/remove", json={"name": NAME}).json["ready"] == []
    assert fetch(guest, "photo.jpg").status_code == 404
    assert send(guest, "import", "board", exported, "").json["board"]["cells"] == cells
    assert Image.open(io.BytesIO(fetch(guest, "photo.jpg").data)).size == SIZE
    assert fetch(guest, "print.pdf", layout="a4").data.startswith(b"%PDF")


def test_replacing_removing_and_exporting_are_the_owners(guest, app, cells):
    answers = [
        send(guest, "add", "photo", jpeg(), replace=1),
        send(guest, "import", "board", b"{}", replace=1),
        fetch(guest, "export"),
        guest.post("/page/boards/remove", json={"name": NAME}),
        guest.post("/page/boards/bring-back", json={"id": "any"}),
    ]
    assert [answer.status_code for answer in answers] == [403] * 5
    stranger = app.test_client()
    routes = ("map", "cells", "photo.jpg", "export", "print.pdf")
    assert {fetch(stranger, route).status_code for route in routes} == {401}


def test_guests_change_only_a_map_that_their_party_began(guest, owner, table, cells):
    table.shelves["board"].begun_under = dict.fromkeys(table.shelves["board"].begun_under, "an earlier code")
    assert save(guest, cells[1:]).status_code == 403
    send(owner, "add", "photo", jpeg(), replace=1)
    assert save(owner, cells).status_code == 200
    assert save(guest, []).status_code == 403
    assert fetch(guest, "map").json["board"]["cells"] == cells


def test_what_was_replaced_is_brought_back(owner, cells):
    old = fetch(owner, "map").json
    assert send(owner, "add", "photo", jpeg("red"), replace=1).json["board"]["cells"] == []
    (binned,) = owner.get("/page/boards").json["bin"]
    shelf = owner.post("/page/boards/bring-back", json={"id": binned["id"]}).json
    assert (shelf["ready"], len(shelf["bin"]), fetch(owner, "map").json) == ([NAME], 2, old)


def test_a_race_keeps_its_photo_when_a_new_one_takes_the_name(owner, table, cells):
    owner.start("comet-race", board=NAME)
    old, old_id = fetch(owner, "photo.jpg").data, table.game.view["board"]["photo"]
    owner.post("/page/boards/remove", json={"name": NAME})
    new_id = send(owner, "add", "photo", jpeg("red")).json["photo"]
    assert fetch(owner, "photo.jpg", photo=old_id).data == old != fetch(owner, "photo.jpg", photo=new_id).data
    save(owner, cells)
    assert owner.post("/page/boards/apply", json={"name": NAME}).json["error"] == "board_not_in_play"


def test_an_edit_reaches_the_game_in_one_step_that_undo_takes_back(guest, table, cells):
    guest.start("comet-race", board=NAME)
    make(table, "0 first @0", "0 roll 1")
    before = table.game.view["board"]
    edited = {cell["id"]: cell for cell in cells if cell["id"] != "50"}
    edited["49"]["links"], edited["51"]["links"] = ["48", "51"], ["49", "52"]
    edited["start"] |= {"kind": "bus", "links": [*edited["start"]["links"], "new"], "x": 200}
    edited["new"] = {"id": "new", "kind": "start", "x": 5, "y": 5, "links": ["start"]}
    assert save(guest, list(edited.values())).json["problems"] == []
    assert table.game.view["board"] == before

    view = guest.post("/page/boards/apply", json={"name": NAME}).json["view"]
    assert {cell["id"]: cell | {"links": set(cell["links"])} for cell in view["board"]["cells"]} == {
        name: cell | {"links": set(cell["links"])} for name, cell in edited.items()
    }
    assert "new" in view["waiting"]["reach"]
    assert table.undo().game.view["board"] == before


def test_an_edit_reaches_no_other_game(guest, cells):
    guest.start()
    assert guest.post("/page/boards/apply", json={"name": NAME}).json["error"] == "board_not_in_play"
