"""Who may do what: strangers, guests, the owner, and other sites' pages."""

import re

import pytest

from companion.access.credentials import Access
from companion.access.rights import Right
from companion.errors import Refusal
from companion.settings import Settings, parse_settings
from companion.station import open_station
from tests.support import CODE, StillCamera
from web import create_app

PUBLIC = re.compile(r"/|/static/.*|/api/(table|events|offers|record)|/page/(strings.js|about)")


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
    station.access = Access(station.data, clock=clock)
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
        if re.search(r"camera|panel|invite|owner|decks|\.(jpg|png|zip)", path):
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
    assert again.code == own_code.code and (again.right_of(token), again.right_of("")) == (
        Right.GUEST,
        Right.ANYONE,
    )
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


def test_a_new_code_ends_a_crowds_lockout(app, own_code):
    assert [join(phone(app, f"10.1.0.{n}"), f"x{n}") for n in range(51)][-1] == 429
    own_code.renew()
    assert join(phone(app, "10.0.0.2"), own_code.code) == 200


def test_a_phone_can_sit_at_two_tables_of_one_computer(app, tmp_path):
    second = open_station(tmp_path / "second", Settings(camera="none"), StillCamera)
    jar = {}
    for table, port in ((app, 8080), (create_app(second, None), 8081)):
        joined = table.test_client().post(f"http://localhost:{port}/page/join", json={"code": CODE})
        jar |= dict([joined.headers["Set-Cookie"].partition(";")[0].split("=")])
    second.close()
    cookies = {"Cookie": "; ".join(map("=".join, jar.items()))}
    first = app.test_client(use_cookies=False).get("http://localhost:8080/page/invite", headers=cookies)
    assert first.status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *(
            (host, 200)
            for host in ("localhost:8080", "10.42.0.1", "[::1]:80", "Ban-1.local.", "ban-1-2.local", "ban-1")
        ),
        ("play.cafe.example:8080", 200),
        *(
            (host, 403)
            for host in ("other.example", "ban-1.other.example", "127.0.0.1.other.example", "[bad")
        ),
    ],
)
def test_a_page_that_points_its_own_name_at_the_table_reads_nothing(app, station, monkeypatch, host, status):
    monkeypatch.setattr("socket.gethostname", lambda: "ban-1")
    station.settings = parse_settings("names = Play.Cafe.example", "")[0]
    assert app.test_client().get("/api/table", headers={"Host": host}).status_code == status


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
