"""Finds what is wrong with a camera's picture, for the set-up page."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.imaging.pictures import within
from vision.process.messages import Area
from vision.scenes.observations import Box, Frame

SMALLEST_CARD = 140


def advice(frame: Frame, area: Area, cards: Sequence[Box]) -> tuple[str, ...]:
    """Any of `dark`, `glare`, `blurred`, `small` and `no_cards`."""
    grey = cv2.cvtColor(within(frame, area), cv2.COLOR_BGR2GRAY)
    sample = grey[::4, ::4]
    found = {
        "dark": np.percentile(sample, 99.5) < 70,
        "glare": np.mean(sample >= 254) > 0.15,
        "blurred": _edge_width(grey) > 7,
        "small": bool(cards) and np.median([max(box[2:]) for box in cards]) < SMALLEST_CARD,
        "no_cards": not cards,
    }
    return tuple(code for code, wrong in found.items() if wrong)


def _edge_width(grey: Frame) -> float:
    """Over how many pixels the strongest edges rise. 0 if there are no edges to judge by."""
    rise = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((21, 21), np.uint8))
    step = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    contrast = float(np.percentile(rise[::3, ::3], 99.8))
    return 0.0 if contrast < 40 else 2 * contrast / max(1.0, float(np.percentile(step, 99.95)))
