"""Reads folders of labelled photos, and scores card readings against their labels.

A source is a folder with a `labels.json`, whose `images` each give a `file`, a `role` (`scene` or
`reference`), a `layout` (`single`, `apart` or `overlap`) and `cards`, one label per face-up card.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from pathlib import Path

from vision.scenes.observations import CardReading

HALVES = ("tuning", "held-out")


@dataclass(frozen=True)
class Photo:
    path: Path
    source: str
    role: str
    layout: str
    cards: tuple[str, ...]

    @property
    def overlapping(self) -> bool:
        return self.layout == "overlap"


def sources(root: Path, pattern: str = "*") -> list[Path]:
    """The sources under `root` whose names match, or `root` alone if it is a source itself."""
    if (root / "labels.json").is_file():
        return [root]
    return sorted(labels.parent for labels in root.glob(f"{pattern}/labels.json"))


def photos(source: Path) -> list[Photo]:
    images = json.loads((source / "labels.json").read_text(encoding="utf-8"))["images"]
    return [
        Photo(
            source / image["file"],
            source.name,
            image.get("role", "scene"),
            image.get("layout", "apart"),
            tuple(image.get("cards", ())),
        )
        for image in images
    ]


def halves(shots: list[Photo]) -> dict[str, list[Photo]]:
    """In order of file name, the second and every other picture after it is kept out of all tuning."""
    ordered = sorted(shots, key=lambda photo: photo.path.name)
    return {half: ordered[first::2] for first, half in enumerate(HALVES)}


@dataclass(frozen=True)
class Score:
    """Counts over some pictures. Scores add up with `+`, starting from `Score()`."""

    cards: int = 0
    reported: int = 0
    right: int = 0
    pictures: int = 0
    sure: int = 0
    sure_but_wrong: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def exact(self) -> bool:
        return self.cards == self.reported == self.right


def score(labels: Iterable[str], reading: CardReading) -> Score:
    """Labels carry no positions, so the two are compared as multisets. A doubt counts as not found."""
    wanted, seen = Counter(labels), Counter(card.face for card in reading.cards)
    return Score(
        cards=wanted.total(),
        reported=seen.total(),
        right=(wanted & seen).total(),
        pictures=1,
        sure=int(reading.sure),
        sure_but_wrong=int(reading.sure and wanted != seen),
    )


def mistakes(labels: Iterable[str], reading: CardReading) -> str:
    """What was missed, invented or doubted, in words; empty for a sure and exact reading."""
    wanted, seen = Counter(labels), Counter(card.face for card in reading.cards)
    parts = {
        "missed": list((wanted - seen).elements()),
        "extra": list((seen - wanted).elements()),
        "doubts": ["/".join(doubt.guesses) or "?" for doubt in reading.doubts],
    }
    return "; ".join(f"{name} {' '.join(faces)}" for name, faces in parts.items() if faces)


def summary(s: Score) -> str:
    return f"{s.right}/{s.cards} found, {s.reported - s.right} wrong"


def table(rows: Mapping[str, Score]) -> str:
    """The scores as a Markdown table."""
    lines = ["| | found | of those reported, right | sure | sure but wrong |", "|---|---|---|---|---|"]
    for name, s in rows.items():
        shares = (_share(s.right, s.cards), _share(s.right, s.reported), _share(s.sure, s.pictures))
        lines.append(f"| {name} | {' | '.join(shares)} | {s.sure_but_wrong} |")
    return "\n".join(lines)


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "0/0"
