"""A deck's pictures, prepared for searching."""

import cv2
import numpy as np

from vision.net import Array
from vision.scenes.observations import Frame
from vision.taught.deck import Deck
from vision.taught.features import COARSE, FACE_MASK, FINE, MEDIUM, Size, contrast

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
        self.inkiness = {size: self._inkiness(size) for size in (COARSE, MEDIUM)}
        """Per place, how much print the deck's cards have there."""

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
        """Every reference's contrast at these flat indices: a row for each place and channel."""
        maps = self._contrasts[size].reshape(len(self._labels), -1, 3)
        values = maps[:, np.stack([places, -1 - places])].reshape(len(self), -1)
        return np.asarray(values.T - np.float32(128))

    def _stacked(self, size: Size) -> Array:
        maps = [
            np.rint(contrast(picture, FACE_MASK, size) * 127 + 128).astype(np.uint8)
            for picture in self._pictures
        ]
        return np.array(maps, np.uint8).reshape(-1, size[1], size[0], 3)

    def _inkiness(self, size: Size) -> Array:
        energy = np.zeros(size[::-1], np.float32)
        for one in self._contrasts[size]:
            energy += ((one.astype(np.float32) / 127 - 1) ** 2).sum(2) / len(self._labels)
        return np.asarray(np.sqrt((energy + energy[::-1, ::-1]) / 2))
