"""Turns the net's maps into single tokens, each with its colour."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.board.net import BLOCK, BOARD, COVER, SMALL, TOKEN, Maps, block_centres
from vision.observations import Frame

_FAINTEST = 0.12
_MOST = 120
_LEFTOVER = 0.3
"""A patch of token that no find accounts for is a doubt, from this share of a token's area."""

Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Find:
    """Something that may be a token. Places are x + iy, in pixels of the view."""

    foot: complex
    middle: complex
    width: float
    confidence: float
    colour: Colour
    """Blue, green and red, in the light of the whitened picture."""

    def enlarged(self, factor: float) -> "Find":
        return replace(self, foot=self.foot * factor, middle=self.middle * factor, width=self.width * factor)


def tokens_in(maps: Maps, seen: Frame, empty: Frame) -> list[Find]:
    """Most confident first. Patches that look like part of a token, and have no middle, come with a low one."""
    blocks = maps.heat.shape[::-1]
    seen, empty = (
        cv2.resize(image, blocks, interpolation=cv2.INTER_AREA).astype(np.float32) for image in (seen, empty)
    )
    centres, on_token = block_centres(*maps.heat.shape), maps.kinds[TOKEN] > 0.5
    peaks = _peaks(maps, centres)
    y, x = np.nonzero(on_token)
    owners = np.full(len(y), -1)
    if peaks:
        distances = np.abs(maps.middles[y, x, None] - np.array([middle for middle, _ in peaks]))
        owners = np.where(distances.min(1) < 0.45 * maps.widths[y, x], distances.argmin(1), -1)
    groups = [(y[owners == i], x[owners == i], heat) for i, (_, heat) in enumerate(peaks)]
    stray = np.zeros(on_token.shape, np.uint8)
    stray[y[owners < 0], x[owners < 0]] = 1
    count, patches, sizes, _ = cv2.connectedComponentsWithStats(stray, connectivity=4)
    for patch in np.flatnonzero(sizes[1:count, cv2.CC_STAT_AREA] >= 5)[:_MOST] + 1:
        rows, columns = np.nonzero(patches == patch)
        if len(rows) * BLOCK**2 > _LEFTOVER * maps.widths[rows, columns].mean() ** 2:
            groups.append((rows, columns, 0.4))
    finds = [
        _find(maps, rows, columns, heat, seen, empty) for rows, columns, heat in groups if len(rows) >= 2
    ]
    return sorted((find for find in finds if find), key=lambda find: -find.confidence)


def _peaks(maps: Maps, centres: Frame) -> list[tuple[complex, float]]:
    """Hot blocks that point at one place are one token."""
    hot = maps.heat > _FAINTEST
    heat, widths = maps.heat[hot], maps.widths[hot]
    places = np.where(maps.kinds[TOKEN][hot] > 0.3, maps.middles[hot], centres[hot])
    free = np.ones(len(heat), bool)
    peaks: list[tuple[complex, float]] = []
    while free.any() and len(peaks) < _MOST:
        hottest = int((heat * free).argmax())
        near = free & (np.abs(places - places[hottest]) < max(0.42 * widths[hottest], 5))
        free &= ~near
        peaks.append((complex(np.average(places[near], weights=heat[near] ** 2)), float(heat[hottest])))
    return peaks


def _find(maps: Maps, rows: Frame, columns: Frame, heat: float, seen: Frame, empty: Frame) -> Find | None:
    own = rows, columns
    weights = maps.kinds[TOKEN][own] ** 4 * (maps.heat[own] + 0.15)
    foot, middle, width = (
        np.average(field[own], weights=weights) for field in (maps.feet, maps.middles, maps.widths)
    )
    margin = max(2, round(0.4 * width / BLOCK))
    around = np.s_[
        max(rows.min() - margin, 0) : rows.max() + margin + 1,
        max(columns.min() - margin, 0) : columns.max() + margin + 1,
    ]
    bare = maps.kinds[BOARD][around] > 0.7
    if maps.kinds[COVER][around].sum() > 4 * (
        maps.kinds[BOARD][around].sum() + maps.kinds[SMALL][around].sum()
    ):
        return None
    blue, green, red = (
        _main_colour(seen[own], weights) / _light(seen[around][bare], empty[around][bare])
    ).tolist()
    confidence = heat * float(np.average(maps.kinds[TOKEN][own], weights=weights)) ** 0.5
    return Find(complex(foot), complex(middle), float(width), confidence, (blue, green, red))


def _main_colour(colours: Frame, weights: Frame) -> Frame:
    """The commonest tint, as it shows where it is well lit."""
    weights = np.sqrt(weights)
    lightness = colours.max(1, keepdims=True) + 30
    traits = np.c_[colours / lightness, 0.3 * np.log(lightness)]
    alike = np.exp(-((traits[:, None] - traits) ** 2).sum(2) / 0.03) * weights
    members = alike[alike.sum(1).argmax()] * lightness[:, 0] ** 2
    return np.asarray(np.average(colours, 0, members))


def _light(seen: Frame, empty: Frame) -> float:
    """How bright the bare board is here, against its picture. The token's own shadow is left out."""
    if len(seen) < 4:
        return 1
    bright = empty.sum(1) >= np.median(empty.sum(1))
    return float(
        np.clip(np.percentile((seen[bright].sum(1) + 20) / (empty[bright].sum(1) + 20), 70), 0.3, 1.8)
    )
