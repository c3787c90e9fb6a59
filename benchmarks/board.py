"""Measures the board reader on real photos and on rendered scenes, and times it with the dice reader.

python -m benchmarks.board PHOTOS [--scenes 1000] [--seed 0] [--harsh] [--mistakes DIR]
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks import photos
from benchmarks.board_scenes import Board, Scene, Setting, from_photo, with_shops
from companion.games.comet_race.boards import Boards
from vision.board import BoardReader, BoardReading, SeenToken, TokenColour
from vision.dice import DiceReader
from vision.imaging.pictures import decode_picture

ART = ("tokens-ludo/medium.jpg", "tokens-catan/board12.jpg", "tokens-catan/board9.jpg")
FRAMES = 10
"""Scenes for each table and camera. The board is bumped halfway."""
VISIBLE = 2 / 3
NEAR = 0.03
"""A find in a real photo is right within this share of the photo's diagonal."""


def real(source: Path) -> Counter[str]:
    """By `board add` and `see --board` alone. A source without an empty board gives nothing."""
    images = json.loads((source / "labels.json").read_text(encoding="utf-8"))["images"]
    empty = next((image for image in images if image["role"] == "reference"), None)
    scenes, tally = [image for image in images if image["role"] == "scene"], Counter[str]()
    if empty is None:
        return tally
    with tempfile.TemporaryDirectory() as data:
        _companion("board", "add", "real", source / empty["file"], "--data", data)
        lines = _companion(
            "see", *(source / image["file"] for image in scenes), "--board", "real", "--json", "--data", data
        )
    for image, seen in zip(scenes, map(json.loads, lines), strict=True):
        reach, spare = NEAR * math.hypot(*cv2.imread(seen["file"]).shape[:2]), list(seen["tokens"])
        for token in image["tokens"]:
            if near := [
                find for find in spare if math.dist((find["x"], find["y"]), (token["x"], token["y"])) < reach
            ]:
                spare.remove(near[0])
                tally.update(right=1, named=near[0]["colour"] == token["colour"])
        wrong = bool(spare) or len(seen["tokens"]) != len(image["tokens"])
        tally.update(pieces=len(image["tokens"]), finds=len(seen["tokens"]), pictures=1)
        tally.update(sure=seen["sure"], sure_but_wrong=seen["sure"] and wrong)
    return tally


def _companion(*words: object) -> list[str]:
    command = [sys.executable, "-m", "companion", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def our_board() -> Board:
    shelf = Boards(Path())
    cells = {name: (cell.x, cell.y) for name, cell in shelf.board("comet-town").cells.items()}
    return with_shops(decode_picture(shelf.picture("comet-town")).frame, cells)


def judged(scene: Scene, reading: BoardReading, by_name: bool) -> Counter[str]:
    """A token that is not reported is excused on a hidden cell, or when it is mostly behind another piece."""
    tally, spare, wrong = Counter[str](), list(reading.tokens), False
    for token in sorted(scene.tokens, key=lambda token: -token.visible):
        if by_name:
            find = next((find for find in spare if find.known == token.name), None)
        else:
            find = nearest(spare, token.foot, 0.8 * token.width)
        if find:
            spare.remove(find)
            wrong |= find.cell != token.cell
        else:
            wrong |= token.cell not in reading.hidden and token.visible + token.covered >= VISIBLE
        if token.visible >= VISIBLE:
            tally.update(
                visible=1,
                right=bool(find and find.cell == token.cell),
                named=bool(find and (find.cell, find.colour) == (token.cell, token.name)),
            )
    extra = sum(find.cell is not None for find in spare)
    tally.update(scenes=1, found=reading.found, extra=extra, sure=reading.sure)
    tally.update(sure_but_wrong=reading.sure and (wrong or extra > 0))
    return tally


def nearest(finds: list[SeenToken], foot: tuple[float, float], reach: float) -> SeenToken | None:
    near = [find for find in finds if math.dist((find.x, find.y), foot) < reach]
    return min(near, key=lambda find: math.dist((find.x, find.y), foot), default=None)


def shown(reader: BoardReader, setting: Setting) -> dict[str, TokenColour]:
    """The set-up: each token's look, from the first scene in which it stands apart and is seen."""
    looks: dict[str, TokenColour] = {}
    for _ in range(5):
        scene = setting.scene(crowded=False, hands=False)
        finds = list(reader.read(scene.frame).tokens)
        for token in scene.tokens:
            if find := nearest(finds, token.foot, 0.8 * token.width):
                looks.setdefault(token.name, find.look)
        if len(looks) == len(scene.tokens):
            break
    return looks


def rendered(
    boards: dict[str, Board], count: int, seed: int, harsh: bool
) -> Iterator[tuple[str, bool, Scene, BoardReading]]:
    """Half of the tables have our board, and on each board half have shown their tokens."""
    others, dice = list(boards)[1:] or list(boards), DiceReader()
    for number in range(math.ceil(count / FRAMES)):
        name = others[number // 4 % len(others)] if number % 4 > 1 else next(iter(boards))
        setting = Setting(np.random.default_rng((seed, number)), boards[name], harsh)
        reader = BoardReader(boards[name].picture, boards[name].cells)
        known = shown(reader, setting) if number % 2 else None
        for frame in range(min(FRAMES, count - number * FRAMES)):
            if frame == FRAMES // 2:
                setting.bump()
            scene = setting.scene()
            yield (
                name,
                known is not None,
                scene,
                reader.read_with_dice(scene.frame, dice.read(scene.frame), known)[0],
            )


def timed(board: Board) -> dict[str, float]:
    """Median milliseconds of CPU for a 1080p frame."""
    times, dice = defaultdict(list), DiceReader()

    def clock(name: str, read, frame: np.ndarray) -> None:
        started = time.process_time()
        read(frame)
        times[name].append(1000 * (time.process_time() - started))

    for seed in range(5):
        setting, reader = Setting(np.random.default_rng(seed), board), BoardReader(board.picture, board.cells)
        clock("first frame", reader.read, setting.scene().frame)
        for _ in range(6):
            frame = setting.scene().frame
            clock("board and tokens", reader.read, frame)
            clock("dice", dice.read, frame)
            times["both, once registered"].append(times["board and tokens"][-1] + times["dice"][-1])
        setting.bump()
        clock("after a bump", reader.read, setting.scene().frame)
    return {name: statistics.median(taken) for name, taken in times.items()}


def save_marked(path: Path, scene: Scene, reading: BoardReading) -> None:
    """True feet are green, tokens red rings, crates blue ones, and doubts larger purple ones."""
    frame = scene.frame.copy()
    marks = [(*token.foot, 2, (0, 255, 0)) for token in scene.tokens]
    marks += [(find.x, find.y, 6, (0, 0, 255)) for find in reading.tokens]
    marks += [(crate.x, crate.y, 4, (255, 0, 0)) for crate in reading.crates]
    marks += [(doubt.x, doubt.y, 12, (255, 0, 255)) for doubt in (*reading.doubts, *reading.crate_doubts)]
    for x, y, radius, ink in marks:
        cv2.circle(frame, (round(x), round(y)), radius, ink, 2)
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), frame)


def _print(columns: dict[str, tuple[str, ...]], rows: dict[str, Counter[str]]) -> None:
    print(f"| | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for name, tally in {**rows, "all": sum(rows.values(), Counter())}.items():
        figures = (
            f"{tally[part]}/{tally[whole[0]]} ({tally[part] / max(1, tally[whole[0]]):.1%})"
            if whole
            else str(tally[part])
            for part, *whole in columns.values()
        )
        print(f"| {name} | {' | '.join(figures)} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--scenes", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--harsh", action="store_true", help="add glare, haze, shake, dusk and low lamps")
    parser.add_argument("--mistakes", type=Path, help="save the rendered scenes that were misread here")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    both = {"colour named": ("named", "right"), "sure but wrong": ("sure_but_wrong",)}
    sources = {
        source.name: tally for source in photos.sources(options.photos, "tokens-*") if (tally := real(source))
    }
    _print(
        {
            "found": ("right", "pieces"),
            "finds right": ("right", "finds"),
            "sure": ("sure", "pictures"),
            **both,
        },
        sources,
    )
    boards = {"comet-town": our_board()}
    boards |= {
        name: from_photo(cv2.imread(str(options.photos / name)))
        for name in ART
        if (options.photos / name).exists()
    }
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for number, (name, by_name, scene, reading) in enumerate(
        rendered(boards, options.scenes, options.seed, options.harsh)
    ):
        tally = judged(scene, reading, by_name)
        rows[
            f"{name if name == 'comet-town' else 'photos as art'}, {'known' if by_name else 'any'} tokens"
        ] += tally
        if options.mistakes and (
            tally["sure_but_wrong"] or tally["extra"] or tally["right"] < tally["visible"]
        ):
            save_marked(options.mistakes / f"{number}.jpg", scene, reading)
    columns = {
        "board found": ("found", "scenes"),
        "on the right cell": ("right", "visible"),
        "extra": ("extra",),
    }
    _print({**columns, "sure": ("sure", "scenes"), **both}, dict(sorted(rows.items())))
    print(
        f"OpenCV {cv2.__version__}:",
        ", ".join(f"{name} {ms:.0f} ms" for name, ms in timed(boards["comet-town"]).items()),
    )


if __name__ == "__main__":
    main()
