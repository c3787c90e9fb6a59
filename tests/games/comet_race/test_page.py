import pytest
from playwright.sync_api import expect

from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.turns import as_shown
from companion.games.comet_race.wording.steps import cell_kinds
from tests.browser.checks import (
    assert_in_view,
    assert_legible,
    assert_usable,
    button,
    bytes_loaded,
    double_tap,
)
from tests.support import NAMES, make

CROWD = ("Nguyễn Thị Minh Khai", "Grandma", "Grandpa", "<b>Bình</b>", "🐱", "年獸")


def race(table, *moves, names=NAMES, **options):
    table.start("comet-race", names, options)
    make(table, "0 first @0", *moves)


def caught_up(page, table):
    page.wait_for_selector(f'.controls[data-seq="{table.now.seq}"]', state="attached")


def tap(page, table, selector, **how):
    """Taps something that makes a move."""
    seq = table.now.seq
    caught_up(page, table)
    page.locator(selector).tap(**how)
    page.wait_for_selector(f'.controls:not([data-seq="{seq}"])', state="attached")
    move = table.game.moves[-1].move
    return move.seat, " ".join(move.words)


def next_tap(view):
    """Heads for shop blasts and then for crates, which makes the game short."""
    awaited, kinds = view["waiting"], cell_kinds(view)
    if awaited["for"] == "first_roll":
        return ".whose button >> nth=0"
    if awaited["verb"] == "roll":
        return ".dice [data-word='6']"
    if awaited["verb"] == "go":
        worth = {"shop_blast": 9, **view["shops"], "stop": -1, "to_school": -1}
        return f".controls [data-word='{max(awaited['reach'], key=lambda cell: worth.get(kinds[cell], 0))}']"
    if awaited["verb"] == "take":
        return ".lit >> nth=0"
    return ".controls .main" if awaited["verb"] == "done" else ".controls .tile >> nth=0"


def test_two_phones_in_two_languages_play_from_the_first_screen_to_the_winner(phone, table):
    table.start("comet-race", ("An", "年獸"), {}, secret=b"the same comets")
    make(table, *(f"0 set shop {shop} 0" for shop in SHOPS if shop not in ("spices", "fabric")))
    make(table, *(f"0 set ruin {shop} yes" for shop in list(SHOPS)[1:11] + list(SHOPS)[13:]))
    make(table, "0 set crates @1 3")
    phones = first, second = phone("vi-VN", width=320), phone("zh-TW")
    expect(second.locator(".asking")).to_have_text("誰先開始？")

    while not table.game.status.over:
        view = as_shown(table.game).view
        tap(phones[view["waiting"]["seat"]], table, next_tap(view))
        if len(table.game.view["ruins"]) > len(view["ruins"]):
            expect(first.locator(".fell").first).to_contain_text("Sao chổi phá hủy")
            expect(second.locator(".fell").first).to_contain_text("彗星摧毀了")

    winner = table.game.lineup.names[table.game.status.winners[0]]
    for page in phones:
        expect(page.locator(".winners h2")).to_contain_text(winner)


def test_keeper_mode_from_the_first_comet_to_the_final_race(phone, table):
    table.start("comet-race", CROWD, {"mode": "keeper", "first_edition": True})
    page = phone(width=320, height=568)
    expect(page.locator("[data-cell=boardgames]")).to_have_text("24h")
    assert tap(page, table, ".controls .main") == (0, "round")
    page.get_by_role("link", name="Score").tap()
    button(page, "Grandma: More").tap()
    expect(page.get_by_role("group", name="Grandma").locator("output")).to_have_text("1")
    page.get_by_role("link", name="Table").tap()
    button(page, "Shop blast").tap()
    assert tap(page, table, "dialog [data-word='6']") == (0, "blast 6")
    expect(page.locator(".tile.ruined")).to_have_count(7)
    assert_in_view(page, ".racers li", ".happenings p", ".tile", ".controls button")
    assert_legible(page)
    button(page, "Finish").tap()
    expect(page.locator("[name=crates]").nth(1)).to_have_value("1")
    for field, count in zip(page.locator("[name=crates]").all(), "626100", strict=True):
        field.fill(count)
    page.locator("dialog .main").tap()
    button(page, "Grandpa").tap()
    expect(page.locator(".winners h2")).to_contain_text("Grandpa won")
    assert table.game.status.scores == (6, 2, 6, 1, 0, 0)


def test_a_tap_near_a_lit_cell_moves_there_and_another_cell_explains_itself(phone, table):
    race(table, "0 roll 2")
    page = phone(width=320)
    expect(page.locator(".lit")).to_have_count(4)
    page.locator("[data-cell='15']").tap(force=True)
    expect(page.locator("dialog")).to_contain_text("Roll the die: that many comets fall")
    assert tap(page, table, "text=Move here anyway") == (0, "stand go 15")
    table.undo()
    caught_up(page, table)
    box = page.locator(".lit[data-cell='36']").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2 + 22, box["y"] + box["height"] / 2)
    expect(page.locator(".chore")).to_have_text("An takes a crate from Glass")
    make(table, "1 roll 1", "1 go 35")
    caught_up(page, table)
    roof = page.locator("[data-shop=fabric] .roof").bounding_box()
    page.touchscreen.tap(roof["x"] + roof["width"] / 2, roof["y"] + 1)
    expect(page.locator(".chore")).to_have_text("Bình takes a crate from Fabric")


def test_a_player_finds_an_answer_and_plays_it_from_their_own_phone(phone, table):
    race(table, "0 roll 2", "0 go 36")
    page = phone("vi-VN")
    page.get_by_role("button", name="Dùng bài").tap()
    expect(page.locator("dialog h3")).to_have_text("Ai?")
    expect(page.locator(".gear")).to_have_count(0)
    button(page, "Chi").tap()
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


def test_a_card_is_found_by_its_printed_name_and_a_skill_by_its_sign(phone, table):
    table.start("comet-race", NAMES, {"mode": "keeper"})
    page = phone()
    page.get_by_role("link", name="Help").tap()
    page.get_by_role("searchbox").fill("may bay")
    expect(page.locator(".gear b")).to_have_text("Vé Máy Bay · Plane Ticket")
    page.get_by_role("searchbox").fill("bach duong")
    expect(page.locator(".gear .sign")).to_have_text(["★ Bạch Dương · Aries"] * 2)


def test_without_a_map_stops_a_kick_and_a_count_are_told(phone, table):
    race(table, board="no-map")
    page = phone()
    assert tap(page, table, "[data-cell=wood]") == (0, "go wood")
    assert tap(page, table, "[data-cell=wood]") == (1, "go wood")
    button(page, "Kick").tap()
    page.locator("dialog [data-word='@0']").tap()
    assert tap(page, table, "dialog .main") == (1, "kick @0")
    button(page, "Another cell").tap()
    assert tap(page, table, "dialog [data-word=stop]") == (2, "go stop")
    for name in ("Other…", "Correct"):
        button(page, name).tap()
    for word in ("shop", "wood"):
        page.locator(f"dialog [data-word={word}]").tap()
    expect(page.locator(".counts [aria-current=true]")).to_have_text("1")
    assert tap(page, table, "dialog [data-word='0']") == (0, "set shop wood 0")
    race(table, board="no-map", die="virtual")
    assert tap(page, table, ".controls .main") == (0, "roll")


def test_a_double_tap_on_done_rolls_for_nobody(phone, table):
    race(table, "0 set turn @2", "2 roll 2", "2 go 33")
    page = phone(hasty=False)
    double_tap(page, page.locator(".controls .main"), 600)
    caught_up(page, table)
    assert table.game.moves[-1].move.words == ("done",)


def test_the_list_of_cards_recovers_from_a_lost_request_and_closes_when_someone_moves(phone, table):
    race(table, "0 set turn @2", "2 roll 2", "2 go 36")
    page = phone()
    page.route("**/page/comet-race/step*", lambda route: route.abort(), times=1)
    for name in ("Use a card", "Bình"):
        button(page, name).tap()
    expect(page.locator(".gear").first).to_contain_text("Hitchhike")
    make(table, "2 done")
    expect(page.locator("dialog")).to_have_count(0)


def test_what_is_needed_now_is_in_view_on_a_small_phone(phone, table):
    table.start("comet-race", CROWD, {"team_size": 2}, secret=b"the same comets")
    page = phone("vi-VN", width=320, height=568)

    def check(*selectors):
        caught_up(page, table)
        assert_in_view(page, ".racers li", ".asking", ".controls button", *selectors)
        assert_legible(page)
        assert page.locator(".race .name").evaluate_all(
            "names => names.every((n) => n.scrollWidth <= n.clientWidth)"
        )

    check(".pawn")
    make(table, "0 first @0", "0 set position @1 35", "0 set transfer wood @1", "0 roll 6")
    check(".lit", ".pawn")
    table.undo()
    make(table, "0 roll 1", "0 go 35", "0 kick @1 36")
    check(".lit", ".chore")
    make(table, "0 take glue", "0 set turn @5", "5 roll 2", "5 go 33", "5 done")
    check(".fell", ".rubble")
    make(table, "0 roll 1", "0 stand go 15", "0 roll 6")
    check(".fell")
    race(table, "0 go wood", names=CROWD, board="no-map")
    check(".tile", ".chore")


def test_a_comet_is_seen_and_heard_once(phone, table):
    race(table, "0 set turn @2", "2 roll 2", "2 go 33")
    page = phone()
    page.evaluate(
        "() => { const start = OscillatorNode.prototype.start; window.whistles = 0;"
        "OscillatorNode.prototype.start = function () { window.whistles += 1; start.call(this); }; }"
    )
    page.locator(".racers").tap()
    tap(page, table, ".controls .main")
    expect(page.locator(".sky")).to_be_attached()
    expect(page.locator(".town .rubble")).to_have_count(1)
    page.get_by_role("link", name="Score").tap()
    expect(page.locator(".tile.ruined")).to_have_count(1)
    assert page.evaluate("window.whistles") == 1


@pytest.mark.parametrize(("locale", "scheme"), [("vi-VN", "light"), ("zh-TW", "dark")])
def test_screens_fit_a_small_phone_and_pass_axe(phone, table, locale, scheme):
    ruins = [f"0 set ruin {shop} yes" for shop in list(SHOPS)[:3]]
    race(table, *ruins, "1 use halt @2", "0 roll 6", names=CROWD, team_size=2)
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
