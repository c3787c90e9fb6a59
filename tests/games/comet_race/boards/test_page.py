import math

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from companion.games.comet_race.rules.board import Cell
from companion.text import caseless
from tests.browser.checks import assert_usable
from tests.support import CODE, NAMES, PIN, make
from tests.vision.test_cell_finding import photographed_board

NAME = "Nhà / 家"
SCALE = 3


def touch(page, cell):
    """Taps where a cell of our board lies on the photo, after scrolling there as a finger would."""
    x, y = page.locator(".pane").evaluate(
        """(pane, [x, y]) => {
            pane.scrollIntoView({ block: "center" });
            const scale = pane.scrollWidth / pane.firstChild.viewBox.baseVal.width;
            pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
            const { left, top } = pane.firstChild.getBoundingClientRect();
            return [left + x * scale, top + y * scale];
        }""",
        [cell.x / SCALE, cell.y / SCALE],
    )
    page.touchscreen.tap(x, y)


def open_boards(page):
    page.evaluate("location.hash = 'boards'")
    page.get_by_label("Name of the board").fill(NAME)


def test_a_board_in_the_boxs_style_is_mapped_in_70_taps_and_played_on(phone, table, tmp_path):
    """One cell is painted out, as glare might hide it, so that there is something to mend."""
    boards = table.shelves["board"]
    photo, places, links = photographed_board(seed=5)
    ends = {name: [other for link in links if name in link for other in link - {name}] for name in places}
    kinds = [cell.kind for cell in boards.board("comet-town").cells.values() if cell.kind != "school"]
    school = next(name for name in places if len(ends[name]) == 1)
    kind_of = dict(zip((name for name in places if name != school), kinds, strict=True)) | {school: "school"}
    cv2.circle(photo, np.rint(places["2"]).astype(int).tolist(), 40, (45, 45, 45), -1)
    cv2.imwrite(str(tmp_path / "photo.jpg"), photo)

    def true_names(board):
        return {
            name: min(places, key=lambda true: math.dist(places[true], (cell.x, cell.y)))
            for name, cell in board.cells.items()
        }

    page = phone()
    page.evaluate("window.taps = 0; addEventListener('click', () => (window.taps += 1), true)")
    page.get_by_role("link", name="Menu").tap()
    page.get_by_role("link", name="Boards").tap()
    page.get_by_label("Name of the board").tap()
    page.get_by_label("Name of the board").fill(NAME)
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Take a photo").tap()
    chooser.value.set_files(tmp_path / "photo.jpg")
    expect(page.locator(".found")).to_contain_text("54 cells were found", timeout=60_000)
    assert_usable(page)
    page.locator("[data-tool=track]").tap()
    for name in ("1", "2", "3"):
        touch(page, Cell("plain", (), *np.multiply(places[name], SCALE)))
    page.locator("[data-tool=kinds]").tap()
    expect(page.locator(".pin")).to_have_count(55)
    expect(page.locator(".saving")).to_have_text("✓ Saved")
    for true in true_names(boards.board(NAME)).values():
        page.locator(f"[data-kind={kind_of[true]}]").dispatch_event("click")
    expect(page.get_by_text("Ready to play on")).to_be_visible()
    expect(page.locator(".saving")).to_have_text("✓ Saved")
    assert 55 < page.evaluate("window.taps") <= 70
    mapped = boards.board(NAME)
    true = true_names(mapped)
    assert {
        true[name]: (cell.kind, {true[to] for to in cell.links}) for name, cell in mapped.cells.items()
    } == {name: (kind_of[name], set(ends[name])) for name in places}
    table.start("comet-race", NAMES, {"board": NAME})
    page.evaluate("location.hash = ''")
    expect(page.locator(".town [data-cell]")).to_have_count(55)


def test_a_new_photo_replaces_the_old_only_when_asked_and_is_mapped_by_hand(phone, table, tmp_path):
    boards, page = table.shelves["board"], phone()
    Image.new("RGB", (700, 495), "teal").save(tmp_path / "old.jpg")
    Image.new("RGB", (2800, 400), "red").save(tmp_path / "new.png")
    open_boards(page)
    page.get_by_label("Take a photo").set_input_files(tmp_path / "old.jpg")
    old = page.locator(".pane image").get_attribute("href")
    for name in ("1", "3", "3", "2"):  # the last goes into the road between the others
        touch(page, boards.board("comet-town").cells[name])
    expect(page.locator(".saving")).to_have_text("✓ Saved")
    assert boards.board(NAME).cells["3"].links == ("1", "2")

    open_boards(page)
    page.get_by_label("Take a photo").set_input_files(tmp_path / "new.png")
    page.get_by_role("button", name="Replace", exact=True).tap()
    page.locator("[name=secret]").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator(".pane image")).not_to_have_attribute("href", old)
    assert boards.board(NAME).size == (2600, 371)
    open_boards(page)
    page.get_by_text("Replaced or removed").tap()
    page.get_by_role("button", name="Bring back").tap()
    expect(page.get_by_role("button", name="Bring back")).to_have_count(2)
    assert len(boards.board(NAME).cells) == 3


def test_the_shelf_appears_once_the_code_is_given(phone):
    page = phone(joined=False)
    page.evaluate("location.hash = 'boards'")
    page.reload()
    page.locator("[name=secret]").fill(CODE)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name of the board")).to_be_visible()


def test_a_map_is_put_right_in_mid_game_and_survives_a_lost_connection(phone, table, station):
    boards = table.shelves["board"]
    town = boards.board("comet-town")
    small = boards.document("comet-town") | {"size": [side // SCALE for side in town.size]}
    boards.save(
        NAME, small | {"cells": [c | {"x": c["x"] // SCALE, "y": c["y"] // SCALE} for c in small["cells"]]}
    )
    boards.begun_under[caseless(NAME)] = station.access.code
    table.start("comet-race", NAMES, {"board": NAME})
    make(table, "0 first @0", "0 roll 1")
    page = phone()
    page.evaluate("name => (location.hash = `boards/${encodeURIComponent(name)}`)", NAME)
    page.locator("[data-tool=links]").tap()

    losing = True

    def deliver(route):
        """The request always arrives. Its answer may be lost."""
        response = route.fetch()
        route.abort() if losing else route.fulfill(response=response)

    page.route("**/save", deliver)
    for name in ("start", "41", "start", "47"):
        touch(page, town.cells[name])
    expect(page.locator(".saving")).to_have_text("✗ Not saved")
    losing = False
    touch(page, town.cells["50"])
    page.get_by_role("button", name="Erase 50").tap()
    expect(page.locator(".saving")).to_have_text("✓ Saved")
    assert set(boards.board(NAME).cells["49"].links) == {"48", "51"}

    page.get_by_role("button", name="Play on with this one").tap()
    expect(page.get_by_role("button", name="Ore 47")).to_be_visible()
    assert table.game.view["waiting"]["reach"] == ["28", "34", "35", "47"]
