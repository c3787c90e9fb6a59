"""Tells a squared-up stack from one card, by the edges of the cards under it.

No stack is quite true, so thin dark lines run just inside its outline, where one card has a blank margin.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.imaging.boxes import centre, shift
from vision.scenes.observations import Box, Frame, SeenCard

_LENGTH, _WIDTH, _ROUND = 200, 140, 26
"""In pixels of the upright patch: the card, and how far its outline may be from where it is expected."""
_MARGIN = 8
"""How far inside the outline lines are looked for. The frames of court cards begin further in."""
_SMALLEST = 110
"""Pixels of a card's length in the frame. The lines of a smaller one blur into its outline."""
_LEAST_CONTRAST, _LEAST_SIDES = 0.25, 3
_LINE, _STACKED = 0.04, 0.1
"""How much darker than the paper a line is, and how much more of a stack's outline has one than is usual."""
_ALONE = 0.33
"""In card lengths from any other card."""
_ACROSS = np.ones((1, 7), np.uint8)


class StackSpotter:
    """Marks the lone cards that lie on others. What a deck prints near its edges is learnt, and does not count."""

    def __init__(self) -> None:
        self._shares: dict[tuple[str, str | None], float] = {}
        """For each card, how much of its outline was doubled when it last lay alone."""

    def marked(self, frame: Frame, cards: Sequence[SeenCard]) -> tuple[SeenCard, ...]:
        shares = {}
        for card in cards:
            alone = all(other is card or shift(card.box, other.box) > _ALONE for other in cards)
            share = doubled_outline(frame, card.box, card.angle) if alone and card.angle is not None else None
            if share is not None:
                shares[card] = self._shares[card.face, card.suit] = share
        if len(self._shares) < 2:
            return tuple(cards)
        most = statistics.median_low(self._shares.values()) + _STACKED
        return tuple(replace(card, stacked=shares[card] > most) if card in shares else card for card in cards)


def doubled_outline(frame: Frame, box: Box, angle: float) -> float | None:
    """The share of the card's outline that has a line inside it. None if too little of it shows clearly."""
    turn = math.radians(angle)
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    length = (box[2] + box[3]) / ((cos + sin) * (1 + _WIDTH / _LENGTH))
    if length < _SMALLEST:
        return None
    size = (_WIDTH + 2 * _ROUND, _LENGTH + 2 * _ROUND)
    upright = cv2.getRotationMatrix2D(centre(box), angle, _LENGTH / length)
    upright[:, 2] += np.array(size) / 2 - centre(box)
    patch = cv2.warpAffine(frame, upright, size, borderMode=cv2.BORDER_REPLICATE).min(axis=2)
    sides = [_doubled_side(np.rot90(patch, turns)) for turns in range(4)]
    clear = [side for side in sides if side is not None]
    return float(np.mean(clear)) if len(clear) >= _LEAST_SIDES else None


def _doubled_side(patch: Frame) -> float | None:
    """Of the left side, less its corners, where the indices are."""
    ends = _ROUND + len(patch) // 9
    strip = cv2.blur(patch[ends:-ends, : 2 * _ROUND + _MARGIN].astype(np.float32), (1, 9))[::3]
    table, paper = strip[:, :4].mean(axis=1), np.quantile(strip.max(axis=1), 0.5)
    outline = (strip > ((table + paper) / 2)[:, None]).argmax(axis=1)
    rows = np.arange(len(strip))
    slope, start = np.polyfit(rows, outline, 1)
    straight = (np.abs(outline - start - slope * rows) < 3) & (outline < 2 * _ROUND)
    if np.mean(straight & (table < (1 - _LEAST_CONTRAST) * paper)) < 0.8:
        return None
    lines = cv2.morphologyEx(strip, cv2.MORPH_BLACKHAT, _ACROSS) / paper
    inside = np.minimum(outline[:, None] + np.arange(1, _MARGIN), strip.shape[1] - 1)
    return float(np.mean(lines[rows[:, None], inside].max(axis=1) > _LINE))
