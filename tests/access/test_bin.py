"""The owner empties the bin, and nothing else goes with it."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support import NAMES, PIN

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


def test_the_page_asks_before_it_empties_the_bin(phone, chimera, station):
    station.decks.bin.put("Box", b"old")
    page = phone()
    page.request.post(f"{page.url}page/owner/sign-in", data={"pin": PIN})
    page.goto(f"{page.url}#owner")
    page.get_by_role("button", name="Empty the bin").click()
    assert station.decks.bin.contents()
    page.locator("dialog .main").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    assert not station.decks.bin.contents()
