"""Makes the finder, the describer, the numeral net and the calibration from nothing, in WORK, and ships them.

python -m training.indices WORK [--photos PHOTOS] [--size 0.02]

Below size 1 it is a trial: its nets and calibration are left in WORK/made, and the shipped ones are put back.
"""

import argparse
import math
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import cards
from benchmarks.photos import summary
from training import manifest
from training.indices.scenes import DECKS_OF_A_SHARD
from vision.indices import describer, finder
from vision.numbered import numerals

SHARDS, CALIBRATION_DECKS = 19, 40
DRAFT_STEPS = 1000
STEPS = {finder.MODEL: 9000, describer.MODEL: 9000, numerals.MODEL: 3500}


def _run(module: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", f"training.{module}", *map(str, arguments)], check=True)


def _scores(photos: Path) -> dict[str, str]:
    trials = (trial for name in (cards.FANS, cards.UNO) for trial in cards.all_trials(photos, name, False))
    return {f"{trial.name}, tuning": summary(trial.score("tuning")) for trial in trials}


def _ship(work: Path, size: float, photos: Path | None) -> None:
    """The calibration and the scores come from the readers themselves, so the nets must be in their place."""
    for model in STEPS:
        shutil.copy(work / model.name, model)
    with_photos = ("--photos", photos) if photos else ()
    _run("indices.calibrate", work, "--decks", max(10, round(size * CALIBRATION_DECKS)), *with_photos)
    command = f"python -m training.indices WORK{' --photos PHOTOS' if photos else ''} --size {size:g}"
    scores = _scores(photos) if photos else {}
    for model in STEPS:
        losses = (work / model.name).with_suffix(".losses").read_text(encoding="utf-8")
        manifest.write(model, command, "HEAD", {"training losses": losses} | scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--photos", type=Path, help="for the calibration and the scores alone")
    parser.add_argument("--size", type=float, default=1, help="multiplies the numbers of scenes and steps")
    options = parser.parse_args()
    work, size = options.work, options.size
    shards = math.ceil(size * SHARDS)
    if not (work / "materials.pickle").exists():
        _run("poker.materials", work)
    _run(
        "indices.scenes",
        work,
        "--shards",
        0,
        shards,
        "--decks",
        math.ceil(size * SHARDS * DECKS_OF_A_SHARD / shards),
    )
    _run("indices.train_finder", work, "--steps", math.ceil(size * DRAFT_STEPS))
    (work / "finder.onnx").replace(work / "draft.onnx")
    for model, steps in STEPS.items():
        _run(f"indices.train_{model.stem}", work, "--steps", math.ceil(size * steps))
    shipped = finder.MODEL.parent
    shutil.copytree(shipped, work / "before", dirs_exist_ok=True)
    try:
        _ship(work, size, options.photos)
        shutil.copytree(shipped, work / "made", dirs_exist_ok=True)
    finally:
        shutil.copytree(work / "before", shipped, dirs_exist_ok=True)
    if size >= 1:
        shutil.copytree(work / "made", shipped, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
