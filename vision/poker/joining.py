"""Decides which corner indices belong to one card.

Every index predicts where the centre of its card is. Two indices are joined when the evidence that
they share a card (the same face, the same suit, the same centre, parallel glyphs) outweighs the
evidence that they do not. Evidence is counted as log likelihood ratios, which simply add.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.poker.classifier import FACES, JOKER, UNREADABLE, Corner
from vision.poker.crops import Floats, sizes, to_frame

_MISREAD = 0.002
"""The share of even the most confident readings that is taken to be wrong."""
_PERFECT_FIT = 4.5
"""The evidence of two indices that lie exactly as those of one card would."""
_MARGIN = np.array([0.7, 0.95])
"""From the middle of an index to the two nearest edges of its card, in glyph heights."""
_SIGNS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _face_shares(corner: Corner) -> Floats:
    """What one corner says about the face. An unreadable one says that all are as likely."""
    unread = corner.labels[UNREADABLE:].sum() + _MISREAD
    shares: Floats = (corner.labels[:UNREADABLE] + unread / len(FACES)) / (1 + _MISREAD)
    return shares


def _suit_shares(corner: Corner) -> Floats:
    trust = corner.real * (1 - 5 * _MISREAD)
    return trust * corner.suits + (1 - trust) / 4


def _combined(shares: list[Floats]) -> Floats:
    """The corners of a card are printed alike and so misread alike: two count for less than twice one."""
    product = np.prod(shares, axis=0) ** (len(shares) ** -0.3)
    combined: Floats = product / product.sum()
    return combined


@dataclass(frozen=True)
class Card:
    """The corners that show of one card, the most legible first."""

    corners: tuple[Corner, ...]

    @cached_property
    def faces(self) -> Floats:
        return _combined([_face_shares(corner) for corner in self._telling])

    @cached_property
    def suits(self) -> Floats:
        return _combined([_suit_shares(corner) for corner in self._telling])

    @property
    def is_joker(self) -> bool:
        return int(self.faces.argmax()) == JOKER

    @cached_property
    def outline(self) -> Floats:
        """Its four corners in the frame, including those that are covered."""
        first = self.corners[0]
        side = -1 if first.right > 0.5 else 1
        centre = first.reach * (side, 1)
        for other in self.corners[1:]:
            x, y = other.pose[:2] - first.pose[:2]
            dx, dy = first.pose[2:] / first.size**2
            halfway = np.array([x * dy - y * dx, x * dx + y * dy]) / 2
            centre = np.where(np.abs(halfway) > 0.5 * first.reach, halfway, centre)
        right, down = (centre + _SIGNS * (np.abs(centre) + _MARGIN)).T
        return to_frame(first.pose, right, down)

    @property
    def _telling(self) -> list[Corner]:
        return [corner for corner in self.corners if corner.legible >= 0.5 * self.corners[0].legible]


def distinct(corners: list[Corner]) -> list[Corner]:
    """Of several readings of one place, keeps the best."""
    ranked = sorted(corners, key=lambda corner: -(corner.real + corner.legible + 0.2 * corner.heat))
    poses = np.reshape([corner.pose for corner in ranked], (-1, 4))
    places, size = poses[:, 0] + 1j * poses[:, 1], sizes(poses)
    same = np.abs(places[:, None] - places) < 0.6 * np.maximum(size[:, None], size)
    kept: list[int] = []
    for i in range(len(ranked)):
        if not same[i, kept].any():
            kept.append(i)
    return [ranked[i] for i in kept]


def _fit(corners: list[Corner]) -> Floats:
    """For every pair, the evidence of where they lie."""
    poses = np.array([corner.pose for corner in corners])
    reach = np.array([corner.reach for corner in corners])
    right = np.clip([corner.right for corner in corners], 0.002, 0.998)
    places, downs = poses[:, 0] + 1j * poses[:, 1], poses[:, 2] + 1j * poses[:, 3]
    ratio = downs[:, None] / downs
    opposed = ratio.real < 0
    turn = np.angle(np.where(opposed, -ratio, ratio))
    mismatch = (turn / 0.13) ** 2 + (np.log(np.abs(ratio)) / 0.2) ** 2

    sides = [(1, np.log(1 - right)), (-1, np.log(right))]
    best = np.full(ratio.shape, -np.inf)
    for side, prior in sides:
        arm = downs * (reach[:, 1] - 1j * side * reach[:, 0])
        for other_side, other_prior in sides:
            other_arm = downs * (reach[:, 1] - 1j * other_side * reach[:, 0])
            # Seen as a multiple of what was predicted, the line between the two has an error of
            # length and one of angle. The length is the less certain.
            predicted = arm[:, None] - other_arm
            error = np.log((places - places[:, None] + 1e-6) / (predicted + 1e-6))
            misfit = mismatch + (error.real / 0.11) ** 2 + (error.imag / 0.08) ** 2
            evidence = _PERFECT_FIT + prior[:, None] + other_prior - 6 * np.log1p(misfit / 9)
            # Indices that point the same way are the left and the right one of an edge.
            best = np.maximum(best, np.where(opposed | (side != other_side), evidence, -np.inf))
    return best


def joined(corners: list[Corner]) -> list[Card]:
    if not corners:
        return []
    faces, suits = (np.array([shares(c) for c in corners]) for shares in (_face_shares, _suit_shares))
    evidence = _fit(corners) + np.log(len(FACES) * faces @ faces.T) + np.log(4 * suits @ suits.T)
    groups = {i: [i] for i in range(len(corners))}
    first, second = np.nonzero(np.triu(evidence > 0, 1))
    for pair in np.argsort(-evidence[first, second]):
        one, other = groups[first[pair]], groups[second[pair]]
        if one is not other and _can_merge(evidence[np.ix_(one, other)]):
            one.extend(other)
            groups.update(dict.fromkeys(other, one))
    return [
        Card(tuple(sorted((corners[i] for i in group), key=lambda corner: -corner.legible)))
        for leader, group in groups.items()
        if group[0] == leader
    ]


def _can_merge(evidence: Floats) -> bool:
    """A card has four corners at most, and no two of them may be at odds."""
    return sum(evidence.shape) <= 4 and bool(evidence.mean() > 0) and bool(evidence.min() > -6)
