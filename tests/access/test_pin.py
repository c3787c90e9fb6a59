"""Every table has a PIN, and no mishap hands the owner's rights to a guest."""

import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from companion.access.boot_pin import take_boot_pin
from companion.access.credentials import Access
from companion.access.rights import Right
from companion.cli import cli
from companion.errors import Refusal
from tests.support import CODE, PIN, serve_command

BACKUP = "/page/owner/backup.zip"


def backup_with(client, pin):
    return client.get(BACKUP, headers={"X-Owner-Pin": pin}).status_code


def signed_in(app):
    phone = app.test_client()
    phone.post("/page/join", json={"code": CODE})
    assert phone.post("/page/owner/sign-in", json={"pin": PIN}).json["signed_in"]
    return phone


def test_a_guest_cannot_set_the_first_pin(guest, station):
    station.access.file.change(pin=None)
    assert guest.post("/page/owner/pin", json={"pin": "1111"}).status_code == 403
    assert guest.get(BACKUP).status_code == backup_with(guest, "1111") == 403
    assert guest.post("/page/owner/sign-in", json={"pin": "1111"}).json["error"] == "no_pin"


@pytest.mark.parametrize("damage", ["", "[1]", '{"code": "1", "guests": [], "pin": 7}', '{"code": "1", "gue'])
def test_a_damaged_file_shuts_the_owners_rights_until_a_reset_and_the_game_goes_on(guest, station, damage):
    (station.data / "access.json").write_text(damage)
    assert guest.get(BACKUP).status_code == backup_with(guest, PIN) == 403
    assert guest.start().status_code == 201
    assert Access(station.data).file.record.pin_lost
    shown = CliRunner().invoke(cli, ["pin", "--data", str(station.data)]).output
    assert backup_with(guest, shown.splitlines()[0].split()[-1]) == 200


def test_the_installers_form_of_the_command_keeps_a_pin(guest, station):
    assert CliRunner().invoke(cli, ["pin", "--if-missing", "--data", str(station.data)]).output == ""
    assert backup_with(guest, PIN) == 200


def test_a_fixed_pin_wins_and_cannot_be_changed(guest, station):
    station.access = Access(station.data, CODE, "9753")
    assert (backup_with(guest, PIN), backup_with(guest, "9753")) == (403, 200)
    changed = guest.post("/page/owner/pin", json={"pin": "1111"}, headers={"X-Owner-Pin": "9753"})
    assert changed.json["error"] == "pin_is_fixed"


def test_fixing_another_code_or_pin_signs_out_the_phones_that_gave_the_old_one(tmp_path):
    old = Access(tmp_path, "1111", "2222")
    tokens = old.new_token(Right.GUEST), old.new_token(Right.OWNER)
    assert list(map(Access(tmp_path, "3333", "2222").right_of, tokens)) == [Right.ANYONE, Right.OWNER]
    assert list(map(Access(tmp_path, "1111", "3333").right_of, tokens)) == [Right.GUEST, Right.ANYONE]


def test_one_pin_is_stored_differently_each_time(station):
    first = station.access.file.record.pin
    station.access.set_pin(PIN)
    assert station.access.file.record.pin[1] != first[1]


def test_a_file_on_the_boot_partition_resets_the_pin_once(guest, station, tmp_path):
    (tmp_path / "Companion-PIN.txt.txt").write_text("１２３４５\r\n", "utf-16")
    take_boot_pin(station.access, tmp_path)
    assert backup_with(guest, "12345") == 200
    station.access.set_pin("8642")
    take_boot_pin(station.access, tmp_path)
    assert (backup_with(guest, "12345"), backup_with(guest, "8642")) == (403, 200)
    (tmp_path / "Companion-PIN.txt.txt").write_text("my pin")
    with pytest.raises(Refusal, match="bad_pin"):
        take_boot_pin(station.access, tmp_path)


def test_a_new_pin_is_typed_twice_and_signs_only_the_other_phones_out(app, station):
    changer, other = signed_in(app), signed_in(app)
    assert (
        changer.post("/page/owner/pin", json={"pin": "1357", "again": "1375"}).json["error"] == "pins_differ"
    )
    assert changer.post("/page/owner/pin", json={"pin": "1357", "again": "1357"}).status_code == 200
    assert (changer.get(BACKUP).status_code, other.get(BACKUP).status_code) == (200, 401)
    assert '"1357"' not in (station.data / "access.json").read_text()


def test_an_owner_who_signs_out_stays_as_a_guest(app):
    phone = signed_in(app)
    phone.post("/page/owner/sign-out")
    assert (phone.get(BACKUP).status_code, phone.get("/page/invite").status_code) == (403, 200)


def test_guessing_the_pin_is_slowed_and_the_game_is_not(app, guest):
    assert app.test_client().get(BACKUP, headers={"X-Owner-Pin": PIN}).status_code == 401
    assert [backup_with(guest, f"000{n}") for n in range(7)] == [403] * 5 + [429] * 2
    guest.client.environ_base["HTTP_X_OWNER_PIN"] = "0009"
    assert guest.start().status_code == 201


@pytest.mark.parametrize("pin", ["", "123", "123456789", "abcd"])
def test_a_pin_is_four_to_eight_digits(owner, pin):
    assert owner.post("/page/owner/pin", json={"pin": pin}).json["error"] == "bad_pin"


def first_words_of_serve(data, reading, writing):
    with subprocess.Popen(serve_command(data, panel="none"), stdout=writing) as serve:
        os.close(writing)
        with os.fdopen(reading, encoding="utf-8") as output:
            lines = []
            while not lines or "make demo" not in lines[-1]:
                lines.append(next(output))
            serve.terminate()
    return "".join(lines)


def test_the_first_serve_shows_a_pin_on_a_terminal_and_no_secret_in_a_log(tmp_path):
    logged = first_words_of_serve(tmp_path, *os.pipe())
    assert "companion pin" in logged and CODE not in logged and "█" not in logged
    shown = first_words_of_serve(tmp_path, *pty.openpty())
    assert CODE in shown
    Access(tmp_path).check_pin(shown.partition("PIN: ")[2][:6], "the owner")
