"""Fits the weights with which an index is matched to a taught or a remembered one, and ships them.

    python -m training.indices.calibrate WORK [--photos PHOTOS]

Each of some newly invented decks is taught and then read, by the shipped nets and the readers' own code.
Drawn scenes are harsher than real ones and richer in twins, so with PHOTOS the tuning half of each source
of an indexed deck joins in, and alone sets the bias for taught decks.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks import cards
from training.indices import scenes
from training.poker import materials as material_store
from training.poker.materials import Materials
from vision.imaging.pyramid import Pyramid
from vision.indices import calibration
from vision.indices.crops import CLOSE, cropped, moved
from vision.indices.describer import describe
from vision.indices.search import Search
from vision.indices.verdicts import READ
from vision.net import sigmoid
from vision.numbered.reader import NumeralNamer
from vision.taught import BACK, Deck
from vision.taught.fit import fitted
from vision.taught.templates import FEATURES, Templates

Pairs = tuple[np.ndarray, np.ndarray]
"""Features by index, candidate and feature; and for each such pair, whether both are of one kind."""

_SIGNS = np.array([1, -1, 1, 1, -1, -1])
"""Closeness can only count for a pair, and a gap in text or colour only against it."""
_SEED = 1000
"""No shard of training scenes has it."""
_LEGIBLE = 12
"""The least height of a glyph, in pixels. In smaller ones the signs of twins are one blur."""
_UNTAUGHT_NAMED = {"taught": 0.0025, "remembered": 0.1}
"""The share of indices that may get a name once their own kind is withheld. In play, each has several tries."""
_REAL_WEIGHT = 8
"""A real pair counts for this many drawn ones, on whose like the describer was trained."""


def _drawn_pairs(rng: Generator, materials: Materials) -> Pairs | None:
    design, drawn = scenes.draw_deck(rng, materials)
    shown = []
    for scene in (scene for scene in drawn if scene.size >= _LEGIBLE):
        indices = scene.indices[(scene.indices["visible"] > 0.9) & (scene.indices["suit_visible"] > 0.8)]
        indices = indices[(indices["text"] != "") | (not scene.poker)]
        if len(indices):
            pyramid, poses = Pyramid(scene.picture()), indices["pose"].astype(float)
            found = describe(pyramid, moved(poses, rng.normal(0, 0.06, poses.shape)))
            shown.append(
                (found.embeddings, found.texts, cropped(pyramid, found.outputs.poses, CLOSE), indices["kind"])
            )
    if not shown:
        return None
    deck = Deck()
    for kind in range(design.kinds):
        deck = deck.with_card(str(kind), cv2.GaussianBlur(design.card(kind).picture, (0, 0), 0.7))
    templates = Templates(deck, fitted(deck, {}))
    if len(templates.all) < 12:
        return None
    embeddings, texts, crops, kinds = map(np.concatenate, zip(*shown, strict=True))
    candidates, features, _ = templates.features(embeddings, texts, crops, 12)
    return features, templates.kinds[candidates] == kinds[:, None]


def _real_pairs(trial: cards.Trial) -> Iterator[Pairs]:
    """Photos list their cards with no places, so an index is taken for the listed card that it is most like."""
    templates, search = Templates(trial.deck, fitted(trial.deck, {})), Search(NumeralNamer(()))
    for photo in trial.scenes["tuning"]:
        pyramid = Pyramid(trial.load(photo))
        poses = [corner.pose for corner in search.run(pyramid).corners if corner.heat > 0.4]
        found = describe(pyramid, np.array(poses))
        crops = cropped(pyramid, found.outputs.poses, CLOSE)
        candidates, features, _ = templates.features(found.embeddings, found.texts, crops, 12)
        kinds = templates.kinds[candidates]
        listed = np.isin(np.array([*templates.faces, BACK])[kinds], photo.cards)
        best = (
            np.arange(len(kinds)),
            np.where(listed, features @ (_SIGNS * (1, 1, 1, 1, 4, 4)), -99).argmax(1),
        )
        is_index = listed[best] & (features[best][:, 2:4].min(1) > 1.5)
        yield features[is_index], (kinds == kinds[best][:, None])[is_index]


def _regression(features: np.ndarray, same: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method. A feature whose weight takes the wrong sign is left out."""
    signs = _SIGNS[: features.shape[2]]
    # An index need only match one template of its kind, and must match none of any other.
    own = features[np.arange(len(same)), np.where(same, features @ signs, -np.inf).argmax(1)][same.any(1)]
    x, y = np.vstack([own, features[~same]]), np.repeat([1, 0], [len(own), (~same).sum()])
    x = np.c_[x - x.mean(0), np.ones(len(x))]
    while True:
        weights = np.zeros(x.shape[1])
        for _ in range(40):
            chances = sigmoid(x @ weights)
            hessian = (x.T * chances * (1 - chances)) @ x + np.eye(len(weights))
            weights -= 0.5 * np.linalg.solve(hessian, x.T @ (chances - y) + weights)
        if (agreement := weights[:-1] * signs).min() >= 0:
            return weights[:-1]
        x[:, agreement.argmin()] = 0


def _bias(weights: np.ndarray, features: np.ndarray, same: np.ndarray, untaught_named: float) -> float:
    """That with which this share of indices would be read as another kind, were their own withheld."""
    odds, needed = features @ weights, np.log(READ / (1 - READ))
    bias = needed - np.quantile(np.where(same, -99, odds).max(1), 1 - untaught_named)
    named = np.where(same, odds + bias, -99).max(1) > needed
    print(f"{named.sum()} of {len(named)} indices are named, and {untaught_named:.2%} of withheld ones")
    return float(bias)


def _stacked(pairs: list[Pairs]) -> Pairs:
    features, same = map(np.concatenate, zip(*pairs, strict=True))
    return features, same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--decks", type=int, default=40)
    parser.add_argument("--photos", type=Path)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng, materials = np.random.default_rng(_SEED), material_store.load(options.work)
    drawn = list(filter(None, (_drawn_pairs(rng, materials) for _ in range(options.decks))))
    if not drawn:
        raise SystemExit("The nets find too few indices to calibrate. Train them for longer.")
    real = []
    if options.photos:
        trials = [
            cards.taught_trial(options.photos / name) for name in (cards.FANS, cards.UNO, "custom-schnapsen")
        ]
        real = [pairs for trial in trials for pairs in _real_pairs(trial)]
    fits = {}
    for use, names in (("taught", FEATURES), ("remembered", FEATURES[:1])):
        features, same = _stacked(drawn + _REAL_WEIGHT * real)
        weights = _regression(features[..., : len(names)], same)
        features, same = _stacked(real if real and use == "taught" else drawn)
        bias = _bias(weights, features[..., : len(names)], same, _UNTAUGHT_NAMED[use])
        fits[use] = dict(zip((*names, "bias"), np.r_[weights, bias].round(3).tolist(), strict=True))
    calibration.FILE.write_text(json.dumps(fits, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
