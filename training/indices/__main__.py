"""Makes the finder, the describer, the numeral net and the calibration from nothing, in WORK, and ships them.

python -m training.indices WORK [--photos PHOTOS]
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from vision.indices import describer, finder
from vision.numbered import numerals

SHARDS, DRAFT_STEPS, FINDER_STEPS, DESCRIBER_STEPS, NUMERAL_STEPS = 16, 1000, 9000, 6000, 2500


def _run(module: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", f"training.{module}", *map(str, arguments)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--photos", type=Path, help="for the calibration alone")
    options = parser.parse_args()
    work = options.work
    _run("poker.materials", work)
    _run("indices.scenes", work, "--shards", 0, SHARDS)
    _run("indices.train_finder", work, "--steps", DRAFT_STEPS)
    (work / "finder.onnx").replace(work / "draft.onnx")
    _run("indices.train_finder", work, "--steps", FINDER_STEPS)
    _run("indices.train_describer", work, "--steps", DESCRIBER_STEPS)
    _run("indices.train_numerals", work, "--steps", NUMERAL_STEPS)
    for model in (finder.MODEL, describer.MODEL, numerals.MODEL):
        shutil.copy(work / model.name, model)
    _run("indices.calibrate", work, *(("--photos", options.photos) if options.photos else ()))


if __name__ == "__main__":
    main()
