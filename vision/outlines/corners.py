"""Finds the corners, edges and areas of cards, whatever is printed on them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import MODELS, Array, shared_net, sigmoid
from vision.outlines.geometry import rescaled, unit, window
from vision.scenes.observations import Box, Frame

STRIDE = 4
HEAT, OFFSET, DIRECTIONS, LENGTHS, LONG_AHEAD = 0, slice(1, 3), slice(3, 7), slice(7, 9), 9
FACE, BACK, EDGE, SIZE = 10, 11, 12, 13
"""The net's planes. Lengths and the size of the card at a place are logarithms of multiples of `UNIT`."""
UNIT = 128

FAINTEST = 0.12
MOST_CORNERS = 240


@dataclass(frozen=True)
class Corners:
    """Row by row. Of the two edges, the first leads clockwise round the card and the second the other way."""

    points: Array
    directions: Array
    lengths: Array
    long_ahead: Array
    """Log odds that the first edge is a long side."""
    strengths: Array


@dataclass(frozen=True)
class CardMaps:
    """Corners in the frame's pixels, and maps of chances whose cells are `1 / scale` pixels wide."""

    corners: Corners
    face: Array
    back: Array
    card: Array
    """Face or back."""
    edge: Array
    size: Array
    """The net's rough guess at the length of the card at each place."""
    scale: float

    def at(self, plane: Array, points: Array) -> Array:
        """A map's values at points of the frame, given as rows, columns, x and y."""
        where = rescaled(points, self.scale).astype(np.float32)
        return cv2.remap(plane, where[..., 0], where[..., 1], cv2.INTER_LINEAR)


def box_maps(pyramid: Pyramid, scale: float, box: Box) -> CardMaps:
    """Looks at a box of the frame as resized by `scale`. It starts at a multiple of 4, and its sides are of 32."""
    rows, columns = (int(np.ceil(side * scale / STRIDE)) for side in (pyramid.height, pyramid.width))
    planes = np.zeros((SIZE + 1, rows, columns), np.float32)
    planes[[HEAT, FACE, BACK, EDGE]] = -30
    found = _planes(window(pyramid, scale, box))
    part = planes[:, box[1] // STRIDE :, box[0] // STRIDE :][:, : found.shape[1], : found.shape[2]]
    part[:] = found[:, : part.shape[1], : part.shape[2]]
    return _decoded(planes, scale)


def picture_maps(picture: Frame) -> CardMaps:
    """One look at a picture whose sides are multiples of 32."""
    return _decoded(_planes(picture), 1)


def striped(height: int, width: int) -> Frame:
    """Magenta and green bands, like no table. They tell the net that a picture's edge may be a card's."""
    canvas = np.full((height, width, 3), (200, 40, 200), np.uint8)
    canvas[np.arange(height) % 8 < 4] = (40, 200, 40)
    return canvas


def _planes(picture: Frame) -> Array:
    blob = cv2.dnn.blobFromImage(picture, 1 / 128, mean=(128, 128, 128))
    return np.asarray(shared_net(MODELS / "taught" / "corners.onnx").run(blob)[0])


def _decoded(planes: Array, scale: float) -> CardMaps:
    heat = sigmoid(planes[HEAT])
    y, x = np.nonzero((heat > FAINTEST) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    order = np.argsort(-heat[y, x])[:MOST_CORNERS]
    y, x = y[order], x[order]
    # Each peak's neighbours have a say too, in proportion to their heat.
    rows = np.clip(y[:, None] + np.arange(9) // 3 - 1, 0, heat.shape[0] - 1)
    columns = np.clip(x[:, None] + np.arange(9) % 3 - 1, 0, heat.shape[1] - 1)
    values = planes[:, rows, columns].astype(np.float64)
    values[OFFSET] += np.stack([columns, rows])
    agree = (values[DIRECTIONS] * planes[DIRECTIONS, y, x][..., None]).sum(0) > 1.2
    weights = heat[rows, columns] ** 2 * agree + np.eye(9)[4] * 1e-6
    found = ((values * weights).sum(-1) / weights.sum(-1)).T
    corners = Corners(
        rescaled(found[:, OFFSET], STRIDE / scale),
        unit(found[:, DIRECTIONS].reshape(-1, 2, 2)),
        np.exp(found[:, LENGTHS]) * UNIT / scale,
        found[:, LONG_AHEAD],
        heat[y, x],
    )
    face, back, edge = sigmoid(planes[FACE:SIZE])
    return CardMaps(
        corners, face, back, face + back, edge, np.exp(planes[SIZE]) * UNIT / scale, scale / STRIDE
    )
