"""The page comes back by itself from what goes wrong, or says what did."""

from playwright.sync_api import expect

from tests.browser.checks import button
from tests.support import CODE, PIN, make


def sign_in(page, secret):
    page.locator("[name=secret]").fill(secret)
    page.locator("dialog .main").click()


def test_dropped_requests_and_scripts_are_asked_for_again(plain_phone, chimera):
    page = plain_phone()
    expect(page.locator(".offers button")).to_have_count(3)
    page.route("**/api/offers*", lambda route: route.abort(), times=1)
    make(chimera, "0 bid 20")
    expect(page.locator(".offers button")).to_have_count(2)
    page.route("**/screens/more.js", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Menu").click()
    expect(page.get_by_role("link", name="History")).to_be_visible()


def test_a_phone_that_lost_the_wifi_says_so_and_catches_up(plain_phone, chimera):
    page = plain_phone()
    page.wait_for_selector(".players")
    page.context.set_offline(True)
    expect(page.get_by_text("Catching up")).to_be_visible()
    make(chimera, "0 score 10 20 30")
    page.context.set_offline(False)
    expect(page.locator(".players strong")).to_have_text(["10", "20", "30"])
    expect(page.get_by_text("Catching up")).to_be_hidden()


def test_back_closes_a_sheet_and_then_leaves_the_screen(plain_phone, chimera, url):
    page = plain_phone()
    page.get_by_role("link", name="Menu").click()
    button(page, "Invite a phone").click()
    page.wait_for_selector("dialog")
    page.evaluate("history.back()")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.url == f"{url}#more"
    button(page, "Invite a phone").click()
    button(page, "Close").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.evaluate("history.back()")
    expect(page).to_have_url(url)


def test_a_wrong_link_says_so_and_a_screen_fills_in_after_joining(plain_phone, chimera, url):
    page = plain_phone(joined=False)
    page.goto(f"{url}?code=000001")
    expect(page.locator("dialog [role=alert]")).to_contain_text("wrong or out of date")
    button(page, "Close").click()
    page.evaluate("location.hash = 'history'")
    button(page, "Close").click()
    button(page, "Join").click()
    sign_in(page, "000002")
    expect(page.locator("dialog [role=alert]")).to_have_text("That is not the table code")
    sign_in(page, CODE)
    expect(page.locator(".list a")).to_contain_text("An 0")
    expect(page.locator(".toast")).to_have_count(0)


def test_the_owner_signs_in_once_through_a_new_pin_and_a_reload(plain_phone, chimera, station):
    page = plain_phone()
    page.evaluate("location.hash = 'owner'")
    for name in ("pin", "again"):
        page.locator(f"[name={name}]").fill("135790")
    button(page, "Change the PIN").click()
    sign_in(page, PIN)
    expect(page.get_by_text("The PIN is set")).to_be_visible()
    page.reload()
    page.locator("[name=table]").fill("By the window")
    button(page, "Save").click()
    expect(page.locator("h1 small")).to_have_text("By the window")


def test_a_phone_speaks_and_wakes_its_voice_with_the_first_tap_after_a_reload(plain_phone, chimera):
    page = plain_phone()
    page.context.add_init_script("window.said = []; speechSynthesis.speak = (words) => said.push(words.text)")
    page.get_by_role("link", name="Menu").click()
    page.get_by_label("Speak moves aloud").check()
    page.reload()
    button(page, "Tap for voice").click()
    assert page.evaluate("said") == [" "]
    make(chimera, "0 bid 20")
    page.wait_for_function("() => said.length > 2")
    assert page.evaluate("said")[1:] == ["An bids 20", "Bình"]


def test_an_old_browser_is_told_so_and_none_may_translate_the_page(plain_phone):
    page = plain_phone("vi")
    assert page.evaluate("document.querySelector('main').translate") is False
    page.context.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.get_by_text("Trình duyệt này quá cũ")).to_be_visible()
