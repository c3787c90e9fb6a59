"""Lessons and decks, from a phone."""

import io

import pytest
from click.testing import CliRunner

from companion.cli import cli
from companion.settings import Settings
from companion.simulator.card_art import box_card
from companion.station import open_station
from companion.watch.decks import remember_corner
from companion.watch.teaching import PATIENCE
from tests.pictures import table_with
from tests.support import NAMES, StillCamera, choose, shown
from vision.imaging.pictures import to_jpeg
from vision.taught import Deck


def photo_of(*cards, angle=0):
    picture = table_with([box_card(card, suit % 4) for suit, card in enumerate(cards)], angle=angle)
    return {"photo": (io.BytesIO(to_jpeg(picture)), "cards.jpg")}


def deck_file(*labels):
    deck = Deck()
    for number, label in enumerate(labels, 1):
        deck = deck.with_card(label, box_card(number, 0)[:, :, :3].copy())
    return deck.to_bytes()


def bring(client, name, file, query=""):
    return client.post(f"/page/decks/import?name={name}{query}", data={"deck": (io.BytesIO(file), "a.deck")})


def lesson(client):
    return client.table["view"]["table"]["teaching"]["lesson"]


def test_a_guest_teaches_a_deck_which_names_what_it_lacks_and_is_read(guest, panel):
    guest.post("/page/teach/begin", json={"name": "Box"})
    assert guest.post("/page/teach/photo", data=photo_of()).json["error"] == "deck_no_card"
    for card in (1, 2):
        guest.post("/page/teach/photo", data=photo_of(*[card] * 4))
    while not lesson(guest)["done"]:
        guest.post("/page/teach/skip")
    assert "Still missing: 3, 4" in lesson(guest)["text"]
    saved = guest.post("/page/teach/save").json
    assert saved["deck"] == "Box" and "missing, and will not be read: 3, 4" in saved["note"]
    assert "deck" not in shown(panel)
    seen = guest.post("/api/photos", data=photo_of(2, 1, angle=170)).json
    assert [card["card"] for card in seen["cards"]] == ["2", "1"]


def test_a_photo_that_is_sent_twice_counts_once_and_any_card_can_be_taken_out(guest):
    guest.post("/page/teach/begin", json={"name": "Box"})
    for _twice in range(2):
        guest.post("/page/teach/photo", data=photo_of(1, 1, 1, 1))
    assert guest.post("/page/teach/photo?step=1", data=photo_of(1, 1, 1, 1, angle=9)).status_code == 409
    cards = lesson(guest)["cards"]
    assert [card["label"] for card in cards] == ["1"] * 4
    assert guest.get(f"/page/teach/cards/{cards[0]['id']}.jpg").mimetype == "image/jpeg"
    guest.post("/page/teach/take-out", json={"card": cards[0]["id"]})
    assert lesson(guest)["text"] == "1 more of 1 to show"


def test_a_lesson_outlives_a_restart_and_gives_the_camera_back_when_left(guest, station, chimera, clock):
    guest.post("/page/teach/begin", json={"name": "Box"})
    guest.post("/page/teach/photo", data=photo_of(1, 1, 1, 1))
    assert station.vision.orders.assignment is None and "being taught" in station.camera_work()
    station.close()
    again = open_station(station.data, Settings(camera="none"), StillCamera, clock)
    assert (again.teacher.lesson.step, len(again.teacher.lesson.shown)) == (1, 4)
    clock.now += PATIENCE + 1
    again.tick()
    assert again.vision.orders.assignment is not None and again.camera_work() is None
    again.teacher.resume()
    assert len(again.teacher.lesson.shown) == 4
    again.close()


def test_a_deck_is_replaced_only_by_the_owner_when_asked_and_can_be_brought_back(guest, owner, station):
    first, second = deck_file("1", "2"), deck_file("3", "4")
    assert bring(guest, "Box", first).status_code == 200
    assert bring(owner, "Box", second).json["error"] == "deck_exists"
    assert owner.post("/page/teach/begin", json={"name": "Box"}).json["error"] == "deck_exists"
    assert bring(guest, "Box", second, "&replace=1").status_code == 403
    assert guest.post("/page/teach/begin", json={"name": "Box", "replace": True}).status_code == 403
    (binned,) = bring(owner, "Box", second, "&replace=1").json["binned"]
    assert len(owner.post("/page/decks/remove", json={"name": "Box"}).json["binned"]) == 2
    owner.post("/page/decks/bring-back", json={"id": binned["id"]})
    assert owner.get("/page/decks/export?name=Box").data == first


def test_no_guest_changes_the_owners_lesson_and_part_of_a_deck_replaces_none(guest, owner, station, panel):
    bring(owner, "Box", whole := deck_file("1", "2"))
    owner.post("/page/teach/begin", json={"name": "Box", "replace": True})
    owner.post("/page/teach/photo", data=photo_of(1, 1, 1, 1))
    for step in ("skip", "back", "stop", "save?anyway=1", "look", "begin"):
        assert guest.post(f"/page/teach/{step}", json={"name": "Mine"}).status_code == 403, step
    assert [key.label for key in panel.screen().keys] == ["Later"]
    assert owner.post("/page/teach/save").json["error"] == "lesson_incomplete"
    choose(panel, "Later")
    assert station.decks.read("Box") == whole and len(station.teacher.kept.shown) == 4


def test_each_deck_belongs_to_its_game_whatever_is_on_the_table(guest, table):
    table.start("comet-race", NAMES, {})
    bring(guest, "Box", deck_file("1", "2"))
    setup = bring(guest, "My race", deck_file("halt", "whatever")).json
    assert setup["decks"] == ["Box", "comet-race"] and "comet-race" not in dict(setup["playable"])
    assert bring(guest, "comet-race", deck_file("1", "2")).json["error"] == "deck_of_other_game"
    assert guest.post("/page/decks/use", json={"name": "comet-race"}).json["error"] == "deck_of_other_game"


def test_what_play_taught_can_be_forgotten(owner, station):
    learnt = Deck.from_bytes(deck_file("halt")).with_card("whatever", box_card(5, 1)[:, :, :3].copy(), True)
    station.decks.save("comet-race", learnt.to_bytes())
    owner.post("/page/decks/forget", json={"name": "comet-race"})
    assert Deck.from_bytes(station.decks.read("comet-race")).labels == ("halt",)


def test_the_camera_follows_a_deck_that_a_command_mends_or_that_goes_missing(
    guest, station, chimera, tmp_path
):
    bring(guest, "Box", deck_file("9"))
    guest.post("/page/decks/use", json={"name": "Box"})
    before = station.vision.orders.assignment
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "7.jpg").write_bytes(to_jpeg(table_with([box_card(7, 0)])))
    teach = ["teach", "Box", str(tmp_path / "cards"), "--data", str(station.data)]
    assert "--replace" in CliRunner().invoke(cli, teach).output
    assert CliRunner().invoke(cli, [*teach, "--replace"]).exit_code == 0
    station.tick()
    assert station.vision.orders.assignment not in (before, None)
    station.decks.file("Box").unlink()
    station.tick()
    assert "“Box” is missing" in guest.table["view"]["table"]["problems"][0]


@pytest.mark.parametrize("name", ["2.jxl", "2.heic", "2.svg"])
def test_teach_names_a_picture_that_it_cannot_read(tmp_path, name):
    (tmp_path / "1.jpg").write_bytes(to_jpeg(table_with([box_card(1, 0)])))
    (tmp_path / name).write_bytes(b"not readable")
    result = CliRunner().invoke(cli, ["teach", "Box", str(tmp_path), "--data", str(tmp_path / ".data")])
    assert result.exit_code == 1 and name in result.output


def test_copies_that_the_first_release_kept_go_to_the_bin_and_its_pictures_can_be_removed(owner, station):
    for name in ("decks/B%E1%BB%99.old", "corrections/000001.jpg"):
        (station.data / name).parent.mkdir()
        (station.data / name).write_bytes(b"old")
    station.decks.bin_old_copies()
    assert [station.decks.bin.read(old.id) for old in station.decks.bin.contents()] == [("Bộ", b"old")]
    assert owner.get("/page/owner").json["old_pictures"] == 1
    assert owner.post("/page/owner/remove-pictures").json["old_pictures"] == 0


def test_a_card_that_strays_among_another_kind_is_named_and_not_saved_unasked(guest, station):
    guest.post("/page/teach/begin", json={"name": "Box"})
    for cards in ((1, 1, 1, 1), (2, 2, 1, 2), (3, 3, 3, 3)):
        guest.post("/page/teach/photo", data=photo_of(*cards))
    assert guest.post("/page/teach/save").json["error"] == "lesson_suspects" and not station.decks.stored()
    assert [card["label"] for card in lesson(guest)["cards"] if card["suspect"]] == ["2"]
    guest.post("/page/teach/take-out", json={})
    assert lesson(guest)["text"] == "1 more of 2 to show"


def test_numbered_cards_are_read_with_no_lesson_unless_a_deck_has_that_name(guest, station):
    guest.post("/page/decks/use", json={"name": "numbered"})
    seen = guest.post("/api/photos", data=photo_of(7, 12, 13)).json
    assert [card["card"] for card in seen["cards"]] == ["7", "12", "H"]
    remember_corner(station.preferences, "C", [0.12345] * 96)
    assert station.decks.chosen(station.preferences).remembered == (("C", (0.123,) * 96),)
    bring(guest, "numbered", deck_file("1", "2"))
    assert station.decks.chosen(station.preferences).deck == station.decks.file("numbered")
