import json
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from companion.cli.see import see
from companion.simulator.arms import Arm
from companion.simulator.card_art import poker_card
from companion.simulator.stage import HEIGHT, WIDTH, Stage, edge_point
from companion.simulator.tabletop import Thing
from vision.process.messages import apart

CLIPS = Path(__file__).parents[2].parent / "shared/data/clips"
with_clips = pytest.mark.skipif(not CLIPS.is_dir(), reason="../shared/data is not there")


def rests_in(video, *options):
    result = CliRunner().invoke(see, [str(video), "--json", *options])
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def labels(name):
    return next(
        clip for clip in json.loads((CLIPS / "labels.json").read_text())["clips"] if clip["file"] == name
    )


def test_a_video_is_read_at_each_rest(tmp_path):
    stage, path = Stage(1), tmp_path / "play.avi"
    stage.arms.append(Arm(edge_point(90, 190), (960, 540), 0.6, 0.9))
    stage.at(1.05, lambda: stage.put(Thing(poker_card(7, 0), (960, 540))))
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (WIDTH, HEIGHT))
    for _frame in range(21):
        video.write(stage.grab())
        stage.advance(0.1)
    video.release()
    before, after = rests_in(path)
    assert (before["cards"], before["arms"], [card["face"] for card in after["cards"]]) == ([], [], ["7"])
    assert 1.5 <= after["t"] <= 1.9 and after["arms"] == [pytest.approx(90, abs=10)]


def test_a_file_that_is_no_video_is_named(tmp_path):
    (tmp_path / "game.mp4").write_text("no video")
    result = CliRunner().invoke(see, [str(tmp_path / "game.mp4"), "--json"])
    assert (result.exit_code, json.loads(result.stdout)["error"]) == (1, "camera_bad_picture")


@with_clips
@pytest.mark.parametrize("name", ["cards-green.avi", "chess-empty.avi", "dice-red1.mp4", "dice-red2.mp4"])
def test_every_labelled_rest_of_a_real_clip_is_noticed_and_read_or_rightly_guessed(name):
    clip = labels(name)
    rests = rests_in(CLIPS / name, *["--dice"] * (clip["kind"] == "dice"))
    for state in clip["states"]:
        rest = next(rest for rest in rests if state["start"] - 0.15 <= rest["t"] <= state["end"])
        guessed = [doubt["guesses"][0] for doubt in rest["doubts"] if doubt["guesses"]]
        read = sorted([*(card["face"] for card in rest["cards"]), *map(str, rest["dice"]), *guessed])
        assert state["seen"] in (None, read)


@with_clips
def test_the_arms_of_a_real_game_are_traced_and_its_shadows_are_not():
    clip, rests = labels("chess-mate.avi"), rests_in(CLIPS / "chess-mate.avi")
    assert all(
        any(state["start"] - 0.15 <= rest["t"] <= state["end"] for rest in rests) for state in clip["states"]
    )
    arms = [arm for rest in rests for arm in rest["arms"]]
    assert len(arms) == 7 and all(
        apart(arm, true["bearing"]) < 25 for arm, true in zip(arms, clip["arms"], strict=True)
    )
