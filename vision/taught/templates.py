"""Names an index by the taught index that it matches."""

from functools import cached_property

import numpy as np

from vision.indices.calibration import closeness, likelihoods, log_odds
from vision.indices.corners import NOTHING, UNNAMED, UNREADABLE, Corner
from vision.indices.crops import CLOSE, Floats, Pyramid, moved
from vision.indices.describer import describe
from vision.net import Array
from vision.scenes.observations import Frame
from vision.taught.alignment import Patches, aligned, compared
from vision.taught.deck import BACK, Deck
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


class Templates:
    """The indices of a taught deck. Its labels are the deck's, then an untaught index, then the usual two."""

    def __init__(self, deck: Deck, fit: Fit) -> None:
        places = [place for place, card in enumerate(deck.cards) if card.label != BACK]
        of_each = [fit[key(deck.cards[place])] for place in places]
        self.faces = tuple(label for label in deck.labels if label != BACK)
        self.all = np.concatenate([np.empty(0, TEMPLATE), *of_each])
        self.places = np.repeat(np.array(places, int), [len(templates) for templates in of_each])
        """For each template, the place of its picture in the deck."""
        self.kinds = np.array([self.faces.index(deck.cards[place].label) for place in self.places], int)

    @cached_property
    def patches(self) -> Patches:
        return Patches(self.all["crop"])

    def tell_cards_apart(self) -> bool:
        """Whether this is a deck to read by its corners: they match each other, and seldom another label's."""
        firsts = np.unique(self.kinds, return_index=True)[1]
        if len(firsts) < _FEWEST_KINDS:
            return False
        candidates, features, _ = self.features(self.all["embedding"][firsts], self.all["crop"][firsts], 8)
        odds = log_odds(features, "taught")
        rivals = np.where(self.kinds[candidates] != self.kinds[firsts, None], odds, -9).max(1)
        repeats = (self.places[candidates] == self.places[firsts, None]) & (candidates != firsts[:, None])
        own = np.where(repeats, odds, -9).max(1)[repeats.any(1)]
        is_clean = len(own) < len(firsts) / 2 or np.median(own) > _CLEAR_MATCH
        distinct = np.count_nonzero(rivals < _CLEAR_MATCH)
        return bool(is_clean and distinct >= max(_FEWEST_KINDS, _LEAST_SHARE * len(self.faces)))

    def features(self, embeddings: Floats, crops: Frame, count: int) -> tuple[Array, Floats, Floats]:
        """For each index, the templates with the nearest embeddings, and each such pair's features and warp."""
        distances = 1 - embeddings @ self.all["embedding"].T
        candidates = np.argsort(distances)[:, :count]
        nearness = closeness(np.take_along_axis(distances, candidates, 1))
        features, warps = compared(Patches(crops), self.patches, candidates)
        return candidates, np.dstack([nearness, features]), warps

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        found = describe(pyramid, poses, careful)
        whole = found.labels[:, :UNREADABLE].sum(1)
        chances = np.tile(np.eye(len(self.faces) + 1)[-1], (len(poses), 1))
        outputs = found.outputs
        nearest = (found.embeddings @ self.all["embedding"].T).max(1)
        if len(rows := np.flatnonzero((whole > _LEAST_WHOLE) & (nearest > _LEAST_COSINE))):
            # A mark on a badge has no certain size, so a careful reading crops it at three.
            zooms, count = (_ZOOMS, _CAREFUL_CANDIDATES) if careful else (_ZOOMS[:1], _CANDIDATES)
            views = moved(outputs.poses[rows].repeat(len(zooms), 0), np.tile(zooms, (len(rows), 1)))
            embeddings = found.embeddings[rows].repeat(len(zooms), 0)
            candidates, features, warps = self.features(embeddings, pyramid.crops(views, CLOSE), count)
            odds = log_odds(features, "taught").reshape(len(rows), -1)
            chances[rows] = likelihoods(odds, self.kinds[candidates].reshape(odds.shape), len(self.faces))
            # The taught card was measured, which beats the net's guesses at how this one lies.
            near = np.flatnonzero(odds.max(1) > _NEARLY)
            rows, pairs = (
                rows[near],
                np.divmod(near * odds.shape[1] + odds[near].argmax(1), candidates.shape[1]),
            )
            outputs.poses[rows], widening = aligned(views[pairs[0]], warps[pairs])
            outputs.reach[rows] = self.all["reach"][candidates[pairs]]
            outputs.reach[rows, 0] *= widening
            outputs.right[rows] = self.all["right"][candidates[pairs]]
        # Most real indices match, so a match vouches for an index and a failure counts against it.
        matched = 1 - chances[:, -1:]
        doubtful = np.c_[(1 - _SPOILT) * whole, _SPOILT * whole + found.labels[:, UNREADABLE]] * UNNAMED
        rest = np.c_[doubtful, found.labels[:, NOTHING]]
        labels = np.c_[chances[:, :-1], (1 - matched) * rest / rest.sum(1, keepdims=True)]
        return outputs.corners(heat, labels, len(self.faces))
