"""The owner empties the bin, and nothing else goes with it."""

import io

from PIL import Image

from tests.support import NAMES

EMPTY = "/page/owner/empty-bin"


def photo(shade):
    Image.new("L", (420, 297), shade).save(jpeg := io.BytesIO(), "JPEG")
    return jpeg.getvalue()


def test_emptying_the_bin_leaves_what_is_in_use_and_every_stored_games_photo(station, table, guest, owner):
    boards, photos = table.shelves["board"], []
    for shade in (50, 100, 150):
        boards.add("Ours", photo(shade), boards.load("comet-town"), replace=True)
        photos.append(boards.load("Ours")["photo"])
        if shade == 100:
            table.start("comet-race", NAMES, {"board": "Ours"})
    table.start("chimera", NAMES, {})
    for deck in (b"old", b"new"):
        station.decks.put("Box", deck, replace=True)

    assert guest.post(EMPTY).status_code == 403 and guest.get("/page/owner").json["binned"] == 3
    assert owner.post(EMPTY).json["binned"] == 0 == owner.post(EMPTY).json["binned"]
    assert [bool(boards.photo_for("Ours", each)) for each in photos] == [False, True, True]
    assert station.decks.read("Box") == b"new" and not station.decks.bin.contents()
