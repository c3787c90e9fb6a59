from PIL import Image
from playwright.sync_api import expect

from tests.browser.checks import assert_usable
from tests.support import NAMES, make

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


def roads(town):
    """Each road is a run of cells that starts anywhere, and ends at a marked cell or where it can go no further."""
    left = {frozenset((name, other)) for name, cell in town.cells.items() for other in cell.links}
    marked = {"start": None}
    while left:
        road = [next(name for name in marked if any(name in link for link in left))]
        while onward := [to for to in town.cells[road[-1]].links if frozenset((road[-1], to)) in left]:
            left.remove(frozenset((road[-1], onward[0])))
            road.append(onward[0])
            if onward[0] in marked:
                break
            marked[onward[0]] = None
        yield road


def shape(board):
    def spot(name):
        cell = board.cells[name]
        return round(cell.x / board.size[0] * 11.4 - 0.7), round(cell.y / board.size[1] * 8.34 - 0.66)

    return {spot(name): (cell.kind, set(map(spot, cell.links))) for name, cell in board.cells.items()}


def test_a_board_is_photographed_mapped_and_played_on(phone, table, station, tmp_path):
    boards = table.shelves["board"]
    town = boards.board("comet-town")
    Image.new("RGB", (town.size[0] // SCALE, town.size[1] // SCALE), "teal").save(tmp_path / "photo.jpg")
    station.access.set_pin("2468")
    page = phone()
    page.get_by_role("link", name="Menu").tap()
    page.get_by_role("link", name="Boards").tap()
    page.get_by_label("Name of the board").fill(NAME)
    page.get_by_label("Take a photo").set_input_files(tmp_path / "photo.jpg")
    page.locator("[name=secret]").fill("2468")
    page.keyboard.press("Enter")

    track = [*(name for road in roads(town) for name in road), "school"]
    for name in track:
        touch(page, town.cells[name])
    expect(page.locator(".problems")).to_contain_text("Missing shops: Spices, Vegetables")
    page.locator("[data-tool=kinds]").tap()
    assert_usable(page)
    for name in dict.fromkeys(track):
        page.locator(f"[data-kind={town.cells[name].kind}]").dispatch_event("click")
    expect(page.get_by_text("Ready to play on")).to_be_visible()
    expect(page.locator(".saving")).to_have_text("✓ Saved")
    assert shape(boards.board(NAME)) == shape(town)
    assert len(track) + len(town.cells) == 123  # the taps that the manual speaks of

    page.get_by_role("link", name="New game").tap()
    page.get_by_role("button", name="Comet Race").tap()
    page.locator("[name=board]").select_option(label=NAME)
    for seat, name in enumerate(NAMES):
        page.locator("[name=player]").nth(seat).fill(name)
    page.get_by_role("button", name="Start").tap()
    expect(page.locator(".town [data-cell]")).to_have_count(len(town.cells))


def test_a_map_is_put_right_in_mid_game_and_survives_a_lost_connection(phone, table):
    boards = table.shelves["board"]
    town = boards.board("comet-town")
    small = boards.document("comet-town") | {"size": [side // SCALE for side in town.size]}
    boards.save(
        NAME, small | {"cells": [c | {"x": c["x"] // SCALE, "y": c["y"] // SCALE} for c in small["cells"]]}
    )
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
    expect(page.locator(".actions [data-word='47']")).to_be_visible()
    assert table.game.view["waiting"]["reach"] == ["28", "34", "35", "47"]
