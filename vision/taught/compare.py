"""Asks a net whether the print that shows of a card is that of a taught picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.observations import Frame
from vision.taught import nets
from vision.taught.geometry import Array

SIZE = WIDTH, LENGTH = 96, 144
CELL = 8
_CAST = 0.45
"""The most, as a logarithm, by which light is thought to tint one channel."""


@dataclass(frozen=True)
class Verdict:
    differs: float
    """Log odds that the two are different cards."""
    agrees: Array
    """Per cell, the share that shows and is as taught."""
    foreign: Array
    """Per cell, the share that was thought to show, but is covered or is not as taught."""


def compare(seen: Frame, taught: Frame, visible: Array) -> Verdict:
    """All three have the size `SIZE` and are aligned. `visible` is 1 where the card shows, and else 0."""
    left, top, width, height = cv2.boundingRect(visible)
    window = _span(top, height, 80, LENGTH), _span(left, width, 48, WIDTH)
    visible = visible[window]
    differs, hidden = nets.run("compare", pair_planes(seen[window], taught[window], visible), keep_shape=True)
    shares = cell_shares(visible)
    agrees, foreign = np.zeros((2, LENGTH // CELL, WIDTH // CELL), np.float32)
    cells = tuple(slice(span.start // CELL, span.stop // CELL) for span in window)
    foreign[cells] = nets.chance(np.maximum(differs, hidden)) * shares
    agrees[cells] = shares - foreign[cells]
    return Verdict(float(np.log(np.exp(np.minimum(differs[shares > 0], 30)).sum() + 1e-9)), agrees, foreign)


def pair_planes(seen: Frame, taught: Frame, visible: Array) -> Array:
    """The net's input. Brightness is evened out and so is some of the tint: what is left is evidence."""
    means = np.array([cv2.mean(picture, visible)[:3] for picture in (seen, taught)]) + 4
    tint = np.log(means[1] / means[0])
    tint = np.exp(0.6 * np.clip(tint - tint.mean(), -_CAST, _CAST))
    levels = np.array([(means[0] * tint).mean(), means[1].mean()])
    mask = visible.astype(np.float32)
    planes = np.empty((7, *visible.shape), np.float32)
    planes[:3], planes[3:6], planes[6] = seen.transpose(2, 0, 1), taught.transpose(2, 0, 1), 1
    planes[:3] *= (tint / levels[0]).astype(np.float32)[:, None, None]
    planes[3:6] /= np.float32(levels[1])
    planes[:3] -= planes[3:6]
    planes[:3] *= 2
    planes[3:6] -= 1
    planes *= mask
    return planes


def cell_shares(mask: Array) -> Array:
    size = mask.shape[1] // CELL, mask.shape[0] // CELL
    return cv2.resize(mask.astype(np.float32), size, interpolation=cv2.INTER_AREA)


def _span(start: int, extent: int, short: int, full: int) -> slice:
    """One of two lengths, so that few shapes of net are kept."""
    first = min(start // CELL * CELL, full - short)
    return slice(first, first + short) if start + extent <= first + short else slice(0, full)
