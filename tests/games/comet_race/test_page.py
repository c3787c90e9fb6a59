from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.wording.steps import cell_kinds
from tests.browser.checks import assert_usable, bytes_loaded
from tests.support import NAMES, make


def race(table, *moves, names=NAMES, **options):
    table.start("comet-race", names, options)
    make(table, "0 first @0", *moves)


def tap(page, table, selector):
    """Taps something that makes a move. The page ignores a tap that comes hard on the last one."""
    seq = table.now.seq
    page.wait_for_selector(f'.actions[data-seq="{seq}"]', state="attached")
    page.wait_for_timeout(260)
    page.locator(selector).tap()
    page.wait_for_selector(f'.actions:not([data-seq="{seq}"])', state="attached")
    move = table.game.moves[-1].move
    return move.seat, " ".join(move.words)


def next_tap(view):
    """Heads for shop blasts and then for crates, which makes the game short."""
    awaited, kinds = view["waiting"], cell_kinds(view)
    if awaited["for"] == "first_roll":
        return f".dice [data-word='{6 - awaited['seat']}']"
    if awaited["verb"] == "roll":
        return ".dice [data-word='6']"
    if awaited["verb"] == "go":
        worth = {"shop_blast": 9, **view["shops"], "stop": -1, "to_school": -1}
        return f".actions [data-word='{max(awaited['reach'], key=lambda cell: worth.get(kinds[cell], 0))}']"
    if awaited["verb"] == "take":
        return ".lit >> nth=0"
    return ".actions .main" if awaited["verb"] == "done" else ".actions .tile >> nth=0"


def test_two_phones_in_two_languages_play_from_the_first_screen_to_the_winner(phone, table, monkeypatch):
    monkeypatch.setattr(
        "companion.table.table.secrets", SimpleNamespace(token_bytes=bytes)
    )  # the same comets every time
    phones = [phone("vi-VN", width=320), phone("zh-TW")]
    first, second = phones
    table.start("comet-race", ("An", "年獸"), {})
    expect(second.locator(".asking")).to_contain_text("An 擲骰決定誰先開始")

    while not table.game.status.over:
        view = table.game.view
        tap(phones[table.game.status.turn], table, next_tap(view))
        if table.game.view["ruins"] and not view["ruins"]:
            expect(first.locator(".fell").first).to_contain_text("Sao chổi phá hủy")
            expect(second.locator(".fell").first).to_contain_text("彗星摧毀了")

    winner = table.game.lineup.names[table.game.status.winners[0]]
    for page in phones:
        expect(page.locator(".winners h2")).to_contain_text(winner)


def test_a_tap_near_a_lit_cell_moves_there_and_another_cell_explains_itself(phone, table):
    race(table, "0 roll 2")
    page = phone(width=320)
    expect(page.locator(".lit")).to_have_count(4)
    page.locator("[data-cell='15']").tap(force=True)
    expect(page.locator("dialog")).to_contain_text("Roll the die: that many comets fall")
    assert tap(page, table, "text=Move here anyway") == (0, "stand go 15")
    table.undo()
    box = page.locator(".lit[data-cell='36']").bounding_box()
    page.wait_for_timeout(260)
    page.touchscreen.tap(box["x"] + box["width"] / 2 + 22, box["y"] + box["height"] / 2)
    expect(page.locator(".chore")).to_have_text("An takes a crate from Glass")


def test_a_player_finds_an_answer_and_plays_it_from_their_own_phone(phone, table):
    race(table, "0 roll 2", "0 go 36")
    page = phone("vi-VN")
    page.get_by_role("button", name="Dùng bài").tap()
    page.get_by_role("button", name="Chi", exact=True).tap()
    page.get_by_label("Đây là máy của Chi").check()
    page.reload()
    page.get_by_role("button", name="Dùng bài").tap()
    page.get_by_role("searchbox").fill("qua GIANG")
    assert tap(page, table, ".gear >> nth=0") == (2, "use hitchhike")
    page.get_by_role("button", name="Dùng bài").tap()
    for selector in ("[data-card=eager]", "dialog [data-word='@1']"):
        page.locator(selector).tap()
    assert tap(page, table, "dialog [data-word='52']") == (2, "use eager @1 52")
    expect(page.get_by_role("button", name="Đi xe bus: Bình")).to_be_visible()


def test_without_a_map_a_stop_a_kick_and_a_count_are_told(phone, table):
    race(table, board="no-map")
    page = phone()
    assert tap(page, table, "[data-cell=wood]") == (0, "go wood")
    page.get_by_role("button", name="Report a kick or a card").tap()
    for name in ("Bình", "Steal a crate"):
        page.get_by_role("button", name=name, exact=True).tap()
    assert tap(page, table, "dialog [data-word='@0']") == (1, "steal @0")
    page.get_by_role("button", name="Correct").tap()
    for word in ("shop", "wood"):
        page.locator(f"dialog [data-word={word}]").tap()
    expect(page.locator(".counts [aria-current=true]")).to_have_text("2")
    assert tap(page, table, "dialog [data-word='1']") == (0, "set shop wood 1")


def test_a_comet_is_seen_and_heard_once(phone, table):
    race(table, "0 set turn @2", "2 roll 2", "2 go 33")
    page = phone()
    page.evaluate(
        "() => { const start = OscillatorNode.prototype.start; window.whistles = 0;"
        "OscillatorNode.prototype.start = function () { window.whistles += 1; start.call(this); }; }"
    )
    page.locator(".racers").tap()
    tap(page, table, ".actions .main")
    expect(page.locator(".sky")).to_be_attached()
    expect(page.locator(".town .rubble")).to_have_count(1)
    page.get_by_role("link", name="Score").tap()
    expect(page.locator(".tile.ruined")).to_have_count(1)
    assert page.evaluate("window.whistles") == 1


@pytest.mark.parametrize(("locale", "scheme"), [("vi-VN", "light"), ("zh-TW", "dark")])
def test_screens_fit_a_small_phone_and_pass_axe(phone, table, locale, scheme):
    names = ("Nguyễn Thị Minh Khai", "<b>Bình</b>", "Chi", "Dũng", "Em", "年獸")
    ruins = [f"0 set ruin {shop} yes" for shop in list(SHOPS)[:3]]
    race(table, *ruins, "1 use halt @2", "0 roll 6", names=names, team_size=2)
    page = phone(locale, width=320, color_scheme=scheme)
    for route, ready in (
        ("", ".lit"),
        ("score", ".moves"),
        ("help", ".gear"),
        ("tv", ".lit"),
        ("boards", ".pairs"),
    ):
        page.evaluate("route => (location.hash = route)", route)
        page.wait_for_selector(ready)
        assert_usable(page)


def test_the_first_load_is_under_150_kb(phone, table):
    race(table, "0 roll 6")
    page = phone("vi-VN")
    page.wait_for_selector(".lit")
    streamed = len(page.request.get(f"{page.url}api/table").body())
    assert streamed < bytes_loaded(page) < 150_000 - streamed
