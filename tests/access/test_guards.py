"""Who may do what: strangers, guests, the owner, and other sites' pages."""

import re

import pytest

from companion.access.credentials import Access
from companion.errors import Refusal
from tests.support import CODE, choose, shown

PUBLIC = re.compile(
    r"/|/static/.*|/api/(table|events|offers|record|history.csv)|/page/(strings.js|about|players|games(/1(/record)?)?)"
)
OWNERS = re.compile(r"/page/(owner/.+|decks/.+|boards/(?!apply).+|teach/.+|camera/(area|jokers))")


def routes(app, method):
    rules = [rule.rule for rule in app.url_map.iter_rules() if method in rule.methods]
    return [re.sub("<[^>]+>", "1", rule) for rule in rules]


def changing(app):
    found = [(method, path) for method in ("POST", "PUT", "PATCH", "DELETE") for path in routes(app, method)]
    return [(method, path) for method, path in found if path != "/page/join"]


def phone(app, address, code=None):
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    if code:
        assert join(client, code) == 200
    return client


def join(client, code):
    return client.post("/page/join", json={"code": code}).status_code


@pytest.fixture
def own_code(station, clock):
    """The table makes its own code, and keeps the test's time."""
    station.access = Access(station.data, None, clock)
    return station.access


def test_a_stranger_can_change_nothing(app, chimera):
    stranger, before = app.test_client(), chimera.now
    answers = {
        (m, path): stranger.open(path, method=m, json={"seq": 1}).status_code for m, path in changing(app)
    }
    assert len(answers) > 15 and set(answers.values()) == {401}, answers
    assert chimera.now is before


def test_a_stranger_reads_the_score_but_sees_no_picture_no_code_and_no_secret(app, chimera):
    stranger = app.test_client()
    assert stranger.get("/api/table").json["players"][1] == {"name": "Bình", "score": 0}
    for path in set(routes(app, "GET")) - {"/api/events"}:
        answer = stranger.get(path)
        if re.search(r"camera|panel|prompt|invite|owner|decks|\.(jpg|png|zip)", path):
            assert answer.status_code == 401, path
        assert answer.status_code != 401 or not PUBLIC.fullmatch(path), path
        assert answer.mimetype not in ("image/jpeg", "image/png") and b"data:image" not in answer.data, path
        assert (
            CODE.encode() not in answer.data and chimera.game.header.secret.hex().encode() not in answer.data
        )


def test_the_qr_codes_link_joins_and_leaves_the_address_bar(app, chimera):
    client = app.test_client()
    answer = client.get(f"/?code={CODE}")
    cookie = answer.headers["Set-Cookie"]
    assert (
        answer.location == "/" and "HttpOnly" in cookie and "SameSite=Strict" in cookie and CODE not in cookie
    )
    assert client.get("/panel.png").status_code == 200
    assert "Set-Cookie" not in app.test_client().get("/?code=000000").headers


def test_a_phone_stays_joined_across_a_restart_and_the_disk_holds_no_token(app, station, own_code):
    token = phone(app, "10.0.0.2", own_code.code).get_cookie("table").value
    again, kept = Access(station.data), station.data / "access.json"
    assert again.code == own_code.code and again.knows(token) and not again.knows("")
    assert token not in kept.read_text() and kept.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("padding", ["", " " * 100])
def test_guessing_is_slowed_without_locking_out_the_table(app, chimera, own_code, clock, padding):
    seated, guesser = phone(app, "10.0.0.9", own_code.code), phone(app, "10.0.0.9")
    answers = [join(guesser, f"{padding}x{number}") for number in range(30)]
    assert answers == [401] * 10 + [429] * 20
    refused = guesser.get("/panel.png", headers={"Authorization": f"Bearer {own_code.code}"})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "2")
    assert "Set-Cookie" not in guesser.get(f"/?code={own_code.code}").headers
    assert seated.post("/api/moves", json={"seat": 0, "move": "pass", "seq": 1}).status_code == 200
    assert join(phone(app, "10.0.0.3"), own_code.code) == 200
    clock.now += 2
    assert join(guesser, own_code.code) == 200


def test_changing_address_does_not_buy_guesses(own_code, clock):
    own_code.check_code(own_code.code, "a script that knows the code")
    tried = 0
    for second in range(3600):
        clock.now = second
        with pytest.raises(Refusal) as refusal:
            own_code.check_code(f"x{second}", f"address {second}")
        tried += refusal.value.code == "wrong_code"
    assert tried < 180
    own_code.check_code(own_code.code, "a script that knows the code")


def test_no_code_and_the_same_old_code_are_not_guesses(app, own_code):
    client = app.test_client()
    for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": "Bearer old"}) * 15:
        assert client.get("/panel.png", headers=headers).status_code == 401
    assert join(client, own_code.code) == 200


def test_new_guests_on_the_panel_renews_the_code_and_ends_a_crowds_lockout(app, panel, station, own_code):
    old = own_code.code
    seated = phone(app, "10.0.0.2", old)
    assert [join(phone(app, f"10.1.0.{n}"), f"x{n}") for n in range(51)][-1] == 429
    station.address = lambda: "10.0.0.1:8080"
    choose(panel, "Menu", "New guests", "Yes")
    assert own_code.code != old and own_code.code in shown(panel)
    assert seated.get("/panel.png").status_code == 401 and join(seated, old) == 401
    assert join(seated, own_code.code) == 200


def test_the_phone_that_asks_for_new_guests_stays_even_while_its_address_is_slowed(app):
    owner, other = phone(app, "10.0.0.2", CODE), phone(app, "10.0.0.2", CODE)
    assert [join(other, f"x{n}") for n in range(11)][-1] == 429
    assert owner.post("/page/owner/guests").status_code == 200
    assert (owner.get("/panel.png").status_code, other.get("/panel.png").status_code) == (200, 401)


def test_with_a_pin_guests_play_but_leave_decks_boards_settings_and_backups_alone(app, guest, station):
    assert guest.post("/page/owner/pin", json={"pin": "2468"}).json["pin"]
    guarded = [(m, path) for m, path in changing(app) if OWNERS.fullmatch(path)]
    guarded += [("GET", path) for path in ("/page/owner/backup.zip", "/page/decks/export")]
    assert len(guarded) > 10
    for method, path in guarded:
        assert guest.client.open(path, method=method, json={}).json["error"] == "owner_only", path
    assert guest.start().status_code == 201 and guest.move(0, "bid 20").status_code == 200
    assert "2468" not in (station.data / "access.json").read_text() and Access(station.data).has_pin
    pin = {"X-Owner-Pin": "2468"}
    assert app.test_client().get("/page/owner/backup.zip", headers=pin).status_code == 401
    assert not guest.post("/page/owner/pin", json={"pin": ""}, headers=pin).json["pin"]


def test_guessing_the_pin_is_slowed_and_the_game_is_not(guest, station):
    station.access.set_pin("2468")
    answers = [guest.get("/page/owner/backup.zip", headers={"X-Owner-Pin": f"000{n}"}) for n in range(7)]
    assert [answer.status_code for answer in answers] == [403] * 5 + [429] * 2
    assert guest.start().status_code == 201


@pytest.mark.parametrize("pin", ["123", "123456789", "abcd", "１２３４", "1234\n"])
def test_a_pin_is_four_to_eight_digits(guest, pin):
    assert guest.post("/page/owner/pin", json={"pin": pin}).json["error"] == "bad_pin"


def test_the_panel_asks_for_the_pin_too(panel, station):
    station.access.set_pin("1111")
    choose(panel, "Menu", "Language")
    assert "PIN" in shown(panel)
    choose(panel, "1", "1", "1", "1", "OK", "Tiếng Việt")
    assert station.preferences.language == "vi"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "http://localhost.other.example"},
        {"Origin": "null"},
        {"Origin": "http://[bad"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_cannot_act_through_a_players_browser(app, chimera, headers):
    player, before = phone(app, "10.0.0.2", CODE), chimera.now
    for method, path in [*changing(app), ("POST", "/page/join")]:
        assert player.open(path, method=method, data="{}", headers=headers).json["error"] == "other_site", (
            path
        )
    assert chimera.now is before
    assert player.post("/api/panel/4", headers={"Origin": "http://localhost"}).status_code == 200


def test_another_sites_page_can_neither_frame_nor_embed_nor_read_the_table(guest):
    for path in ("/", "/panel.png", "/api/table"):
        headers = guest.get(path, headers={"Origin": "http://other.example"}).headers
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert "Access-Control-Allow-Origin" not in headers
