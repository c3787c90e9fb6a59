"""A deck's pictures, prepared for searching."""

import cv2
import numpy as np

from vision.outlines.geometry import Array
from vision.scenes.observations import Frame
from vision.taught.deck import Deck
from vision.taught.features import COARSE, FACE_MASK, FINE, MEDIUM, Size, contrast, tint

SQUARISH = 0.86
"""From this width over length, a card's long side cannot be told, so it is also kept turned sideways."""


class References:
    """Reference `2n` is picture `n`, and `2n + 1` is the same upside down."""

    def __init__(self, deck: Deck) -> None:
        self._labels: list[str] = []
        self._pictures: list[Frame] = []
        aspects, deck_labels = [], deck.labels
        for label in deck_labels:
            for picture in deck.pictures(label):
                aspects.append(picture.shape[1] / picture.shape[0])
                sideways = [cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)] if aspects[-1] > SQUARISH else []
                for view in (picture, *sideways):
                    self._labels.append(label)
                    self._pictures.append(cv2.resize(view, FINE, interpolation=cv2.INTER_AREA))
        self.kinds = np.repeat([deck_labels.index(label) for label in self._labels], 2)
        """Per reference, the place of its label in the deck."""
        self.aspect = float(np.median(aspects)) if aspects else None
        self._contrasts = {size: self._stacked(size) for size in (COARSE, MEDIUM)}
        self._columns = {size: self._by_place(size) for size in (COARSE, MEDIUM)}
        self.inkiness = {size: self._inkiness(size) for size in (COARSE, MEDIUM)}
        """Per place, how much print the deck's cards have there."""
        self._tints = np.array([tint(picture) for picture in self._pictures], np.float32)

    def __len__(self) -> int:
        return 2 * len(self._labels)

    def label(self, reference: int) -> str:
        return self._labels[reference // 2]

    def picture(self, reference: int) -> Frame:
        picture = self._pictures[reference // 2]
        return cv2.rotate(picture, cv2.ROTATE_180) if reference % 2 else picture

    def contrasts(self, references: Array, size: Size) -> Array:
        """Those references one below the other, scaled to bytes around 128."""
        maps = [self._contrasts[size][reference // 2] for reference in references]
        return np.concatenate(
            [cv2.flip(one, -1) if n % 2 else one for one, n in zip(maps, references, strict=True)]
        )

    def at(self, places: Array, size: Size) -> Array:
        """Every reference's contrast at these flat indices: places, channels, references."""
        columns = self._columns[size]
        values = np.empty((len(places), 3, len(self)), np.float32)
        values[..., 0::2], values[..., 1::2] = columns[places], columns[-1 - places]
        return values

    def tints(self, weights: Array) -> Array:
        """Every reference's mean tint, given a weight for each place of the coarsest size."""
        return np.asarray(np.stack([weights, weights[::-1]]) @ self._tints).reshape(-1, 3)

    def _stacked(self, size: Size) -> Array:
        maps = [
            np.rint(contrast(picture, FACE_MASK, size) * 127 + 128).astype(np.uint8)
            for picture in self._pictures
        ]
        return np.array(maps, np.uint8).reshape(-1, size[1], size[0], 3)

    def _by_place(self, size: Size) -> Array:
        signed = (self._contrasts[size] ^ 128).view(np.int8)
        return np.ascontiguousarray(signed.reshape(-1, size[0] * size[1], 3).transpose(1, 2, 0))

    def _inkiness(self, size: Size) -> Array:
        energy = np.zeros(size[::-1], np.float32)
        for one in self._contrasts[size]:
            energy += ((one.astype(np.float32) / 127 - 1) ** 2).sum(2) / len(self._labels)
        return np.asarray(np.sqrt((energy + energy[::-1, ::-1]) / 2))
