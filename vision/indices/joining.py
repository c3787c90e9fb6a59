"""Decides which corner indices belong to one card.

Every index predicts where the centre of its card is. Two indices are joined when the evidence that
they share a card (the same face, the same suit, the same centre, parallel glyphs) outweighs the
evidence that they do not. Evidence is counted as log likelihood ratios, which simply add.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.indices.corners import UNREADABLE, Corner
from vision.indices.crops import Complexes, Floats
from vision.scenes.observations import Box, Frame

Flags = NDArray[np.bool_]

_MISREAD = 0.002
"""The share of even the most confident readings that is taken to be wrong."""
_IF_FALSE = 0.3
"""The chance that a corner is no index counts this much against its face, and in full against its card."""
_SAME_FACE = 0.2
"""How often two cards that lie together have one face. Games are played in pairs and threes."""
_TWINS = 0.05
"""How likely a second copy of a card is, against any other card of that face."""
_PERFECT_FIT = 4.5
"""The evidence of two indices that lie exactly as those of one card would."""
_PARTED = 8.0
"""The evidence against the two indices of one edge, if a third is between: its card would cover one."""
_SURELY_RIGHT, _IF_NONE_RIGHT = 0.7, 0.1
"""Where no index is this surely a top right one, the deck likely has none, and each one's chance shrinks."""
_FOREIGN = 0.35
_AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1))


@dataclass(frozen=True, eq=False)
class Card:
    """The indices that were joined as one card's, and what they say together."""

    corners: list[Corner]
    """Those that show, the most legible first."""
    faces: Floats
    suits: Floats
    """The probability of each, by all of its corners."""
    face: int
    confidence: float
    outline: Floats
    """Its four corners in the frame, including those that are covered."""

    @property
    def length(self) -> float:
        return math.dist(*self.outline[1:3])

    @property
    def angle(self) -> float:
        """Which way the end with its best index points, in degrees clockwise from the picture's top."""
        _, _, dx, dy = self.corners[0].pose
        return math.degrees(math.atan2(-dx, dy)) % 360

    @property
    def shows_both_ends(self) -> bool:
        downs = [corner.pose[2:] for corner in self.corners if corner.legible > 0.5]
        return any(down @ downs[0] < 0 for down in downs)

    def box(self, frame: Frame) -> Box:
        """Cut to the frame, and never empty."""
        height, width = frame.shape[:2]
        xs, ys = self.outline.astype(int).T.tolist()
        left, top = min(max(min(xs), 0), width - 1), min(max(min(ys), 0), height - 1)
        return left, top, max(min(max(xs), width) - left, 1), max(min(max(ys), height) - top, 1)

    def guesses(self, names: Sequence[str]) -> tuple[str, ...]:
        """Of the faces that have a name, the likeliest first."""
        return tuple(names[i] for i in np.argsort(-self.faces[: len(names)])[:3] if self.faces[i] > 0.1)

    def is_foreign(self, names: Sequence[str]) -> bool:
        """Whether it clearly shows an index that has none of the names."""
        return self.face == len(names) and any(corner.labels[self.face] > _FOREIGN for corner in self.corners)


def joined(corners: list[Corner]) -> list[Card]:
    if not corners:
        return []
    corners = sorted(corners, key=lambda corner: -corner.legible)
    labels = np.array([corner.labels for corner in corners])
    # An unreadable corner says that all faces are as likely, and a false one says so of the suits too.
    unread = labels[:, UNREADABLE:] @ (1, _IF_FALSE) + _MISREAD
    faces = labels[:, :UNREADABLE] + unread[:, None] / (labels.shape[1] + UNREADABLE)
    faces /= faces.sum(1, keepdims=True)
    trust = (1 - labels[:, -1:]) * (1 - 5 * _MISREAD)
    suits = trust * np.array([corner.suits for corner in corners]) + (1 - trust) / 4
    clarity = labels[:, :UNREADABLE].max(1)
    cards = []
    for group in _groups(_fit(corners), _likeness(faces, suits)):
        members = [corners[i] for i in group]
        telling = [i for i in group if clarity[i] >= 0.5 * clarity[group].max()]
        shares = _combined(faces[telling])
        face = int(shares.argmax())
        cards.append(
            Card(members, shares, _combined(suits[telling]), face, float(shares[face]), _outline(members))
        )
    return cards


def _likeness(faces: Floats, suits: Floats) -> Floats:
    """For every pair, the evidence of what they show."""
    same_face, same_suit = faces @ faces.T, suits @ suits.T
    if_two_cards = _SAME_FACE * same_face * (1 - (1 - _TWINS) * same_suit) / 3
    if_two_cards += (1 - _SAME_FACE) * (1 - same_face) / max(faces.shape[1] - 1, 1) / 4
    evidence: Floats = np.log(same_face * same_suit / if_two_cards)
    return evidence


def _fit(corners: list[Corner]) -> Floats:
    """For every pair, the evidence of where they lie. Points and vectors are complex numbers here."""
    poses = np.array([corner.pose for corner in corners])
    reach = np.array([corner.reach for corner in corners])
    right = np.clip([corner.right for corner in corners], 0.001, 0.999)
    right *= 1 if right.max() > _SURELY_RIGHT else _IF_NONE_RIGHT
    places, downs = poses[:, 0] + 1j * poses[:, 1], poses[:, 2] + 1j * poses[:, 3]
    ratio = downs[:, None] / downs
    opposed = ratio.real < 0
    turn = np.angle(np.where(opposed, -ratio, ratio))
    mismatch = (turn / 0.15) ** 2 + (np.log(np.abs(ratio)) / 0.2) ** 2

    between = places - places[:, None] + 1e-6
    # Only indices about a card's size apart can fit, and most pairs are much farther.
    first, second = np.nonzero(np.abs(between / downs) < 3.2 * np.hypot(*reach.T))
    sides = np.array([[1], [-1]])
    arms = downs * (reach[:, 1] - 1j * sides * reach[:, 0])
    priors = np.log([1 - right, right])
    # As a multiple of what was predicted, the line between the two has an error of length and one of
    # angle. The length is the less certain. The first two axes say whether each is a left or a right index.
    error = between[first, second] / (arms[:, None, first] - arms[None, :, second] + 1e-6)
    misfit = mismatch[first, second] + (np.log(np.abs(error)) / 0.13) ** 2 + (np.angle(error) / 0.09) ** 2
    evidence = _PERFECT_FIT + priors[:, None, first] + priors[None, :, second] - 6 * np.log1p(misfit / 9)
    # Indices that point the same way are the left and the right one of an edge.
    possible = opposed[first, second] | (sides != sides.T)[..., None]
    best = np.full(ratio.shape, -np.inf)
    best[first, second] = np.where(possible, evidence, -np.inf).max((0, 1))
    best = np.maximum(best, best.T)
    best -= _PARTED * _parted(
        places,
        downs,
        np.array([c.legible > 0.5 or min(c.real - 0.3, c.heat) > 0.6 for c in corners]),
        ~opposed & (best > -3),
    )
    return best


def _parted(places: Complexes, downs: Complexes, real: Flags, wanted: Flags) -> Flags:
    """For the wanted pairs, whether a real index that points the same way stands between them."""
    parted = np.zeros_like(wanted)
    first, second = np.nonzero(wanted)
    along = (places - places[first, None]) / (places[second] - places[first] + 1e-6)[:, None]
    between = real & (np.abs(along.real - 0.5) < 0.38) & (np.abs(along.imag) < 0.15)
    parted[first, second] = (between & (np.abs(np.angle(downs / downs[first, None])) < 0.5)).any(1)
    return parted


def _groups(fit: Floats, likeness: Floats) -> list[list[int]]:
    """Joins the likeliest pairs first. A card has four corners at most, and no two may be at odds.

    Likeness can carry a pair that fits badly, but no more: twins side by side are all alike.
    """
    evidence = fit + likeness
    groups = {i: [i] for i in range(len(evidence))}
    pairs = np.argwhere(np.triu(evidence > 0, 1))
    for i, j in pairs[np.argsort(-evidence[pairs[:, 0], pairs[:, 1]])].tolist():
        one, other = groups[i], groups[j]
        if one is other or len(one) + len(other) > 4:
            continue
        across = [evidence[a, b] for a in one for b in other]
        fitting = len(across) == 1 or max(fit[a, b] for a in one for b in other) > -1.5
        if fitting and sum(across) > 0 and min(across) > -6:
            one.extend(other)
            groups.update(dict.fromkeys(other, one))
    return [sorted(group) for leader, group in groups.items() if group[0] == leader]


def _combined(shares: Floats) -> Floats:
    """The corners of a card are printed alike and so misread alike: two count for less than twice one."""
    product = shares.prod(0) ** (len(shares) ** -0.3)
    combined: Floats = product / product.sum()
    return combined


def _outline(corners: list[Corner]) -> Floats:
    """The first corner predicts the centre, and each other corner measures it where it can."""
    first = corners[0]
    x, y = first.pose[:2].tolist()
    across, down = first.reach.tolist()
    others = [corner for corner in corners[1:] if corner.real > 0.5 and corner.legible >= 0.3 * first.legible]
    downs = np.array([corner.pose[2:] for corner in (first, *others)])
    dx, dy = (np.sign(downs @ downs[0]) @ downs / len(downs)).tolist()
    centre_x, centre_y = -across if first.right > 0.5 else across, down
    for other in others:
        halfway = (complex(*other.pose[:2]) - complex(x, y)) * 0.5j / complex(dx, dy)
        centre_x = halfway.real if abs(halfway.real) > 0.5 * across else centre_x
        centre_y = halfway.imag if halfway.imag > 0.5 * down else centre_y
    half_width, half_length = (first.margin + np.array([abs(centre_x), centre_y])).tolist()
    own = [(centre_x + half_width * a, centre_y + half_length * b) for a, b in _AROUND]
    return np.array([(x + right * dy + below * dx, y - right * dx + below * dy) for right, below in own])
