"""Lines taught indices up with those of a frame, pixel for pixel, and measures what still differs.

The describer's embedding finds the few taught indices worth trying. It cannot rule out an untaught twin,
such as an 8 for a 9 or a club for a spade, but two prints of one plate match far better than twins do.
"""

import cv2
import numpy as np

from vision.indices.calibration import closeness
from vision.indices.crops import CLOSE, Floats, to_frame
from vision.indices.describer import normalised
from vision.net import Array
from vision.scenes.observations import Frame

FEATURES = ("worst patch", "glyph", "ink", "ground")
"""How close two indices are where they differ most, and in the glyph alone; and how far
apart the colours of their inks are, and of their grounds."""
GLYPH = FEATURES.index("glyph")

_ROWS, _COLUMNS = slice(3, 41), slice(6, 26)
"""The part of a crop that is compared: the glyph, and any sign below it. A fan hides the rest."""
_GLYPH_ROWS = 20
_PATCH = 5
_STIFFNESS = 0.002


class _Grid:
    """The compared pixels, or every second one each way."""

    def __init__(self, step: int) -> None:
        self.window = np.s_[:, _ROWS.start : _ROWS.stop : step, _COLUMNS.start : _COLUMNS.stop : step]
        y, x = np.mgrid[self.window[1:]].reshape(2, -1).astype(np.float32)
        right, down = (x - (CLOSE.width - 1) / 2) / CLOSE.glyph, (y - CLOSE.row) / CLOSE.glyph
        self.basis = np.stack([np.ones_like(x), right, down - 0.5])
        """An affine warp moves the pixels by a blend of these rows."""
        self.identity = np.linalg.lstsq(self.basis.T, np.c_[x, y], rcond=None)[0].T.astype(np.float32)
        fading = (
            (np.interp(down, (0.5, 0.9), (0.66, 0.56)) - np.abs(right)) / 0.25,
            (down + 0.72) / 0.2,
            (1.9 - down) / 0.5,
        )
        self.weights = np.clip(fading, 0, 1).prod(0, dtype=np.float32)


_COARSE, _FINE = _Grid(2), _Grid(1)
"""Indices are aligned on the first, with more blur, and then compared on the second."""
_STEPS = 3


class Patches:
    """Close crops of indices, of which there is at least one, prepared for comparing."""

    def __init__(self, crops: Frame) -> None:
        colours = crops.astype(np.float32)
        glyphs = colours[:, 5:22, 9:23].reshape(len(crops), -1, 3)
        # Each is made grey along its own axis of contrast, so that white on yellow shows as well as on black.
        mixes = _contrast(glyphs) ** 2 + 1e-6
        mixes /= mixes.sum(1, keepdims=True)
        grey = (colours.reshape(len(crops), -1, 3) @ mixes[..., None]).reshape(-1, CLOSE.width)
        wide = cv2.GaussianBlur(grey, (9, 9), 2.3)
        coarse, fine = cv2.GaussianBlur(grey, (5, 5), 1.25) - wide, cv2.GaussianBlur(grey, (3, 3), 0.7) - wide
        # Differences of Gaussians, over their local strength.
        energy, shape = fine * fine, crops.shape[:3]
        floor = 0.3 * energy.reshape(shape)[:, 5:22, 9:23].mean((1, 2), keepdims=True) + 1
        strength = np.sqrt(cv2.blur(energy, (13, 13)).reshape(shape) + floor)
        self.coarse, self.fine = coarse.reshape(shape) / strength, fine.reshape(shape) / strength
        logs = np.log(glyphs + 20)
        self.inks = normalised(_contrast(logs))
        self.grounds = (means := _means(logs)) - means.mean(1, keepdims=True)


def compared(seen: Patches, taught: Patches, candidates: Array) -> tuple[Floats, Floats]:
    """The `FEATURES` and the warp of each seen index with each of its `candidates`, which number taught ones."""
    warps = np.tile(_COARSE.identity, (*candidates.shape, 1, 1))
    (target, solver), atlas = _linearised(seen.coarse, _COARSE), taught.coarse[candidates]
    for _ in range(_STEPS):
        warped = _warped(atlas, warps, _COARSE)
        likeness = np.maximum(warped @ target.transpose(0, 2, 1), 0.5)
        warps -= np.clip(1.2 * (warped / likeness - target) @ solver, -2, 2).reshape(warps.shape)
    warped = _warped(taught.fine[candidates], warps, _FINE)
    target = normalised(seen.fine[_FINE.window].reshape(len(warped), 1, -1) * _FINE.weights)
    width = _COLUMNS.stop - _COLUMNS.start
    misfit, glyph = (warped - target) ** 2, np.s_[..., : _GLYPH_ROWS * width]
    patches = cv2.boxFilter(misfit.reshape(-1, width), -1, (_PATCH, _PATCH), normalize=False)
    glyph_misfit = misfit[glyph].sum(2) / ((warped[glyph] ** 2).sum(2) + (target[glyph] ** 2).sum(2) + 1e-6)
    shapes = patches.reshape(misfit.shape).max(2), glyph_misfit
    colours = seen.inks[:, None] - taught.inks[candidates], seen.grounds[:, None] - taught.grounds[candidates]
    return np.stack([*map(closeness, shapes), *np.linalg.norm(colours, axis=3)], 2), warps


def aligned(poses: Floats, warps: Floats) -> tuple[Floats, Floats]:
    """Where each taught index lies in the frame, given the poses at which the seen ones were cropped; and
    by what factor a slanting view has widened it.
    """
    inverse = np.linalg.inv(warps[:, :, 1:])
    middle = np.array([(CLOSE.width - 1) / 2, CLOSE.row]) - warps[:, :, 0]
    right, down = (inverse @ middle[..., None])[..., 0].T
    vectors = to_frame(poses, *(CLOSE.glyph * inverse[:, :, 1]).T) - poses[:, :2]
    widths, heights = np.linalg.norm(inverse, axis=1).T
    return np.hstack([to_frame(poses, right, down + 0.5), vectors]), np.clip(widths / heights, 0.75, 1.33)


def _means(pixels: Floats) -> Floats:
    return np.asarray(np.einsum("npc->nc", pixels) / pixels.shape[1])


def _contrast(pixels: Floats) -> Floats:
    """For each crop, how much each channel varies with the brightness."""
    centred = pixels - _means(pixels)[:, None]
    return np.asarray(((centred @ np.ones(3, np.float32))[:, None] @ centred)[:, 0] / pixels.shape[1])


def _linearised(prints: Floats, grid: _Grid) -> tuple[Floats, Floats]:
    """Each print as a unit vector, and the matrix from a difference to the warp that best explains it."""
    tall = prints.reshape(-1, CLOSE.width)
    slopes = (cv2.Sobel(tall, cv2.CV_32F, *order, ksize=1, scale=0.5) for order in ((1, 0), (0, 1)))
    values, across, down = (
        plane.reshape(prints.shape)[grid.window].reshape(len(prints), 1, -1) * grid.weights
        for plane in (tall, *slopes)
    )
    strength = np.linalg.norm(values, axis=2, keepdims=True) + 1e-6
    jacobian = np.concatenate([across / strength * grid.basis, down / strength * grid.basis], 1)
    hessian = jacobian @ jacobian.transpose(0, 2, 1) + _STIFFNESS * np.eye(6, dtype=np.float32)
    return values / strength, jacobian.transpose(0, 2, 1) @ np.linalg.inv(hessian)


def _warped(atlas: Floats, warps: Floats, grid: _Grid) -> Floats:
    """Unit vectors. OpenCV warps no picture of more than 32,767 rows, so many pairs go in several lots."""
    prints, affines, lots = atlas.reshape(-1, CLOSE.height, CLOSE.width), warps.reshape(-1, 2, 3), []
    for start in range(0, len(prints), 600):
        x, y = (affines[start : start + 600, axis] @ grid.basis for axis in (0, 1))
        y = np.clip(y, 0, CLOSE.height - 1) + CLOSE.height * np.arange(len(y), dtype=np.float32)[:, None]
        tall = prints[start : start + 600].reshape(-1, CLOSE.width)
        lots.append(cv2.remap(tall, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    return normalised(np.concatenate(lots) * grid.weights).reshape(*atlas.shape[:2], -1)
