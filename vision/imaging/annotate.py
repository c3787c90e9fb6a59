"""Draws what was read onto a copy of its picture."""

from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.imaging.pictures import Picture, to_jpeg

_READ, _DOUBT = (60, 200, 0), (200, 0, 255)


def save_annotated(picture: Picture, seen: dict[str, Any], folder: Path, stem: str) -> None:
    """`seen` is the object that `see --json` prints. No file is written over."""
    frame = picture.frame.copy()
    weight = max(1, round(max(frame.shape) / 600))
    marks = [(card["box"], card["face"], _READ) for card in seen["cards"]]
    marks += [(doubt["box"], "?", _DOUBT) for doubt in seen.get("doubts", ())]
    for token in seen["tokens"]:
        label = f"{token['colour']} {token['cell'] or ''}"
        marks.append(([token["x"] - 8, token["y"] - 8, 16, 16], label, _READ))
    marks += [([crate["x"] - 6, crate["y"] - 6, 12, 12], "", _READ) for crate in seen.get("crates", ())]
    marks += [
        (box, str(pips), _READ) for box, pips in zip(seen.get("dice_boxes", ()), seen["dice"], strict=False)
    ]
    if outline := seen.get("board"):
        cv2.polylines(
            frame, [np.rint(np.divide(outline, picture.scale)).astype(np.int32)], True, _READ, weight
        )
    for box, label, colour in marks:
        x, y, width, height = (round(value / picture.scale) for value in box)
        cv2.rectangle(frame, (x, y), (x + width, y + height), colour, weight)
        for ink, thickness in (((0, 0, 0), 3 * weight), (colour, weight)):
            cv2.putText(
                frame,
                label,
                (max(0, x), max(14 * weight, y)),
                cv2.FONT_HERSHEY_SIMPLEX,
                weight / 2,
                ink,
                thickness,
            )
    folder.mkdir(parents=True, exist_ok=True)
    names = (f"{stem}.jpg" if number == 1 else f"{stem}-{number}.jpg" for number in count(1))
    next(path for name in names if not (path := folder / name).exists()).write_bytes(to_jpeg(frame))
