"""Names an index by the taught index that it matches."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.calibration import closeness, likelihoods, log_odds
from vision.indices.corners import NOTHING, TYPICAL_MARGIN, UNNAMED, UNREADABLE, Corner
from vision.indices.crops import CLOSE, Floats, cropped, moved
from vision.indices.describer import describe
from vision.net import Array
from vision.scenes.observations import BACK, Frame
from vision.taught import alignment
from vision.taught.alignment import Patches, aligned, compared
from vision.taught.deck import Deck
from vision.taught.fit import TEMPLATE, Fit, key

_CANDIDATES, _CAREFUL_CANDIDATES = 2, 5
_ZOOMS = np.outer((0, 0.25, -0.25), (0, 0, 0, 1))
_SPOILT = 0.6
"""The chance that an index which matches nothing is a taught one, partly covered or glaring."""
_LEAST_WHOLE, _LEAST_COSINE = 0.1, 0.55
"""Below either, no alignment could bring a match, and none is tried."""
_NEARLY, _CLEAR_MATCH = -2, 4
"""In log odds."""
_FEWEST_KINDS, _LEAST_SHARE = 6, 0.75
"""Among a few kinds, corners may differ by chance: the next card could share an icon with one of them."""
_REPEATED = 0.8
"""The least cosine with which one corner of a card repeats another."""

FEATURES = ("embedding", "text", *alignment.FEATURES)
"""Of a pair of indices: how close their embeddings are, how far the texts read in them differ, and so on."""


class Templates:
    """The indices of a taught deck. Its labels are the deck's, then an untaught index, then the usual two.

    Other marks that the deck prints near a corner, such as points, art or a logo on the back, are decoys:
    what matches one is no index.
    """

    def __init__(self, deck: Deck, fit: Fit) -> None:
        of_each = [fit[key(card)] for card in deck.cards]
        self.faces = tuple(label for label in deck.labels if label != BACK)
        self.all = np.concatenate([np.empty(0, TEMPLATE), *of_each])
        self.places = np.repeat(np.arange(len(of_each)), [len(templates) for templates in of_each])
        """For each template, the place of its picture in the deck."""
        kinds = [(*self.faces, BACK).index(deck.cards[place].label) for place in self.places]
        self.kinds = np.where(self._out_of_place(), len(self.faces), np.array(kinds, int))
        """For each template, the place of its face, or one past the last for a decoy."""
        indices = np.flatnonzero(self.kinds < len(self.faces))
        self.clearest = indices[np.unique(self.places[indices], return_index=True)[1]]
        """One template for each picture that has an index."""

    def _out_of_place(self) -> Array:
        """Marks on a side where most cards have none, unlike the index that their card has on the other."""
        right, embeddings = self.all["right"] > 0.5, self.all["embedding"]
        lefts, rights, pictures = (len(set(self.places[side])) for side in (~right, right, ...))
        usual = 2 * np.where(right, rights, lefts) >= pictures
        beside = (self.places[:, None] == self.places) & usual
        return np.asarray(beside.any(1) & ~(beside & (embeddings @ embeddings.T > _REPEATED)).any(1))

    @cached_property
    def patches(self) -> Patches:
        return Patches(self.all["crop"])

    def told_apart(self) -> set[str]:
        """The faces whose index is like no other's. None at all, unless this is a deck to read by its corners."""
        firsts = self.clearest[np.unique(self.kinds[self.clearest], return_index=True)[1]]
        if len(firsts) < _FEWEST_KINDS:
            return set()
        taught = self.all[firsts]
        candidates, features, _ = self.features(taught["embedding"], taught["text"], taught["crop"], 8)
        odds = log_odds(features, "taught")
        rivals = np.where(self.kinds[candidates] != self.kinds[firsts, None], odds, -9).max(1)
        repeats = (self.places[candidates] == self.places[firsts, None]) & (candidates != firsts[:, None])
        own = np.where(repeats, odds, -9).max(1)[repeats.any(1)]
        is_clean = len(own) < len(firsts) / 2 or np.median(own) > _CLEAR_MATCH
        distinct = {self.faces[kind] for kind in self.kinds[firsts[rivals < _CLEAR_MATCH]]}
        return (
            distinct
            if is_clean and len(distinct) >= max(_FEWEST_KINDS, _LEAST_SHARE * len(self.faces))
            else set()
        )

    def features(
        self, embeddings: Floats, texts: Floats, crops: Frame, count: int
    ) -> tuple[Array, Floats, Floats]:
        """For each index, the templates with the nearest embeddings, and each such pair's `FEATURES` and warp.

        One is always of another kind than the nearest, which may be a twin of the right one.
        """
        distances = 1 - embeddings @ self.all["embedding"].T
        is_rival = self.kinds != self.kinds[distances.argmin(1), None]
        ranks = distances.copy()
        ranks[np.arange(len(ranks)), np.where(is_rival, distances, np.inf).argmin(1)] = distances.min(1)
        candidates = np.argsort(ranks)[:, :count]
        nearness = closeness(np.take_along_axis(distances, candidates, 1))
        misreading = 1 - np.sqrt(texts[:, None] * self.all["text"][candidates]).sum(2)
        features, warps = compared(Patches(crops), self.patches, candidates)
        return candidates, np.dstack([nearness, misreading, features]), warps

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        found = describe(pyramid, poses, careful)
        whole, outputs, decoy = found.whole, found.outputs, len(self.faces)
        chances = np.tile(np.eye(decoy + 2)[-1], (len(poses), 1))
        margins = np.tile(TYPICAL_MARGIN, (len(poses), 1))
        nearest = (found.embeddings @ self.all["embedding"].T).max(1)
        if len(rows := np.flatnonzero((whole > _LEAST_WHOLE) & (nearest > _LEAST_COSINE))):
            # A mark on a badge has no certain size, so a careful reading crops it at three.
            zooms, count = (_ZOOMS, _CAREFUL_CANDIDATES) if careful else (_ZOOMS[:1], _CANDIDATES)
            views = moved(outputs.poses[rows].repeat(len(zooms), 0), np.tile(zooms, (len(rows), 1)))
            embeddings, texts = (part[rows.repeat(len(zooms))] for part in (found.embeddings, found.texts))
            candidates, features, warps = self.features(
                embeddings, texts, cropped(pyramid, views, CLOSE), count
            )
            odds = log_odds(features, "taught").reshape(len(rows), -1)
            chances[rows] = likelihoods(odds, self.kinds[candidates].reshape(odds.shape), decoy + 1)
            # The taught card was measured, which beats the net's guesses at how this one lies.
            near = np.flatnonzero(odds.max(1) > _NEARLY)
            rows, pairs = (
                rows[near],
                np.divmod(near * odds.shape[1] + odds[near].argmax(1), candidates.shape[1]),
            )
            outputs.poses[rows], widening = aligned(views[pairs[0]], warps[pairs])
            outputs.reach[rows] = self.all["reach"][candidates[pairs]]
            outputs.reach[rows, 0] *= widening
            margins[rows] = self.all["margin"][candidates[pairs]]
            outputs.right[rows] = self.all["right"][candidates[pairs]]
        # Most real indices match, so a match vouches for an index and a failure counts against it.
        doubtful = np.c_[(1 - _SPOILT) * whole, _SPOILT * whole + found.labels[:, UNREADABLE]] * UNNAMED
        rest = np.c_[doubtful, found.labels[:, NOTHING]]
        labels = np.c_[chances[:, :decoy], chances[:, -1:] * rest / rest.sum(1, keepdims=True)]
        labels[:, NOTHING] += chances[:, decoy]
        corners = outputs.corners(heat, labels, chances[:, :-1].max(1))
        return [replace(corner, margin=margin) for corner, margin in zip(corners, margins, strict=True)]
