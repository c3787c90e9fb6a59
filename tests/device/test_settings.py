import re
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from companion.cli import cli
from companion.settings import Settings, load_settings, parse_settings
from companion.wording import explain

DEFAULTS = Path(__file__).parents[2] / "firmware_config" / "settings.conf"


def test_the_commented_file_lists_every_setting_with_its_default():
    text = DEFAULTS.read_text()
    lines = re.findall(r"^# (\w+ = .*)", text, re.MULTILINE)
    assert [line.split()[0] for line in lines] == [field.name for field in fields(Settings)]
    assert parse_settings(text, "") == parse_settings("\n".join(lines), "") == (Settings(), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_write_it(tmp_path, encoding):
    text = 'Bàn số 1\r\n\r\nPort ＝ ８０８１ # ours\r\nI2C-Address: 0X3D\r\nlanguage="ｚｈ-TW"\r\ncamera = USB: 1\r\n'
    (tmp_path / "s").write_text(text + "buttons = 17、27 22, 23\r\nbuzzer = None", encoding)
    wanted = {"i2c_address": 0x3D, "language": "zh_Hant", "camera": "usb:1", "buttons": (17, 27, 22, 23)}
    assert load_settings(tmp_path / "s") == (Settings(port=8081, buzzer=None, **wanted), [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dispaly = sh1106", "Did you mean “display”"),
        ("display = sh1107", "ssd1306, sh1106"),
        ("port = 80800", "0–65535"),
        ("port =", "0–65535"),
        ("i2c_bus 1", "name = value"),
        ("mains_hz = 50", "once"),
        ("host = my pi", "0.0.0.0"),
        ("camera = pie", "auto, pi"),
        ("camera = usb:x", "usb:0"),
        ("buttons = 5, 6, 13", "4 ×"),
        ("buttons = 5, 5, 13, 16", "4 ×"),
        ("buttons = 2, 6, 13, 16", "4–27"),
        ("buzzer = 13", "12, 14"),
    ],
)
def test_a_mistyped_setting_names_its_line_and_costs_only_itself(line, words):
    settings, (fault,) = parse_settings(f"# ours\nmains_hz = 60\n{line}\ndim_after = 30", "s.conf")
    assert explain(fault).startswith("s.conf, line 3: ") and words in explain(fault)
    assert settings == Settings(mains_hz=60, dim_after=30, buzzer=None if "buzzer" in line else 12)


def test_a_first_line_that_lacks_its_sign_is_not_taken_for_a_title():
    assert [fault.code for fault in parse_settings("i2c_bus 1", "")[1]] == ["bad_setting_line"]


def test_a_button_on_the_buzzers_pin_turns_the_buzzer_off():
    assert parse_settings("buttons = 5 6 12 13", "") == (Settings(buttons=(5, 6, 12, 13), buzzer=None), [])


@pytest.mark.parametrize(("text", "words"), [("\nprot = 1", "line 2"), (None, "No such file")])
def test_serve_stops_at_a_fault_in_a_file_that_it_was_given(tmp_path, text, words):
    if text:
        (tmp_path / "s").write_text(text)
    result = CliRunner().invoke(cli, ["serve", "--config", str(tmp_path / "s")])
    assert result.exit_code == 1 and words in result.output


_NAMES = st.sampled_from([field.name for field in fields(Settings)]) | st.text(max_size=8)
_VALUES = st.text(max_size=20) | st.sampled_from(["8081", "60", "none", "vi", "0x3D", "usb:1", "4, 7, 8, 9"])


@given(st.lists(st.tuples(_NAMES, st.sampled_from([" = ", "：", ""]), _VALUES), max_size=6))
def test_any_file_gives_settings_and_faults_that_can_be_explained_and_comments_change_nothing(rows):
    lines = ["".join(row) for row in rows]
    settings, faults = parse_settings("\n".join(lines), "s")
    assert len(set(settings.buttons)) == 4 and settings.buzzer not in settings.buttons
    assert all(explain(fault).startswith("s, line ") for fault in faults)
    assert parse_settings("\r\n\r\n# a note\r\n".join(lines), "s")[0] == settings
