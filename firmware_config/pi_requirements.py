"""Prints the packages that pip may install on a Pi: all but NumPy and OpenCV, which must be apt's."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
print(*(line for line in project["dependencies"] if not line.startswith(("numpy", "opencv"))), sep="\n")
