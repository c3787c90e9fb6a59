"""Finds the references most like what shows of a card, and lines each up with it."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.net import Array
from vision.outlines.geometry import norm, rectangle
from vision.scenes.observations import Frame
from vision.taught.features import COARSE, FINE, MEDIUM, Size, contrast, shrunk_mask
from vision.taught.references import References

SHORTLIST, FEWEST = 24, 2
NEAR_SCORE = 0.15
"""References that correlate within this of the best stay in the running."""
PLACES = 440
"""How many places of a card are compared: those with the most print."""
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(frozen=True)
class Match:
    reference: int
    score: float
    """A correlation."""
    corners: Array
    """Where the reference's corners lie in the picture of the card."""


@dataclass(frozen=True)
class _Sample:
    """The card's contrast at the chosen places of one size."""

    size: Size
    contrast: Array
    places: Array
    points: Array
    weights: Array
    blend: Array
    """Per place, how far it follows each of the card's corners."""


def matches(
    picture: Frame, visible: Array, seen: Array, references: References, wide: bool = False
) -> list[Match]:
    """The best first. `seen` says which corners of the picture are known; `wide` trusts them less."""
    whole = np.count_nonzero(seen) >= 2 and visible.mean() > 0.5
    sample = _sampled(picture, visible, COARSE if whole else MEDIUM, references, seen)
    if len(sample.places) < 20:
        return []
    moves = _moves(whole, wide, int(seen.argmax()))
    scores = _correlations(sample, moves, references)
    chosen = _leaders(scores.max(0), FEWEST * (1 + wide), references)
    shifts = moves[scores.argmax(0)[chosen]]
    stiffness = _stiffness(tuple((seen > 0).tolist())) / (1 + 2 * wide)
    if whole:
        if wide or np.count_nonzero(seen) < 4:
            shifts = _aligned(sample, references, chosen, shifts, stiffness, 3)[0]
        sample = _sampled(picture, visible, MEDIUM, references, None)
    shifts, scores = _aligned(sample, references, chosen, shifts, stiffness, 3 + 3 * wide)
    corners = rectangle(FINE) + shifts * FINE
    return [Match(int(chosen[n]), float(scores[n]), corners[n]) for n in np.argsort(-scores)]


def _leaders(scores: Array, fewest: int, references: References) -> Array:
    """The best references, and always the best of three labels, so that a winner has rivals."""
    order = np.argsort(-scores)
    count = min(max(fewest, int(np.count_nonzero(scores > scores.max() - NEAR_SCORE))), SHORTLIST)
    firsts = np.sort(np.unique(references.kinds[order], return_index=True)[1])[:3]
    return np.asarray(order[np.union1d(np.arange(min(count, len(order))), firsts)])


def _sampled(
    picture: Frame, visible: Array, size: Size, references: References, seen: Array | None
) -> _Sample:
    """Given `seen`, places count for less the farther they are from a known corner."""
    values = contrast(picture, visible, size)
    energy = cv2.blur(cv2.transform(values * values, np.ones((1, 3), np.float32)), (3, 3))
    places = np.flatnonzero(shrunk_mask(visible, size))
    points, blend, spread = _grid(size)
    trust = _trust(size, (True,) * 4 if seen is None else tuple((seen > 0).tolist()))
    if len(places) > (count := PLACES * (1 + (seen is None))):
        interest = np.sqrt(np.abs(energy.ravel()[places])) + 0.7 * references.inkiness[size].ravel()[places]
        # Chance keeps the places spread over all the print, not bunched on the boldest part.
        interest = (interest + 0.01) * trust[places] * spread[places]
        places = np.sort(places[np.argpartition(-interest, count)[:count]])
    return _Sample(size, values, places, points[places], trust[places], blend[places])


@cache
def _grid(size: Size) -> tuple[Array, Array, Array]:
    points = (
        np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), -1).reshape(-1, 2).astype(np.float32)
    )
    blend = (1 - np.abs((points[:, None] + 0.5) / size - _UNIT)).prod(2).astype(np.float32)
    return points, blend, np.random.default_rng(0).uniform(0.2, 1, len(points)).astype(np.float32) ** 2


@cache
def _trust(size: Size, seen: tuple[bool, ...]) -> Array:
    if sum(seen) > 2:
        return np.ones(size[0] * size[1], np.float32)
    away = norm(_grid(size)[0][:, None] - rectangle(size)[list(seen)]).min(1) / size[1]
    return np.asarray(1 / (1 + (away / 0.45) ** 3), np.float32)


@cache
def _stiffness(seen: tuple[bool, ...]) -> Array:
    """How dear each shift of the corners is. Moving, turning and zooming are cheap, and so is little else."""
    x, y = (_UNIT - 0.5).T
    one, nil = np.ones(4), np.zeros(4)
    ways = [
        (one, nil, 0.04),
        (nil, one, 0.03),
        (x, y, 0.08),
        (-y / 0.68, x * 0.68, 0.04),
        (x, -y, 0.03),
        (y, nil, 0.03),
    ]
    basis = np.array([np.stack([dx, dy], 1).ravel() * spread for dx, dy, spread in ways])
    covariance = basis.T @ basis + np.eye(8) * (0.012 if sum(seen) > 2 else 0.008) ** 2
    return np.asarray(0.003 * (np.linalg.inv(covariance) + np.diag(np.repeat(seen, 2) / 0.03**2)))


@cache
def _moves(whole: bool, wide: bool, anchor: int) -> Array:
    """Shifts of the four corners to try, as shares of the card's width and length."""
    size, reach = (COARSE, 1) if whole else (MEDIUM, 2)
    steps = np.arange(-reach - wide, reach + wide + 1) * (0.9 if whole else 1.2)
    shifts = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 1, 2) / size
    spokes = _UNIT - (0.5 if whole else _UNIT[anchor])
    zooms = [(0, 0), (0.1, 0.07), (-0.1, -0.07)] if whole or wide else [(0, 0)]
    if whole and wide:
        zooms += [(0.2, 0.14), (-0.18, -0.13)]
    return np.concatenate([shifts + spokes * zoom for zoom in zooms]).astype(np.float32)


def _correlations(sample: _Sample, moves: Array, references: References) -> Array:
    """Moves by references."""
    where = sample.points + sample.blend @ (moves * np.array(sample.size, np.float32))
    seen = cv2.remap(sample.contrast, where[..., 0], where[..., 1], cv2.INTER_LINEAR).reshape(len(moves), -1)
    taught = references.at(sample.places, sample.size)
    weights = np.repeat(sample.weights, 3)
    energies = np.outer(seen**2 @ weights + 0.5, weights @ taught**2 + 0.5 * 127**2)
    return np.asarray((seen * weights) @ taught / np.sqrt(energies))


def _aligned(
    sample: _Sample, references: References, chosen: Array, shifts: Array, stiffness: Array, rounds: int
) -> tuple[Array, Array]:
    """Gauss-Newton steps on the corners, for all the chosen references at once. Gives shifts and correlations."""
    size, count = np.array(sample.size, np.float32), len(chosen)
    weights = np.repeat(np.sqrt(sample.weights), 3)
    seen = sample.contrast.reshape(-1, 3)[sample.places].ravel() * weights
    strength = np.sqrt(seen @ seen + 0.5)
    seen /= strength
    slopes = [cv2.Sobel(sample.contrast, cv2.CV_32F, *order, ksize=1) for order in ((1, 0), (0, 1))]
    slope = np.stack([one.reshape(-1, 3)[sample.places].ravel() for one in slopes]) * weights
    slope *= (size / 2 / strength)[:, None]
    jacobian = (np.repeat(sample.blend.T, 3, 1)[:, None] * slope).reshape(8, -1)
    solver = np.linalg.inv(jacobian @ jacobian.T + stiffness)
    atlas = references.contrasts(chosen, sample.size)
    tops = (np.arange(count, dtype=np.float32) * size[1])[:, None]
    for remaining in range(rounds, -1, -1):
        where = sample.points - sample.blend @ (shifts * size)
        rows = np.clip(where[..., 1], 0, size[1] - 1) + tops
        values = cv2.remap(atlas, where[..., 0], rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        taught = (values.reshape(count, -1).astype(np.float32) - 128) * weights
        taught /= np.sqrt(np.einsum("ij,ij->i", taught, taught) + 0.5 * 127**2)[:, None]
        scores = taught @ seen
        if remaining:
            pull = (taught / np.maximum(scores, 0.5)[:, None] - seen) @ jacobian.T
            step = (pull - shifts.reshape(count, 8) @ stiffness) @ solver
            shifts = shifts + np.clip(step, -0.04, 0.04).reshape(count, 4, 2).astype(np.float32)
    return shifts, scores
