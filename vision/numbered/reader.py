"""Names an index by the numeral or letter that two nets read in it, or else by a remembered look."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.calibration import closeness, likelihoods, log_odds
from vision.indices.corners import NOTHING, UNNAMED, UNREADABLE, Corner
from vision.indices.crops import Floats
from vision.indices.describer import DIMENSIONS, TEXTS, describe, normalised
from vision.indices.joining import Card
from vision.indices.reader import IndexReader
from vision.numbered.numerals import FACES, agreed, numerals
from vision.scenes.observations import CardReading, Doubt, Frame, SeenCard

Remembered = Sequence[tuple[str, Sequence[float]]]
"""Labels, each with the `look` of a doubt that a table gave that name."""

_PLACES = [TEXTS.index(face) for face in FACES]
_MISTRUST = 0.4
"""The chance that a mark of no heat at all is nothing, whatever the describer says."""


class NumberedReader:
    """Any other clear index is a foreign doubt. Its look can be remembered, and is then read as a card.

    An `incremental` reader, for a fixed camera, does not name again an index that has not changed.
    """

    def __init__(self, remembered: Remembered = (), incremental: bool = False) -> None:
        namer = NumeralNamer([(label, look) for label, look in remembered if len(look) == DIMENSIONS])
        self._faces = namer.faces
        self._indices = IndexReader(namer, incremental)

    def read(self, frame: Frame) -> CardReading:
        found = self._indices.read(Pyramid(frame))
        cards = (SeenCard(self._faces[c.face], c.confidence, c.box(frame), angle=c.angle) for c in found.read)
        doubts = *(self._doubt(card, frame) for card in found.unread), *map(Doubt, found.leftovers)
        return CardReading(tuple(cards), doubts)

    def _doubt(self, card: Card, frame: Frame) -> Doubt:
        embedding = max(card.corners, key=lambda corner: corner.labels[:UNREADABLE].sum()).embedding
        look = () if embedding is None else tuple(embedding.tolist())
        return Doubt(
            card.box(frame), card.guesses(self._faces), look, card.angle, card.is_foreign(self._faces)
        )


class NumeralNamer:
    """Its labels are the faces, then any other index, then the two that every namer ends with."""

    def __init__(self, remembered: Remembered) -> None:
        self.faces = tuple(dict.fromkeys((*FACES, *(label for label, _ in remembered))))
        self._looks = normalised(np.reshape([look for _, look in remembered], (-1, DIMENSIONS)))
        self._kinds = np.array([self.faces.index(label) for label, _ in remembered], int)

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        found = describe(pyramid, poses, careful)
        shares = found.labels[:, _PLACES]
        first = np.c_[shares, np.maximum(found.whole - shares.sum(1), 0)]
        named = agreed(first, numerals(pyramid, found.outputs.poses))
        odds = log_odds(closeness(1 - found.embeddings @ self._looks.T)[..., None], "remembered")
        labels = likelihoods(odds, self._kinds, len(self.faces)) * named[:, -1:]
        labels[:, : len(FACES)] += named[:, :-1]
        labels = np.hstack([labels, found.labels[:, UNREADABLE:]])
        # The describer alone is too sure of a faint mark.
        mistrust = _MISTRUST * (1 - heat[:, None]) ** 2
        labels = (1 - mistrust) * labels + mistrust * np.eye(labels.shape[1])[NOTHING]
        # A mark that has no name here is the likelier to be no index at all.
        unnamed = labels[:, -3:-1].sum(1)
        labels[:, -3:] *= np.array([UNNAMED, UNNAMED, 1])
        labels[:, -3:] *= ((unnamed + labels[:, -1]) / (labels[:, -3:].sum(1) + 1e-9))[:, None]
        corners = found.outputs.corners(heat, labels, labels[:, : len(self.faces)].max(1))
        return [replace(c, embedding=row) for c, row in zip(corners, found.embeddings, strict=True)]
