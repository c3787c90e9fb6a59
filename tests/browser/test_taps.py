"""A tap counts only for what the person could have seen: with two phones, a slow link and dropped requests."""

from playwright.sync_api import expect

from tests.browser.checks import assert_in_view, button, double_tap, pass_time, stopped_clock, tap_blindly
from tests.support import NAMES, make


def words(table):
    return [" ".join(entry.move.words) for entry in table.game.moves]


def lose_reply(route):
    route.fetch()
    route.abort()


def test_a_double_tap_counts_once_unless_the_button_is_meant_to_repeat(plain_phone, chimera):
    page = plain_phone(hasty=False)
    for gap in (120, 600):
        double_tap(page, button(page, "Pass"), gap)
    assert words(chimera) == ["pass", "pass"]
    double_tap(page, button(page, "Name"), 600)
    double_tap(page, button(page, "Add"), 120)
    expect(button(page, "Add")).to_have_text("2")
    double_tap(page, button(page, "Correct"), 600)
    expect(page.locator("dialog")).to_be_visible()
    assert words(chimera) == ["pass", "pass"]


def test_two_phones_pass_one_player_and_a_list_that_changed_takes_no_tap(plain_phone, chimera):
    first, second = plain_phone(), plain_phone(hasty=False)
    expect(second.locator(".offers button")).to_have_count(3)
    with stopped_clock(second):
        button(first, "Pass").click()
        expect(second.locator(".players [aria-current=true]")).to_contain_text("Bình")
        pass_time(second, 700)
        tap_blindly(second, button(second, "Pass"))
    expect(second.locator(".toast")).to_contain_text("had just changed")

    with stopped_clock(second):
        button(first, "20").click()
        expect(second.locator(".players [aria-current=true]")).to_contain_text("Chi")
        pass_time(second, 200)
        expect(second.locator(".offers button")).to_have_count(2)
        tap_blindly(second, button(second, "30"))
    button(second, "Pass").click()
    expect(first.locator(".players [aria-current=true]")).not_to_contain_text("Chi")
    assert words(chimera) == ["pass", "bid 20", "pass"]


def test_tapping_again_on_a_slow_link_sends_nothing_more(plain_phone, chimera):
    page, waiting = plain_phone(), []
    page.route("**/api/moves", lambda route: waiting.append(route))
    for _impatient in range(3):
        tap_blindly(page, button(page, "Pass"))
    page.unroute_all()
    expect(page.locator(".players [aria-current=true]")).to_contain_text("Bình")
    assert (len(waiting), words(chimera)) == (1, ["pass"])


def test_a_sheet_for_a_move_gives_way_to_another_person_but_not_to_the_camera(plain_phone, chimera, asker):
    page = plain_phone()
    button(page, "Move").click()
    asker.revise("0 bid 20")
    expect(page.locator("dialog .meanwhile")).to_contain_text("An bids 20")
    make(chimera, "1 pass")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".toast")).to_contain_text("Bình passes")


def test_a_correction_is_saved_after_others_have_moved_and_ends_with_its_game(plain_phone, chimera):
    page = plain_phone()
    button(page, "Correct").click()
    make(chimera, "0 bid 20")
    expect(page.locator(".meanwhile")).to_be_visible()
    button(page, "Save").click()
    expect(page.locator(".players strong")).to_have_text(["1", "2", "3"])
    button(page, "Correct").click()
    chimera.start("comet-race", NAMES[:2], {})
    expect(page.locator("dialog")).to_have_count(0)


def test_a_lost_request_can_be_sent_again_and_a_lost_reply_cannot(plain_phone, chimera):
    page = plain_phone(width=320, height=568)
    button(page, "Correct").click()
    page.route("**/api/moves", lambda route: route.abort(), times=1)
    button(page, "Save").click()
    assert_in_view(page, "dialog .toast.bad")
    page.route("**/api/moves", lose_reply, times=1)
    button(page, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".toast.ask")).to_contain_text("The table has moved on")
    assert words(chimera) == ["score 1 2 3"]
    button(page, "Pass").click()
    expect(page.locator(".toast")).to_have_count(0)


def test_questions_never_block_and_leave_a_win_provisional(plain_phone, chimera, asker):
    page = plain_phone()
    asker.ask("A pair?", "Yes", "No")
    asker.ask("How many 2s?", *"01234")
    button(page, "Later").click()
    page.locator(".question").get_by_text("3").click()
    button(page, "Pass").click()
    expect(page.locator(".players [aria-current=true]")).to_contain_text("Bình")
    make(chimera, "0 score 400 0 0")
    expect(page.locator(".winners h2")).to_have_text("Provisional: An")
    button(page, "? Questions (1)").click()
    button(page, "No").click()
    expect(page.locator(".winners h2")).to_have_text("★ An won")
    assert asker.answers == [("How many 2s?", "3"), ("A pair?", "No")]
