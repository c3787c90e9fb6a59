import json

import pytest
from click.testing import CliRunner
from PIL import PdfParser

from companion.games.comet_race.commands.board import board


@pytest.fixture
def run(tmp_path):
    return lambda *words: CliRunner().invoke(board, [*map(str, words), "--data", str(tmp_path / "data")])


def pages_in_mm(path):
    with PdfParser.PdfParser(str(path)) as pdf:
        boxes = [pdf.read_indirect(page)[b"MediaBox"] for page in pdf.pages]
    return [(round(box[2] * 25.4 / 72), round(box[3] * 25.4 / 72)) for box in boxes]


@pytest.mark.parametrize(("options", "pages"), [((), [(420, 297)]), (("--tiles", 2), [(297, 210)] * 4)])
def test_print(run, tmp_path, options, pages):
    assert run("print", "comet-town", tmp_path / "b.pdf", *options).exit_code == 0
    assert pages_in_mm(tmp_path / "b.pdf") == pages


def test_check_by_name_and_by_file(run, town, tmp_path):
    assert "55 cells" in run("check", "comet-town").output
    town["cells"][0]["links"] = []
    town["cells"][-1]["kind"] = "plain"
    (tmp_path / "b.json").write_text(json.dumps(town))
    result = run("check", tmp_path / "b.json")
    assert result.exit_code == 1
    assert "one-way link: cell 2 links to 1" in result.output and "Missing shops: Wood" in result.output


def test_add_with_and_without_a_map(run, boards, town, photo, tmp_path):
    (tmp_path / "p.png").write_bytes(photo)
    (tmp_path / "b.json").write_text(json.dumps(town))
    assert run("add", "Bare", tmp_path / "p.png").exit_code == 0
    assert run("add", "Full", tmp_path / "p.png", "--map", tmp_path / "b.json").exit_code == 0
    assert (boards.drafts(), boards.names()[2:]) == (["Bare"], ["Full"])
    assert run("print", "Full", tmp_path / "b.pdf", "--paper", "A4").exit_code == 0
    assert pages_in_mm(tmp_path / "b.pdf") == [(297, 210)]


def test_add_replaces_only_when_asked_and_that_can_be_taken_back(run, boards, town, photo, tmp_path):
    (tmp_path / "p.png").write_bytes(photo)
    boards.add("Ours", photo, town)
    before = boards.export("Ours")
    assert run("add", "ours", tmp_path / "p.png").exception.code == "board_needs_replace"
    assert run("add", "ours", tmp_path / "p.png", "--replace").exit_code == 0
    assert boards.drafts() == ["ours"]
    assert run("bring-back", "OURS").exit_code == 0
    assert boards.export("Ours") == before


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (("check", "nowhere"), "unknown_board"),
        (("check", "nowhere.json"), "unreadable_file"),
        (("bring-back", "nowhere"), "board_not_in_bin"),
        (("add", "x", __file__), "picture_not_a_picture"),
        (("print", "no-map", "unwritten.pdf"), "no_map"),
    ],
)
def test_refusals(run, words, code):
    assert run(*words).exception.code == code
