import pytest
from playwright.sync_api import expect

from companion.simulator.card_art import poker_card
from tests.browser.checks import assert_usable, bytes_loaded
from tests.games.chimera.test_watcher import Felt
from tests.pictures import table_with
from tests.support import CODE, NAMES, make


def tap(page, *labels):
    for label in labels:
        within = page.locator("dialog") if page.locator("dialog").count() else page
        within.get_by_role("button", name=label, exact=True).last.click()


def tap_move(page, table, label):
    """Waits until the page has the table as it is, and the guard against double taps has passed."""
    seq = table.now.seq
    page.wait_for_timeout(300)
    with page.expect_response("**/api/*"):
        tap(page, label)
    assert table.now.seq > seq
    expect(page.locator("dialog")).to_have_count(0)


def tap_in(page, table, cards, open_pad="Play cards", play="Play"):
    tap(page, open_pad)
    for card in cards.split():
        page.locator(f".pad .card-{card}").click()
    tap_move(page, table, play)


def test_a_game_from_the_first_screen_to_the_winner_on_two_phones(phone, table):
    table.start("chimera", NAMES, {"target": 60})
    english, chinese = phone(), phone("zh-TW", joined=False)
    tap(english, "An")
    tap_move(english, table, "20")

    expect(chinese.locator(".news")).to_have_text("An 叫 20")
    tap(chinese, "40")
    chinese.locator("[name=secret]").fill(CODE)
    tap(chinese, "確定")
    expect(english.locator(".news")).to_contain_text("Hunters swap 2 cards. Bình takes the den")

    tap_in(chinese, table, "1 2 3 4 5 6 7 8 9 10 11 12", "出牌", "出牌")
    expect(english.locator(".felt .top .card")).to_have_count(12)
    tap(english, "Play cards", "5", "5", "Play")
    expect(english.locator("dialog [role=alert]")).to_contain_text("A pair of 5s doesn't beat a straight")
    tap(english, "Close")
    tap_move(english, table, "Pass")
    tap_move(english, table, "↶ Undo")
    tap_move(english, table, "Pass")
    tap_move(english, table, "Pass")
    tap_in(chinese, table, "2 2 2 3 3 3 4 5", "出牌", "出牌")

    expect(english.locator(".winners h2")).to_have_text("★ Bình won")
    expect(chinese.locator(".winners h2")).to_have_text("★ Bình 獲勝")
    expect(english.locator("tbody th")).to_have_text(
        ["Bid, doubled", "Hunters who never played", "2s won", "11s won"]
    )
    assert table.game.status.scores == (0, 80 + 50 + 40 + 5, 0)
    tap(english, "Rematch")
    expect(chinese.locator(".players strong")).to_have_text(["0", "0", "0"])


def test_corrections_and_the_quick_score(phone, chimera):
    make(chimera, "0 bid 40", "0 play 3 3", "1 play 9 9")
    page = phone()
    page.locator(".felt .top").click()
    tap_move(page, chimera, "Chi")
    page.locator(".felt .top").click()
    tap(page, "Change the cards", "Take away 9", "Pi Xiu")
    tap_move(page, chimera, "Save")
    assert chimera.game.record().splitlines()[-2:] == ["Chi: give 2 @2", "Chi: edit 2 9 P"]

    tap(page, "Correct", "Quick score")
    page.get_by_role("group", name="Who went out?").get_by_text("An").click()
    page.get_by_role("group", name="Traps").get_by_label("More").click()
    tap_move(page, chimera, "Save")
    page.locator(".box").get_by_text("Correct").click()
    page.get_by_label("Points for Chi").fill("15")
    tap_move(page, chimera, "Save")
    expect(page.locator(".players strong")).to_have_text(["105", "0", "15"])


def test_the_cameras_question_is_answered_on_a_phone(phone, station, chimera, clock):
    make(chimera, "0 bid 40")
    page = phone()
    Felt(station, clock).lay("3c 4c ?5 6c 7c")
    tap(page, "5")
    expect(page.locator(".news")).to_have_text("An plays a straight from 3 to 7")


def test_trying_cards_changes_nothing_and_needs_no_code(phone, chimera):
    make(chimera, "0 bid 40", "0 play 9 9")
    page, seq = phone("vi", joined=False), chimera.now.seq
    page.get_by_text("Trợ giúp").click()
    page.get_by_text("Thử vài lá").click()
    tap(page, "10", "Tỳ Hưu")
    expect(page.locator(".verdict")).to_have_text("✓ Đôi 10 chặn được đôi 9")
    assert chimera.now.seq == seq


def test_a_name_stays_text(phone, table):
    table.start("chimera", ("<b>x</b>", "<img src=x>", "{seat}"), {})
    make(table, "2 pass")
    page = phone()
    expect(page.locator(".players .name")).to_have_text(["▶ <b>x</b>", "<img src=x>", "{seat}"])
    expect(page.locator(".news")).to_have_text("{seat} passes")


def test_the_first_load_is_light(phone, chimera):
    page = phone("vi")
    page.wait_for_selector(".actions")
    assert 20_000 < bytes_loaded(page) < 150_000


@pytest.mark.parametrize(("locale", "scheme"), [("vi", "light"), ("zh-TW", "dark")])
def test_every_screen_is_usable_at_320_pixels(phone, station, table, locale, scheme):
    station.vision.frame = table_with([poker_card(7, 1)])
    table.start("chimera", ("Nguyễn Thị Minh Khai", "年獸大王", "Bartholomew"), {})
    make(table, "0 tally @0 40 @0 traps 2 twos 2 1 1", "1 bid 40", "1 play 1 2 3 4 5 6 7 8 9 10 11 P")
    page = phone(locale, width=320, color_scheme=scheme, reduced_motion="reduce")
    screens = {"score": "table", "help": ".kinds li", "": ".felt"}
    for route, landmark in screens.items():
        page.evaluate("(route) => (location.hash = route)", route)
        page.wait_for_selector(landmark)
        assert_usable(page)
    page.locator(".actions .main").click()
    assert_usable(page)
