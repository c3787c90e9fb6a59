"""Finds, in a photo of a board, the cells that are drawn as light rings and the dashes that join them."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.geometry import moved, resized
from vision.scenes.observations import Frame

_SIDE = 1000
_RADII = np.geomspace(11, 110, 21)
"""In pixels of a copy whose longer side is `_SIDE`."""
_FEWEST = 4
_MOST_TRIED, _PATIENCE = 600, 30
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_RAYS = np.exp(1j * _ANGLES)
_ELLIPSE = np.c_[np.ones(48), np.cos(_ANGLES), np.sin(_ANGLES), np.cos(2 * _ANGLES), np.sin(2 * _ANGLES)]
"""A ring's radius at each angle is nearly a sum of these: its size, its offset and its squash."""
_WIDE, _NARROW = (0.3, 0.2, 0.1), (0.13, 0.1, 0.07)
_SCALES = (1.2, 1, 0.82)
"""Cells are not all of one size."""
_EDGE = 0.2
_WHOLE, _BROKEN = 0.8, 0.7
"""The share of a ring that must show. Paths, folds and glare break the rest."""
_FURTHEST = 7
"""In radii, between the centres of two cells that are joined."""


class FoundCell(NamedTuple):
    x: float
    y: float
    links: tuple[int, ...]
    """The places in the list of the cells that dashes lead to."""


class _Ring(NamedTuple):
    centre: complex
    radii: Frame
    """One for each of `_ANGLES`."""
    share: float

    @property
    def radius(self) -> float:
        return float(self.radii.mean())


def find_cells(photo: Frame) -> list[FoundCell]:
    """In the order of a walk along the roads from the top left. Empty for a board that is drawn otherwise."""
    small, to_small = resized(photo, _SIDE / max(photo.shape[:2]))
    if min(small.shape[:2]) < 8 * _RADII[0]:
        return []
    white, bright = _levels(small)
    rims = white - cv2.erode(white, np.ones((5, 5), np.uint8))
    rings = max((_rings(white, rims, radius) for radius in _likely_radii(white, rims)), key=_worth)
    if len(rings) < _FEWEST:
        return []
    links = _links(white, bright, rings)
    order = _walk(rings, links)
    centres = moved(
        np.linalg.inv(to_small), np.array([(ring.centre.real, ring.centre.imag) for ring in rings])
    )
    return [
        FoundCell(float(centres[ring, 0]), float(centres[ring, 1]), tuple(map(order.index, links[ring])))
        for ring in order
    ]


def _levels(picture: Frame) -> tuple[Frame, Frame]:
    """How white and how bright each pixel is, against the whitest thing nearby, so that shadows do not count."""
    white = cv2.GaussianBlur(picture.min(2), (0, 0), 0.7).astype(np.float32)
    brightest = cv2.blur(cv2.dilate(white, np.ones((61, 61), np.uint8)), (61, 61))
    gain = 1.5 / (brightest + 20)
    return (gain * white).astype(np.float32), (gain * picture.max(2)).astype(np.float32)


def _peaks(rims: Frame, radius: float) -> Frame:
    """A circular Hough transform, coarse enough to take in ellipses: likely centres, the best first."""
    small, to_small = resized(rims, 7 / radius)
    away = np.hypot(*np.mgrid[-11:12, -11:12]) / 7
    band = np.exp(-(((away - 1) / 0.16) ** 2))
    outside = np.exp(-(((away - 1.4) / 0.12) ** 2))
    kernel = band / band.sum() - 0.7 * outside / outside.sum()
    scores = cv2.filter2D(small, -1, kernel, borderType=cv2.BORDER_CONSTANT)
    y, x = np.nonzero((scores == cv2.dilate(scores, np.ones((7, 7), np.uint8))) & (scores > 0.02))
    best = np.argsort(-scores[y, x])[:_MOST_TRIED]
    return np.asarray(moved(np.linalg.inv(to_small), np.c_[x, y][best]) @ (1, 1j))


def _likely_radii(white: Frame, rims: Frame) -> list[float]:
    """The two sizes at which the best peaks make the most of rings."""
    worths = [_worth(_clear_rings(white, _peaks(rims, radius)[:8], radius)) for radius in _RADII]
    return [float(_RADII[number]) for number in np.argsort(np.convolve(worths, (0.3, 1, 0.3), "same"))[-2:]]


def _clear_rings(white: Frame, centres: Frame, radius: float) -> list[_Ring]:
    return [ring for centre in centres if (ring := _ring(white, centre, np.full(len(_RAYS), radius)))]


def _worth(rings: list[_Ring]) -> float:
    return sum(ring.share * math.sqrt(ring.radius) for ring in rings)


def _rings(white: Frame, rims: Frame, radius: float) -> list[_Ring]:
    """Those of about that size. The clearest show the usual shape, which is then sought more leniently."""
    clear = _clear_rings(white, _peaks(rims, radius)[:24], radius)
    if not clear:
        return []
    usual = np.median([ring.radii for ring in clear], 0)
    found = [ring for scale in _SCALES for ring in _rings_like(white, rims, scale * usual)]
    kept: list[_Ring] = []
    for ring in sorted(found, key=lambda ring: -ring.share * ring.radius):
        apart = all(abs(ring.centre - other.centre) > 0.8 * (ring.radius + other.radius) for other in kept)
        misshapen = np.abs(ring.radii / ring.radius - usual / usual.mean()).max()
        if apart and misshapen < (0.12 if ring.share > _WHOLE else 0.06):
            kept.append(ring)
    return kept


def _rings_like(white: Frame, rims: Frame, radii: Frame) -> Iterator[_Ring]:
    """The larger try comes first, since a cell often has a pale disc within its ring."""
    failures = 0
    for centre in _peaks(rims, float(radii.mean())):
        tries = (_ring(white, centre, scale * radii, _NARROW, _BROKEN) for scale in (1.05, 0.95))
        if ring := next(filter(None, tries), None):
            failures = 0
            yield ring
        elif (failures := failures + 1) > _PATIENCE:
            return


def _ring(
    white: Frame, centre: complex, radii: Frame, bands: tuple[float, ...] = _WIDE, least: float = _WHOLE
) -> _Ring | None:
    """Fits an ellipse to where each ray leaves the white, within an ever narrower band round the last fit."""
    radius = float(radii.mean())
    for band in bands:
        tried = radii[:, None] + radius * np.linspace(-band, band, 17)
        inner, outer = (_sampled(white, centre + _RAYS[:, None] * (tried + step)) for step in (-1.3, 1.3))
        light = np.maximum(inner - outer, 0)
        seen, weights = tried[np.arange(len(tried)), light.argmax(1)], light.max(1) + 0.01
        if (weights > _EDGE).mean() < least:
            return None
        errors = np.zeros(len(seen))
        for _ in range(3):
            trust = weights / (1 + (errors / (0.04 * radius)) ** 2)
            terms = np.linalg.solve((_ELLIPSE.T * trust) @ _ELLIPSE, (_ELLIPSE.T * trust) @ seen)
            errors = seen - _ELLIPSE @ terms
        centre, radii = centre + complex(*terms[1:3]), _ELLIPSE @ (terms * (1, 0, 0, 1, 1))
    share = float(((np.abs(errors) < max(0.7, 0.03 * radius)) & (weights > _EDGE)).mean())
    is_ring = share > least and math.hypot(*terms[3:]) < 0.22 * terms[0] and abs(terms[0] / radius - 1) < 0.25
    return _Ring(centre, radii, share) if is_ring else None


def _sampled(picture: Frame, places: Frame) -> Frame:
    x, y = places.real.astype(np.float32), places.imag.astype(np.float32)
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR)


def _dashes(white: Frame, rings: list[_Ring]) -> tuple[Frame, Frame]:
    """The short light strokes that stand alone between the rings: each one's middle, and its length as a vector."""
    radius = float(np.median([ring.radius for ring in rings]))
    mask = (cv2.morphologyEx(white, cv2.MORPH_TOPHAT, np.ones((11, 11), np.uint8)) > 0.35).astype(np.uint8)
    for ring in rings:
        rim = ring.centre + _RAYS * (ring.radii + 1.5)
        cv2.fillConvexPoly(mask, np.rint(np.c_[rim.real, rim.imag]).astype(np.int32), 0)
    middles, strokes = [], []
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (across, down), degrees = cv2.minAreaRect(outline)
        length, width = max(across, down) + 1, min(across, down) + 1
        if 0.18 * radius < length < 1.5 * radius and width < min(0.8 * length, 0.25 * radius + 2):
            middles.append(complex(x, y))
            strokes.append(length * np.exp(1j * math.radians(degrees + 90 * (down > across))))
    return np.array(middles, complex), np.array(strokes, complex)


def _links(white: Frame, bright: Frame, rings: list[_Ring]) -> list[list[int]]:
    """Two rings are joined if dashes run along the way between them, and there is bare ground beside them."""
    middles, strokes = _dashes(white, rings)
    centres, links = np.array([ring.centre for ring in rings]), [list[int]() for _ in rings]
    for (first, one), (second, other) in itertools.combinations(enumerate(rings), 2):
        length, radius = abs(other.centre - one.centre), (one.radius + other.radius) / 2
        if length > _FURTHEST * radius:
            continue
        way = (other.centre - one.centre) / length
        rest = (np.delete(centres, (first, second)) - one.centre) / way
        if ((rest.real > 0) & (rest.real < length) & (np.abs(rest.imag) < 1.2 * radius)).any():
            continue
        ray = round(float(np.angle(way)) / _ANGLES[1])
        start, end = one.radii[ray], length - other.radii[ray]
        places, turned = (middles - one.centre) / way, strokes / way
        between = (places.real > start) & (places.real < end) & (np.abs(places.imag) < 0.35 * radius)
        along = between & (np.abs(turned.imag) < 0.6 * np.abs(turned.real))
        beside = np.linspace(start, end, 24) + radius * np.array([[-0.5j], [0.5j]])
        levels = _sampled(bright, one.centre + way * beside)
        clutter = (levels > np.percentile(levels, 10) + 0.25).mean(1)
        # A shop's outline may pass on one side of a short way. Pieces of two can pass for a long way's dashes.
        clear = (clutter.min() if length < 4.5 * radius else clutter.max()) < 0.12
        if np.abs(turned[along]).sum() > 0.22 * (end - start) and clear:
            links[first].append(second)
            links[second].append(first)
    return links


def _walk(rings: list[_Ring], links: list[list[int]]) -> list[int]:
    """Depth first, and straight on where it can be, so that each cell is mostly beside the one before."""
    order: list[int] = []
    corner_last = sorted(
        range(len(rings)), key=lambda ring: -rings[ring].centre.real - rings[ring].centre.imag
    )
    waiting = [(ring, 1 + 0j) for ring in corner_last]
    while waiting:
        ring, heading = waiting.pop()
        if ring not in order:
            order.append(ring)
            onward = [(other, rings[other].centre - rings[ring].centre) for other in links[ring]]
            waiting += sorted(onward, key=lambda step: -abs(np.angle(step[1] / heading)))
    return order
