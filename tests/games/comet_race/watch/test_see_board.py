"""`see --board` and `see --dice`."""

import math

import cv2
import pytest

from benchmarks.board import our_board, real
from tests.cli.test_commands import lines, run
from tests.vision.test_board import PLACES, camera, with_discs
from tests.vision.test_dice import rolled
from training.common.paint import filled, projected
from vision.process.assignments import BoardGame


@pytest.fixture(scope="module")
def table_photo(tmp_path_factory):
    """Larger than the readers take, so that their coordinates have to be scaled back."""
    frame, matrix = camera(with_discs(our_board()), 10)
    path = tmp_path_factory.mktemp("photos") / "table.jpg"
    cv2.imwrite(str(path), cv2.resize(rolled(frame, 5, 640, 990, 34), None, fx=2.5, fy=2.5))
    return path, 2.5 * projected(matrix, our_board().cells["27"])


def test_tokens_and_dice_are_listed_and_marked(table_photo, tmp_path):
    path, red_cell = table_photo
    (seen,) = lines(run("see", path, "--board", "Comet-Town", "--dice", "--json", "--annotate", tmp_path))
    assert {token["colour"]: token["cell"] for token in seen["tokens"]} == PLACES
    assert (seen["dice"], seen["cards"], seen["sure"]) == ([5], [], True)
    red = next(token for token in seen["tokens"] if token["colour"] == "red")
    assert math.dist((red["x"], red["y"]), red_cell) < 20
    assert cv2.imread(str(tmp_path / "table.jpg")).shape[1] == 2600


def test_dice_alone_in_words(table_photo):
    assert run("see", table_photo[0], "--dice").stdout.endswith("table.jpg: [5]\n")


def test_a_photo_without_a_map_gives_tokens_without_cells(table_photo, tmp_path):
    cv2.imwrite(str(tmp_path / "empty.jpg"), camera(our_board().picture, 170, 0.25, scale=0.5)[0])
    assert run("board", "add", "Ours", tmp_path / "empty.jpg").exit_code == 0
    (seen,) = lines(run("see", table_photo[0], "--board", "ours", "--dice", "--json"))
    assert sorted((token["colour"], token["cell"]) for token in seen["tokens"]) == [
        (c, None) for c in sorted(PLACES)
    ]


def test_a_picture_without_the_board_says_so(tmp_path):
    cv2.imwrite(str(tmp_path / "bare.png"), filled(300, 400, (90, 130, 170)))
    (seen,) = lines(run("see", tmp_path / "bare.png", "--board", "comet-town", "--json"))
    assert (seen["sure"], seen["tokens"], seen["board"]) == (False, [], None)


@pytest.mark.parametrize(("name", "cause"), [("nowhere", "comet-town"), ("no-map", "without a map")])
def test_a_board_without_a_picture_is_refused(table_photo, name, cause):
    result = run("see", table_photo[0], "--board", name)
    assert (result.exit_code, cause in result.stderr) == (1, True)


@pytest.mark.parametrize("source", ["tokens-morris", "tokens-tictactoe"])
def test_real_boards(shared_data, source):
    tally = real(shared_data / "photos" / source)
    assert tally["right"] >= 0.94 * max(tally["pieces"], tally["finds"]) > 15
    assert tally["sure_but_wrong"] == 0


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (33, 40)])
def test_a_sliver_of_a_photo_shows_nothing(tmp_path, shape):
    sliver = filled(*shape, (90, 130, 170))
    cv2.imwrite(str(tmp_path / "sliver.png"), sliver)
    (seen,) = lines(run("see", tmp_path / "sliver.png", "--board", "comet-town", "--dice", "--json"))
    assert (seen["sure"], seen["tokens"], seen["dice"]) == (False, [], [])
    reader = BoardGame(None, (), (), True, (0.7, 0.1, 0.9, 0.5), tmp_path / "no-deck").reader()
    assert reader.look(lambda: sliver, (0, 0, 1, 1))[0].dice.dice == ()
