"""Prints the weights for `vision.taught.verdict`: python -m training.taught.fit_verdict MATERIAL.

Cards of invented decks are judged twice: with the whole deck taught, and with themselves withheld.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import filled, log_uniform, pick
from training.taught import layouts, paint, scenes
from training.taught.decks import LENGTH, InventedDeck
from training.taught.material import Material
from vision.taught import Deck
from vision.taught.features import FINE
from vision.taught.geometry import Pyramid
from vision.taught.matching import matches
from vision.taught.references import References
from vision.taught.stacking import visible_mask
from vision.taught.verdict import Verdict, judge

FIRST_DECK, SCENES_PER_DECK = 100_000, 5


def shot(rng: np.random.Generator, picture: np.ndarray, blur: float) -> Pyramid:
    """Cameras differ in how vivid their colours are, as well as in what `photographed` does."""
    vivid = log_uniform(rng, 0.7, 1.3)
    mixing = vivid * np.eye(3) + (1 - vivid) / 3 + rng.normal(0, 0.02, (3, 3))
    data = jpeg(rng, photographed(rng, cv2.transform(picture, mixing), blur))
    return Pyramid(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))


def taught_picture(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """The card as a deck would hold it: a little bent, cut not quite true, and mostly well lit."""
    length, aspect = int(log_uniform(rng, 150, 260)), card.shape[1] / LENGTH
    side = (length + 24) // 16 * 16
    quads = scenes.placed([layouts.upright(aspect)], viewpoint(rng, side, side, 0), length, 0, (0, 0))
    clean = scenes.deal(rng, filled(side, side, paint.colour(rng, (0, 255))), [card], quads).picture
    cut, size, share = quads[0] + rng.normal(0, 0.6, (4, 2)), (round(length * aspect), length), rng.random()
    picture = cv2.addWeighted(
        shot(rng, clean, 1.2).cut(cut, size), share, Pyramid(clean).cut(cut, size), 1 - share, 0
    )
    shifts = cv2.resize(np.float32(rng.normal(0, pick(rng, [0.2, 0.6, 1.2]), (4, 3, 2))), size)
    grid = np.float32(np.dstack(np.meshgrid(*map(np.arange, size))))
    return cv2.remap(picture, grid + shifts, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def views(rng: np.random.Generator, deck: InventedDeck, faces: dict) -> Iterator[tuple]:
    """Each card's label, picture, mask and seen corners, with outlines as inexact as the net's."""
    for _ in range(SCENES_PER_DECK):
        length = log_uniform(rng, 140, 240)
        side = int(length * 2.2) // 64 * 64
        layout = layouts.any_layout(rng, deck.width / LENGTH, (deck.inset[0] + deck.glyph + 4) / LENGTH)[:6]
        layout = list(layout - np.mean(layout, axis=(0, 1)))
        quads = scenes.placed(layout, viewpoint(rng, side, side, 30), length, rng.uniform(0, 7), (0, 0))
        dealt = [pick(rng, list(faces)) for _ in quads]
        table = paint.wash(rng, side, side, paint.colour(rng, (0, 255)), 25)
        pyramid = shot(rng, scenes.deal(rng, table, [faces[key] for key in dealt], quads).picture, 1.2)
        quads = quads + rng.normal(0, length * 0.007, quads.shape)
        for index, label in enumerate(dealt):
            visible = visible_mask(quads[index], quads[index + 1 :], pyramid)
            seen = visible[[10, 10, -10, -10], [10, -10, -10, 10]].astype(float)
            if seen.any() and visible.mean() > 0.03:
                yield label, pyramid.cut(quads[index], FINE), visible, seen


def look_alike(one: np.ndarray, other: np.ndarray, visible: np.ndarray) -> bool:
    """Whether no camera could tell two cards apart, either way up, by the part that shows."""
    one, other = (cv2.resize(card[..., :3], FINE, interpolation=cv2.INTER_AREA) for card in (one, other))
    changes = (cv2.GaussianBlur(cv2.absdiff(one, way), (0, 0), 0.8) for way in (other, cv2.flip(other, -1)))
    return any(np.count_nonzero((change.max(2) > 40) & visible) < 15 for change in changes)


def examples(seed: int, material: Material) -> Iterator[tuple[bool, Verdict]]:
    """Verdicts, and whether each is right."""
    deck, rng = InventedDeck(seed, material), np.random.default_rng([seed, 3])
    faces = {f"{rank} {suit}": deck.face(rank, suit) for rank in rng.permutation(13)[:5] for suit in range(4)}
    taught = Deck()
    for label, face in faces.items():
        taught = taught.with_card(label, taught_picture(rng, face))
    references = References(taught)
    for label, picture, visible, seen in views(rng, deck, faces):
        found = matches(picture, visible, seen, references)
        for candidates in (found, [match for match in found if references.label(match.reference) != label]):
            verdict = judge(picture, visible, candidates, references) if candidates else None
            if verdict and verdict.plausible:
                given = references.label(verdict.match.reference)
                if given == label or not look_alike(faces[label], faces[given], visible):
                    yield given == label, verdict


def logistic_weights(evidence: np.ndarray, right: np.ndarray) -> np.ndarray:
    weights = np.zeros(evidence.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-evidence @ weights))
        curvature = (evidence.T * chances * (1 - chances)) @ evidence + 0.5 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, evidence.T @ (right - chances) - 0.5 * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("--decks", type=int, default=80)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    material = Material(options.material)
    rows = np.array(
        [
            (right, *verdict.evidence)
            for seed in range(FIRST_DECK, FIRST_DECK + options.decks)
            for right, verdict in examples(seed, material)
        ]
    )
    print(logistic_weights(rows[:, 1:], rows[:, 0]).round(2).tolist())


if __name__ == "__main__":
    main()
