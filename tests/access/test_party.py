"""A party's rights and games end with its evening."""

import re
import time

import pytest

from companion.access import party
from companion.access.credentials import TOKEN_LIFE
from companion.access.party import IDLE
from companion.access.rights import Actor, Right
from companion.errors import Refusal
from tests.support import NAMES, PIN, make

INVITE = "/page/invite"


@pytest.fixture(autouse=True)
def _own_code(_own_environment, monkeypatch):
    monkeypatch.delenv("COMPANION_CODE")


@pytest.fixture
def join(app, station):
    def phone(*, owner=False):
        client = app.test_client()
        assert client.post("/page/join", json={"code": station.access.code}).status_code == 200
        if owner:
            client.post("/page/owner/sign-in", json={"pin": PIN})
        return client

    return phone


def later(monkeypatch, seconds):
    """Moves the date alone, as a computer that was switched off sees it."""
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)


def seen_by(station, right):
    return station.party.games_for(Actor(right, "phone"))


@pytest.mark.parametrize("computer", ["on", "asleep", "off"])
def test_idle_hours_bring_a_new_code_but_the_owner_and_the_game_stay(
    station, chimera, join, clock, monkeypatch, computer
):
    guest, owner, code = join(), join(owner=True), station.access.code
    clock.now += IDLE - 1
    chimera.move(0, ("bid", "20"), "camera")
    clock.now += IDLE - 1
    assert guest.get(INVITE).status_code == 200
    if computer == "on":
        clock.now += 2
    elif computer == "asleep":
        woken = party.uptime() + IDLE + 1
        monkeypatch.setattr(party, "uptime", lambda: woken)
    else:
        later(monkeypatch, IDLE + 1)
        station.party = party.Party(station.access, chimera, station.preferences, clock)
    assert guest.get(INVITE).status_code == 401
    assert owner.get(INVITE).json["code"] != code and len(chimera.game.moves) == 1


def test_a_pi_that_learns_the_time_in_mid_game_keeps_its_party(chimera, join, monkeypatch):
    guest = join()
    later(monkeypatch, 3 * IDLE)
    assert guest.get(INVITE).status_code == 200


@pytest.mark.parametrize("kind", ["home", "fixed"])
def test_a_home_table_or_a_fixed_code_keeps_its_party_but_no_token_for_ever(
    station, join, clock, monkeypatch, kind
):
    station.access.fixed_code = "1234" if kind == "fixed" else None
    assert join(owner=True).post("/page/owner/home", json={"home": kind == "home"}).status_code == 200
    guest = join()
    token = guest.get_cookie("table").value
    clock.now += 10 * IDLE
    assert guest.get(INVITE).status_code == 200
    later(monkeypatch, TOKEN_LIFE + 1)
    assert station.access.right_of(token) is Right.ANYONE


@pytest.mark.parametrize("in_mid_game", [False, True])
def test_a_pi_that_was_unplugged_keeps_its_party_only_in_mid_game(station, table, join, in_mid_game):
    station.party.started("monday")
    guest = join()
    if in_mid_game:
        table.start("chimera", NAMES, {})
    station.party.started("monday")
    assert guest.get(INVITE).status_code == 200
    station.party.started("tuesday")
    assert guest.get(INVITE).status_code == (200 if in_mid_game else 401)


def test_guests_see_their_own_games_a_stranger_the_one_on_the_table_and_the_owner_all(station, table, join):
    earlier = table.start("chimera", NAMES, {}).game.id
    join(owner=True).post("/page/owner/guests")
    first, second = (table.start("chimera", names, {}).game.id for names in ("ABC", "DEF"))
    assert [seen_by(station, right) for right in Right] == [{second}, {first, second}, None]
    with pytest.raises(Refusal, match="no_such_game"):
        station.party.require_game(Actor(Right.GUEST, "panel"), earlier)


def test_no_route_tells_a_guest_the_names_of_an_earlier_party(app, table, join):
    table.start("chimera", ["Earlier", "B", "C"], {})
    make(table, "0 score 400 0 0")
    (owner := join(owner=True)).post("/page/owner/guests")
    guest, rules = join(), (rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods)
    paths = [re.sub("<[^>]+>", "1", rule) for rule in rules if rule != "/api/events" and "print" not in rule]
    told = {phone: {path for path in paths if b"Earlier" in phone.get(path).data} for phone in (guest, owner)}
    assert not told[guest] and {"/api/history.csv", "/page/games/1/record", "/page/setup"} < told[owner]
    assert {guest.post(f"/page/games/1/{verb}").status_code for verb in ("resume", "again")} == {404}


def test_whoever_asks_for_new_guests_gets_the_code_and_stays(station, join):
    asker, other = join(), join()
    assert other.post("/page/owner/guests").status_code == 403
    assert asker.post("/page/owner/guests", headers={"X-Owner-Pin": PIN}).json["code"] == station.access.code
    assert (asker.get(INVITE).status_code, other.get(INVITE).status_code) == (200, 401)


def test_new_guests_is_refused_if_the_disk_would_forget_it(station, join, monkeypatch):
    def full(*_arguments):
        raise Refusal("storage_failed", cause="Read-only file system")

    owner, code = join(owner=True), station.access.code
    monkeypatch.setattr("companion.access.access_file.write_atomically", full)
    assert owner.post("/page/owner/guests").status_code == 507
    assert station.access.code == code and join().get(INVITE).status_code == 200
