import json
import subprocess
import sys

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import cli
from companion.simulator.card_art import box_card, poker_card
from companion.storage.preferences import Preferences
from companion.watch.decks import remember_corner
from tests.pictures import table_with
from tests.test_records import RECORD
from vision.numbered import NumberedReader


def run(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    "command", ["serve", "demo", "see", "teach", "check", "replay", "doctor", "board add", "board print"]
)
def test_every_command_has_help_and_a_data_folder(command):
    result = run(*command.split(), "--help")
    assert (result.exit_code, "--data" in result.stdout) == (0, True)


def test_check_exit_codes():
    assert run("check", "3", "3", "3", "7").exit_code == 0
    assert run("check", "3 4").exit_code == 1
    assert run("check", "5 5", "--over", "9 9").exit_code == 1
    assert run("check").exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_check_answers_every_line(encoding):
    typed = "9 9\t5 5\r\n\r\nnonsense\r\n3 3 3 7".encode(encoding)
    answers = lines(run("check", "-", "--json", input=typed))
    assert [(answer["legal"], answer["beats"]) for answer in answers] == [
        (True, True),
        (False, None),
        (False, None),
        (True, None),
    ]


def test_commands_speak_the_tables_language(tmp_path):
    Preferences(tmp_path).change(language="zh_Hant")
    assert "順子" in run("check", "3 4 5 6 7", "--data", tmp_path).stdout
    assert "牌型" in run("check", "--help", env={"COMPANION_DATA": str(tmp_path)}).stdout


def test_replay_goes_on_after_a_bad_file(tmp_path):
    (tmp_path / "good.txt").write_text(RECORD, encoding="utf-16")
    result = run("replay", tmp_path / "missing.txt", tmp_path / "good.txt", "--json")
    assert result.exit_code == 1
    assert [(line["ok"], line["over"]) for line in lines(result)] == [(False, False), (True, True)]


def test_see_reads_poker_cards_and_names_a_bad_picture(tmp_path):
    cv2.imwrite(str(tmp_path / "cards.jpg"), table_with([poker_card(card, 2) for card in (3, 10, 13)]))
    (tmp_path / "text.jpg").write_text("not a picture")
    result = run(
        "see", tmp_path / "cards.jpg", tmp_path / "text.jpg", "--json", "--annotate", tmp_path / "out"
    )
    good, bad = lines(result)
    assert [(card["face"], card["card"]) for card in good["cards"]] == [("3", "3"), ("10", "10"), ("K", "H")]
    assert (good["sure"], bad["sure"], result.exit_code) == (True, False, 1)
    assert "text.jpg: This is not a JPEG" in result.stderr
    assert len(list((tmp_path / "out").iterdir())) == 1


def test_a_deck_is_taught_from_a_folder_and_then_read(tmp_path):
    (tmp_path / "cards" / "hero").mkdir(parents=True)
    for name, card in {"4.jpg": 4, "9.b.png": 9, "hero/a.jpg": 13}.items():
        cv2.imwrite(str(tmp_path / "cards" / name), table_with([box_card(card, 0)]))
    assert run("teach", "Hộp", tmp_path / "cards").exit_code == 0
    cv2.imwrite(str(tmp_path / "play.jpg"), table_with([box_card(13, 0), box_card(4, 0)], angle=200))
    (seen,) = lines(run("see", tmp_path / "play.jpg", "--deck", "Hộp", "--json"))
    assert [(card["face"], card["card"]) for card in seen["cards"]] == [("hero", "H"), ("4", "4")]


def test_see_knows_the_corners_that_the_table_has_named(tmp_path):
    frame = table_with([box_card(15, 0), box_card(4, 0)])
    cv2.imwrite(str(tmp_path / "play.png"), frame)
    remember_corner(Preferences(tmp_path), "C", NumberedReader().read(frame).doubts[0].look)
    (seen,) = lines(run("see", tmp_path / "play.png", "--deck", "numbered", "--json", "--data", tmp_path))
    assert sorted(card["face"] for card in seen["cards"]) == ["4", "C"]


@pytest.mark.parametrize("arguments", [("see", "x.jpg", "--deck", "none"), ("teach", "x", "nowhere")])
def test_no_traceback_reaches_a_user(arguments, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "companion", *arguments], capture_output=True, text=True, cwd=tmp_path
    )
    assert (done.returncode, done.stderr.startswith("Error: There ")) == (1, True)
