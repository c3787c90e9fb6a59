import random
import statistics
from dataclasses import replace

import cv2
import pytest
from playwright.sync_api import expect

from companion.table.questions import Doubts
from companion.table.table import Revision
from tests.browser.checks import assert_in_view, assert_legible, assert_usable, bytes_loaded, double_tap
from tests.games.chimera.playing import dealt_plays, played, with_plays
from tests.panel.stand_in import asker  # noqa: F401
from tests.pictures import table_with
from tests.support import CODE, NAMES, make

LONG_NAMES = ("Nguyễn Thị Minh Khai", "年獸大王年獸大王", "Grandma")


def button(page, label):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    return within.get_by_role("button", name=label, exact=True).last


def tap(page, *labels):
    for label in labels:
        button(page, label).click()


def tap_move(page, table, label):
    seq = table.now.seq
    with page.expect_response("**/api/*"):
        tap(page, label)
    assert table.now.seq > seq
    expect(page.locator("dialog")).to_have_count(0)
    caught_up(page, table)


def caught_up(page, table):
    page.evaluate("import('/static/store.js').then(({ store }) => { window.store = store; })")
    page.wait_for_function("(seq) => store.table.seq === seq", arg=table.now.seq)


def tap_in(page, table, cards, open_pad="Play cards", play="Play"):
    tap(page, open_pad)
    for card in cards.split():
        page.locator(f".pad .card-{card}").click()
    tap_move(page, table, play)


def count(page, title, name, number):
    page.get_by_label(title).get_by_role("group", name=name).get_by_text(str(number)).click()


def one_more(page, label):
    page.get_by_role("group", name=label).get_by_label("More").click()


def last_move(table):
    return " ".join(table.game.moves[-1].move.words)


def test_every_play_of_a_game_is_entered_on_two_phones(phone, table):
    table.start("chimera", NAMES, {"target": 60})
    english, chinese = phone(), phone("zh-TW", joined=False)
    tap(english, "Enter every play", "An")
    tap_move(english, table, "20")

    expect(chinese.locator(".news")).to_have_text("An 叫 20")
    tap(chinese, "40")
    chinese.locator("[name=secret]").fill(CODE)
    tap(chinese, "確定")
    expect(english.locator(".news")).to_contain_text("Hunters swap 2 cards. Bình takes the den")

    tap_in(chinese, table, "1 2 3 4 5 6 7 8 9 10 11 12", "出牌", "出牌")
    expect(english.locator(".felt .top .card")).to_have_count(12)
    tap(english, "Play cards", "5", "5", "Play")
    expect(english.locator("dialog .refusal")).to_contain_text("A pair of 5s doesn't beat a straight")
    tap(english, "Close")
    tap_move(english, table, "Pass")
    tap(english, "Play cards", "Bình", *"2 2 2 3 3 3 4 5".split())
    tap_move(english, table, "Play")

    expect(chinese.locator(".winners h2")).to_have_text("★ Bình 獲勝")
    expect(english.locator(".result .seat-1")).to_have_text(
        "Bình +175 Bid, doubled +80 · Hunters who never played +50 · 2s won +40 · 11s won +5"
    )


def test_score_only_is_the_default_and_takes_ten_taps_at_the_median(phone, table):
    table.start("chimera", NAMES, {"target": 10_000})
    page, chance, taps = phone(), random.Random(8), []
    page.evaluate("() => addEventListener('pointerup', () => (window.taps += 1))")
    for number in range(5):
        true = with_plays(played(f"{number % 3} bid 40"), dealt_plays(chance, number % 3)).state.sheets[0]
        tally = true.tally
        page.evaluate("window.taps = 0")
        tap(page, NAMES[tally.chimera])
        tap_move(page, table, "40")
        tap(page, NAMES[tally.out])
        expect(page.locator("dialog .counts")).to_have_count(6)
        expect(page.locator("dialog [aria-pressed=true]")).to_have_count(0)
        for title, counts in (("2s won", tally.twos), ("11s won", tally.elevens)):
            for name, cards in zip(NAMES, counts, strict=True):
                if cards:
                    count(page, title, name, cards)
        if tally.out == tally.chimera:
            tap(page, "Next")
            for label in ["Traps"] * tally.traps + ["Hunters who never played"] * tally.idle:
                one_more(page, label)
            if tally.flight:
                page.get_by_label("Chimera's flight").check()
        tap_move(page, table, "Save")
        assert table.game.state.sheets[number].points == true.points
        taps.append(page.evaluate("window.taps"))
    assert 4 <= statistics.median(taps) <= 10


def test_quick_score_keeps_what_was_entered_and_is_saved_after_others_have_moved(phone, chimera):
    make(chimera, "0 bid 40", "0 play 2 2 2 2")
    page = phone()
    tap(page, "Correct", "Quick score")
    make(chimera, "1 pass")
    expect(page.locator(".meanwhile")).to_be_visible()
    page.get_by_role("group", name="Who went out?").get_by_text("An").click()
    tap(page, "Next", "Next")
    tap_move(page, chimera, "Save")
    assert chimera.game.status.scores == (80 + 25 + 40, 0, 0)


def test_a_hand_scored_on_two_phones_at_once_counts_once(phone, chimera):
    make(chimera, "0 bid 40")
    page = phone()
    tap(page, "Chi")
    make(chimera, "0 tally @0 40 @2")
    expect(page.locator(".meanwhile")).to_be_visible()
    count(page, "11s won", "An", 1)
    tap_move(page, chimera, "Save")
    assert [row.points for row in chimera.game.state.sheets] == [(-35, 20, 20)]


def test_corrections_follow_their_play_whatever_others_do(phone, chimera):
    make(chimera, "0 bid 40", "0 play 3 3", "1 play 9 9")
    page = phone()
    page.locator(".felt .top").click()
    tap_move(page, chimera, "Chi")
    page.locator(".felt .top").click()
    tap(page, "Change the cards", "Take away 9", "Unknown card")
    make(chimera, "0 insert 2 @1 5 5", "0 pass")
    caught_up(page, chimera)
    tap_move(page, chimera, "Save")
    assert last_move(chimera) == "edit 3 9 ?"

    tap(page, "Correct", "+ Add a missed play", "An", "10", "10")
    tap_move(page, chimera, "Save")
    assert last_move(chimera) == "insert 4 @0 10 10"
    tap(page, "Correct", "Chimera and bid", "30")
    tap_move(page, chimera, "Save")
    assert chimera.game.view["bid"] == 30


def test_saving_what_was_not_changed_changes_nothing(phone, chimera):
    make(chimera, "0 bid 40", "0 play 3 4 5 6 P as straight 6")
    page = phone()
    tap(page, "These cards can count as something else")
    expect(page.locator("dialog [aria-pressed=true]")).to_have_text("a straight from 2 to 6")
    tap_move(page, chimera, "Save")
    assert chimera.game.view["to_beat"]["rank"] == "6"

    make(chimera, "0 tally @0 40 @0 traps 1")
    sheet = chimera.game.view["sheet"]
    tap(page, "Fix", "Save", "Fix", "Type the points")
    tap_move(page, chimera, "Save")
    assert chimera.game.view["sheet"] == sheet


def test_an_amendment_asks_whether_the_game_ended_earlier(phone, table):
    table.start("chimera", NAMES, {"target": 100})
    make(table, "0 tally @0 40 @0", "0 tally @0 40 @1")
    page = phone()
    page.get_by_role("link", name="Score").click()
    tap(page, "Fix")
    one_more(page, "Traps")
    tap_move(page, table, "Save")
    assert last_move(table) == "amend 1 traps 1"
    tap_move(page, table, "End the game there")
    assert table.game.status.winners == (0,)


def test_what_is_provisional_is_marked_and_the_cards_can_be_counted(phone, chimera):
    make(chimera, "0 bid 40", "0 play 7 ?")
    chimera.revise(Revision(replace(chimera.game, doubts=Doubts(provisional=(1,)))), chimera.now.seq)
    page = phone()
    expect(page.locator(".felt .unsure")).to_contain_text("Provisional play")
    make(chimera, "1 out")
    expect(page.locator(".result h2")).to_contain_text("Provisional")
    tap(page, "Count 2s and 11s")
    count(page, "2s won", "Chi", 2)
    tap_move(page, chimera, "Save")
    expect(page.locator(".result h2")).to_have_text("The hunters won")
    expect(page.locator(".distance")).to_have_text("Chi: 360 short of 400")


@pytest.mark.parametrize("ms", [120, 600])
def test_a_double_tap_makes_no_move_that_nobody_chose(phone, chimera, ms):
    page, seq = phone(hasty=False), chimera.now.seq
    double_tap(page, button(page, "Chi"), ms)
    expect(page.get_by_text("Chi: at what bid?")).to_be_visible()
    assert chimera.now.seq == seq
    make(chimera, "0 bid 40", "0 play 3", "1 play 9")
    caught_up(page, chimera)
    double_tap(page, button(page, "Play cards"), ms)
    expect(page.locator(".chosen .card")).to_have_count(0)
    make(chimera, "2 play 10")
    expect(page.locator("dialog")).to_have_count(0)
    tap(page, "Correct")
    double_tap(page, page.locator(".plays .play").last, ms)
    expect(button(page, "Strike it out")).to_be_visible()
    assert last_move(chimera) == "play 10"


def test_a_photo_with_no_cards_says_so(phone, chimera, tmp_path):
    cv2.imwrite(str(tmp_path / "felt.png"), table_with([]))
    make(chimera, "0 bid 40")
    page = phone()
    tap(page, "Play cards")
    page.locator("dialog [type=file]").set_input_files(tmp_path / "felt.png")
    expect(page.locator("dialog .toast")).to_have_text("No card was found in that photo")


def test_help_is_true_for_this_table_and_needs_no_code(phone, table):
    table.start("chimera", NAMES, {"poker_order": "dou_dizhu", "wild_runs_only": True})
    make(table, "0 bid 40", "0 play 9 9")
    page, seq = phone(joined=False), table.now.seq
    page.get_by_role("link", name="Help").click()
    for text in (
        "are 3 to 10, J, Q, K, A, 2,",
        "25 for each trap",
        "10 each and Ks 5",
        "only in straights",
    ):
        expect(page.locator("main")).to_contain_text(text)
    expect(page.locator(".beats .cards").first).to_have_attribute("aria-label", "Q Q")
    page.get_by_text("Try some cards").click()
    tap(page, "K", "K")
    expect(page.locator(".verdict")).to_have_text("✓ A pair of Ks beats a pair of Js")
    assert table.now.seq == seq


def test_a_name_stays_text(phone, table):
    table.start("chimera", ("<b>x</b>", "<img/>", "{seat}"), {})
    make(table, "2 pass")
    page = phone()
    expect(page.locator(".players .name")).to_have_text(["▶ <b>x</b>", "<img/>", "{seat}"])
    expect(page.locator(".news")).to_have_text("{seat} passes")


def test_the_first_load_is_light(phone, chimera):
    page = phone("vi")
    page.wait_for_selector(".actions")
    assert 50_000 < bytes_loaded(page) < 200_000


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("vi", "light"), ("zh-TW", "dark")])
def test_what_a_player_needs_is_in_view_on_the_smallest_phone(phone, table, asker, locale, scheme):  # noqa: F811
    table.start("chimera", LONG_NAMES, {})
    page = phone(locale, width=320, color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": 320, "height": 568})
    always = (".players li", ".actions button")

    def check(*selectors):
        caught_up(page, table)
        assert_in_view(page, *selectors)
        assert_legible(page)

    check(*always, ".den p")
    make(table, "0 bid 40")
    check(*always, ".news")
    page.locator(".actions .main").first.click()
    check(".counts", ".sheet-foot button")
    page.keyboard.press("Escape")
    make(table, "0 tally @0 40 @0 traps 2 flight 1 idle 1 twos 2 2 0 elevens 1 3 0")
    check(*always, ".result")
    make(table, "1 bid 40", "1 play 2 3 4 5 6 7 8 9 10 11 P")
    check(*always, ".felt .top", ".felt .other")
    asker.ask("Was that a straight?", "Yes", "No")
    check(".question", ".felt .top")
    asker.revise(questions=[])
    expect(page.locator(".question")).to_have_count(0)
    page.locator(".actions .main").click()
    page.locator(".pad .card-5").click()
    check(".pad button", ".chosen", ".sheet-foot button")
    if locale == "vi":
        assert_usable(page)
        page.keyboard.press("Escape")
        for route, landmark in {"score": "table", "help": ".kinds li", "": ".felt"}.items():
            page.evaluate("(route) => (location.hash = route)", route)
            page.wait_for_selector(landmark)
            assert_usable(page)
            assert_legible(page)
