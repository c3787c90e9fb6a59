"""Brings a view of the board and the picture of the empty board into the same light."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.scenes.observations import Frame

WHITE = 230
_STEP = 8
"""Light is measured on blocks of this many pixels, so that a small misfit does not matter."""
_WINDOW = 15
"""In blocks. It is over twice as wide as a token, so that no token is taken for a shadow."""


@dataclass(frozen=True)
class Pair:
    seen: Frame
    """The view, with its exposure, colour cast and haze taken out."""
    expected: Frame
    """The empty board, with the view's broad shadows and its way of showing colours."""


def balanced(picture: Frame) -> Frame:
    """With its lightest parts made neutral, if they are pale enough to be white paper under a tinted lamp."""
    pixels = picture[::4, ::4].reshape(-1, 3)
    darkest = pixels.min(1)
    white = pixels[darkest >= np.percentile(darkest, 96)].mean(0) + 1
    return (
        cv2.transform(picture, np.diag(white.min() / white)) if white.min() > 0.72 * white.max() else picture
    )


def whitened(picture: Frame) -> Frame:
    """Scaled so that its brightest parts are `WHITE`. A dark board is not taken for a dim picture of a white one."""
    brightest = float(np.percentile(picture[::4, ::4].max(2), 97))
    return cv2.convertScaleAbs(picture, alpha=WHITE / max(brightest, 110))


def matched(view: Frame, empty: Frame, usable: Frame) -> Pair:
    """`empty` is whitened, and lies exactly under the view wherever the mask `usable` is set."""
    height, width = view.shape[:2]
    size = width // _STEP, height // _STEP
    seen, expected, share = (
        cv2.resize(image, size, interpolation=cv2.INTER_AREA).astype(np.float32)
        for image in (view, empty, usable)
    )
    good = share > 250
    if good.sum() < 20:
        good = np.ones_like(good)
    gains = _gains(seen[good], expected[good])
    seen *= gains
    ratio = np.log((seen.sum(2) + 40) / (expected.sum(2) + 40)) * good
    coded = cv2.medianBlur(np.clip(128.5 + 64 * ratio, 0, 255).astype(np.uint8), _WINDOW)
    light = np.exp((cv2.blur(coded.astype(np.float32), (3, 3)) - 128) / 64)
    mixing = _mixing((expected * light[..., None])[good], seen[good])
    levels = cv2.resize(np.clip(100 * light, 0, 255).astype(np.uint8), (width, height))
    lit = cv2.multiply(empty, cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR), scale=0.01)
    clearing = _clearing(mixing)
    return Pair(
        cv2.transform(view, clearing @ np.diag([*gains, 1])),
        cv2.transform(lit, clearing @ np.vstack([mixing, (0, 0, 0, 1)])),
    )


def _clearing(mixing: Frame) -> Frame:
    """Takes out the haze that lifts the view's black, and leaves its white where it is."""
    haze = np.clip(mixing[:, 3].mean(), 0, WHITE / 2)
    return np.asarray(np.c_[np.eye(3), [-haze] * 3] * WHITE / (WHITE - haze))


def _gains(seen: Frame, expected: Frame) -> Frame:
    """For each channel. The board's lightest parts show the light's colour best."""
    lightness = expected.min(1) + expected.mean(1)
    light = lightness >= np.percentile(lightness, 65)
    ratios = np.log((expected[light] + 2) / (seen[light] + 2))
    level = ratios.mean(1, keepdims=True)
    gains: Frame = np.exp(np.median(ratios - level, 0) + np.percentile(level, 35))
    return gains


def _mixing(expected: Frame, seen: Frame) -> Frame:
    """The affine change of colour that fits most blocks, pulled towards no change."""
    inputs = np.c_[expected, np.full(len(expected), 100)].astype(np.float64)
    change = np.zeros((4, 3))
    for tolerance in (30, 15, 10):
        errors = seen - expected - inputs @ change
        weighted = inputs / (1 + (errors**2).sum(1, keepdims=True) / (3 * tolerance**2)) ** 2
        change = np.linalg.solve(
            weighted.T @ inputs + 25 * len(inputs) * np.eye(4), weighted.T @ (seen - expected)
        )
    return np.asarray((change + np.eye(4, 3)).T * (1, 1, 1, 100))
