"""The shared screens: New game, Players, the menu, History and the panel's mirror."""

import pytest
from playwright.sync_api import expect

from companion.access.rights import Actor, Right
from companion.actions.dispatch import dispatch
from companion.actions.party import NewGuests
from tests.browser.checks import assert_in_view, assert_legible, assert_usable, button
from tests.support import NAMES, PIN, make, shown

SIX = (
    "Grandma Josephine",
    "Grandpa Josephus",
    "Nguyễn Thị Minh Khai",
    "年獸大王年獸大王",
    "Bartholomew",
    "🐱",
)


def visit(page, route):
    page.evaluate("(route) => (location.hash = route)", route)


def give_pin(page):
    page.locator("[name=secret]").fill(PIN)
    button(page, "OK").click()


def test_a_game_starts_with_nothing_typed_and_a_second_form_must_ask(plain_phone, table):
    first, second = plain_phone(), plain_phone()
    visit(second, "new")
    button(first, "Z-Man rules").click()
    first.get_by_label("It's our first game").check()
    button(first, "Start").click()
    expect(first.locator(".players .name")).to_have_text(["Left", "Mid", "Right"])
    started = table.game
    assert started.lineup.options["rebid"] and started.lineup.options["wild_runs_only"]

    second.locator("[name=player]").first.fill("An")
    button(second, "Start").click()
    expect(second.locator("dialog")).to_contain_text("Left, Mid, Right: A game is being played")
    button(second, "No").click()
    visit(second, "")
    expect(second.locator(".guide")).to_be_visible()
    button(second, "Hide the guide").click()
    expect(second.locator(".guide")).to_have_count(0)
    expect(first.locator(".guide")).to_be_visible()
    assert table.game.id == started.id


def test_history_asks_before_it_takes_the_table_and_is_the_owners_to_change(plain_phone, table, station):
    for names in (("Hoa", "Bình", "Chi"), ("Hoa B", "Bình", "Chi")):
        table.start("chimera", names, {})
        make(table, "0 score 400 0 0")
    dispatch(station, Actor(Right.OWNER, "phone"), NewGuests())
    running = table.start("chimera", NAMES, {}).game.id
    page = plain_phone()
    visit(page, "history")
    expect(page.locator(".list a")).to_have_count(1)
    button(page, "Earlier guests' games (owner)").click()
    give_pin(page)
    button(page, "Merge two spellings").click()
    page.locator("[name=old]").select_option("Hoa B")
    page.locator("[name=kept]").select_option("Hoa")
    button(page, "Save").click()
    expect(page.locator("tbody tr").first).to_contain_text("Hoa2/2")

    visit(page, "history/1")
    for action in ("Open", "Rematch"):
        button(page, action).click()
        button(page, "No").click()
    button(page, "Delete").click()
    page.locator("dialog .main").click()
    expect(page.locator(".list a")).to_have_count(2)
    assert table.game.id == running
    visit(page, "history/2")
    button(page, "Rematch").click()
    button(page, "Pause it").click()
    expect(page.locator(".players .name").first).to_have_text("Hoa B")


def test_people_come_and_go_and_the_party_chooses_for_itself(plain_phone, chimera, station):
    make(chimera, "0 score 400 20 30")
    page = plain_phone()
    button(page, "Players").click()
    page.locator("[name=target]").fill("500")
    button(page, "Save").click()
    expect(page.locator(".winners")).to_have_count(0)
    page.locator(".seat-row").first.click()
    button(page, "Chi").click()
    page.locator(".seat-row").nth(1).click()
    page.locator("[name=name]").fill("<b>Dũng</b>")
    button(page, "Save").click()
    expect(page.locator(".seat-row")).to_have_text(["Chi30›", "<b>Dũng</b>20›", "An400›"])
    button(page, "Close").click()

    visit(page, "more")
    for label in ("The camera watches", "The panel beeps"):
        with page.expect_response("**/page/party/*"):
            page.get_by_label(label).click()
    button(page, "Finish now").click()
    page.locator("dialog .main").click()
    expect(page.locator(".winners h2")).to_have_text("★ An won")
    assert not station.party.camera_on and not station.party.sound_on


def test_a_racer_joins_and_another_leaves(phone, table):
    table.start("comet-race", NAMES, {})
    make(table, "0 first @0")
    page = phone()
    visit(page, "more")
    for label in ("Change players", "Someone joins", "Pink", "Save"):
        button(page, label).click()
    expect(page.locator(".seat-row")).to_have_count(4)
    page.locator(".seat-row").nth(1).click()
    button(page, "Bình leaves").click()
    button(page, "Someone leaves").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert (
        page.evaluate("document.querySelector('main').style.getPropertyValue('--seat-3')")
        == "var(--colour-4)"
    )
    assert table.game.record().splitlines()[-2:] == ["An: join Pink", "Bình: leave"]


def test_one_games_styles_do_not_reach_into_the_next(phone, chimera):
    page = phone()
    page.wait_for_selector(".felt")
    chimera.start("comet-race", NAMES, {})
    expect(page.locator(".whose")).to_have_css("display", "grid")
    assert page.locator(".whose").bounding_box()["width"] > 300


def test_the_mirror_is_a_whole_panel_and_asks_for_the_pin_on_the_phone(plain_phone, panel, clock, station):
    page = plain_phone()
    visit(page, "panel")

    def press(*keys):
        for key in keys:
            clock.now += 2
            with page.expect_response("**/page/panel/*"):
                button(page, f"Key {key}").click()

    press(1, 4, 2, 4, 2, 2, 4, 4)
    assert "new guests" in shown(panel)
    with page.expect_response(lambda response: "/page/panel/" in response.url and response.ok):
        give_pin(page)
    assert "new guests" not in shown(panel) and station.preferences.language == "en"


@pytest.mark.parametrize(("locale", "scheme", "audited"), [("vi", "light", "new"), ("zh-TW", "dark", "more")])
def test_the_shared_screens_suit_a_small_phone_with_six_long_names(phone, table, locale, scheme, audited):
    table.start("comet-race", SIX, {})
    page = phone(locale, width=320, height=568, color_scheme=scheme, reduced_motion="reduce")
    needed = {"new": "form > .main", "more": ".menu > *", "panel": ".device", "history": ".list a"}
    for route, selector in needed.items():
        visit(page, route)
        assert_in_view(page, selector, "header", "nav a")
        assert_legible(page)
        if route == audited:
            assert_usable(page)
    page.locator("header button").click()
    assert_in_view(page, ".seat-row", "dialog h2")
    assert_legible(page)
    short = page.evaluate(
        "import('/static/store.js').then((s) => [0, 1, 2, 3, 4, 5].map((n) => s.shortNameOf(n, 5)))"
    )
    assert len(set(short)) == 6 and max(map(len, short)) <= 5
