"""Pairs cards, as the reader cuts them out, with the taught pictures that they resemble.

python -m training.taught.pairs MATERIAL POKER_WORK OUT
"""

import argparse
import itertools
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from training.board.store import decoded
from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import filled, log_uniform, pick, resized
from training.poker import decks as poker_decks
from training.poker import materials as poker_materials
from training.taught import layouts, paint, scenes
from training.taught.decks import LENGTH, InventedDeck
from training.taught.material import Material, lettering
from vision.imaging.pyramid import Pyramid
from vision.outlines.geometry import cut_out, homography, is_convex, mapped, rectangle, warped
from vision.poker.classifier import RANKS
from vision.taught import Deck
from vision.taught.differences import CELL, Print
from vision.taught.features import FINE
from vision.taught.matching import matches
from vision.taught.occlusion import visible_mask
from vision.taught.references import SQUARISH, References
from vision.taught.verdict import LEAST_SCORE

SAME, DIFFERENT, UNCLEAR = range(3)
"""A cell's label."""
STEPS = 31
"""Planes are stored as bytes, in this many steps to a unit."""

_SCENES_PER_DECK, _RIVALS = 8, 2
_LOOK_ALIKES = ("3568", "6890", "5689", "2379", "OQCD0", "BPD8", "KXHA")
_WORDS = (
    "Draw",
    "Drop",
    "Skip",
    "Swap",
    "Stop",
    "Roll",
    "Pull",
    "Push",
    "Gain",
    "Give",
    "Back",
    "Kick",
    "Gold",
    "Hold",
)
_FEWEST_CHANGED = 12


@dataclass(frozen=True)
class View:
    label: str
    picture: np.ndarray
    visible: np.ndarray
    """Where the reader takes the card to show."""
    seen: np.ndarray
    true_quad: np.ndarray
    """The picture's corners on the face itself, at the finest size."""
    shows: np.ndarray
    """Where it really does."""


def invented(seed: int, rng: np.random.Generator, material: Material) -> tuple[dict, float]:
    """Faces by label, and the step of a fan that just shows an index."""
    deck = InventedDeck(seed, material)
    if rng.random() < 0.6:
        deck.ranks = [str(rank) for rank in rng.choice(list(pick(rng, _LOOK_ALIKES)), 4, replace=False)] * 4
    ranks, suits = (rng.integers(10) + np.arange(4)).tolist(), rng.permutation(4)[:3].tolist()
    faces = {f"{rank} {suit}": deck.face(rank, suit) for rank in ranks for suit in suits}
    return faces, (deck.inset[0] + deck.glyph) / LENGTH


def poker(rng: np.random.Generator, materials: poker_materials.Materials) -> tuple[dict, float]:
    deck = poker_decks.Deck(rng, materials, 26)
    ranks = rng.choice(pick(rng, (RANKS, list("35689"), list("6789"), list("JQKA"))), 4, replace=False)
    faces = {
        f"{rank} {suit}": np.dstack([deck.face(RANKS.index(rank), suit).picture, deck.mask])
        for rank in ranks
        for suit in rng.permutation(4)[:3].tolist()
    }
    return faces, deck.strip / deck.length


def reworded(rng: np.random.Generator, faces: dict, material: Material) -> dict:
    """Two of the faces, each in six versions that differ in a short word, a digit or a sign."""
    font, twins = pick(rng, material.fonts), {}
    for label in rng.choice(list(faces), 2, replace=False):
        height, width = faces[label].shape[:2]
        size, y = height * rng.uniform(0.045, 0.1), height * rng.uniform(0.1, 0.9)
        paper, ink = pick(rng, [((235, 240, 243), (30, 30, 30))] * 3 + [(paint.colour(rng), (250, 250, 250))])
        blank = faces[label][..., :3].copy()
        if rng.random() < 0.5:
            blank[height // 20 : height // 2, 8:-8] = paint.illustration(
                rng, material, height // 2 - height // 20, width - 16, (70, 30, 20)
            )
        blank[max(0, int(y - size)) : int(y + size), 6:-6] = paper
        words = rng.choice(_WORDS, 3, replace=False)
        for word, number in itertools.product(words, rng.choice(list("0123456789+?"), 2, replace=False)):
            face = blank.copy()
            paint.stamp(
                face, lettering(font, word), width / 2 - 0.6 * size, y, min(3 * size, 0.55 * width), size, ink
            )
            paint.fit(face, lettering(font, number), width / 2 + min(1.7 * size, 0.3 * width), y, size, ink)
            twins[f"{label} {word} {number}"] = np.dstack([face, faces[label][..., 3]])
    return twins


def shot(rng: np.random.Generator, picture: np.ndarray, blur: float) -> Pyramid:
    """Cameras differ in how vivid their colours are, as well as in what `photographed` does."""
    vivid = log_uniform(rng, 0.65, 1.35)
    mixing = vivid * np.eye(3) + (1 - vivid) / 3 + rng.normal(0, 0.02, (3, 3))
    data = jpeg(rng, photographed(rng, cv2.transform(picture, mixing), blur))
    return Pyramid(decoded(data))


def taught_picture(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """The card as a deck would hold it: a little bent and worn, cut not quite true, and mostly well lit."""
    length, aspect = int(log_uniform(rng, 130, 260)), card.shape[1] / len(card)
    side = (length + 24) // 16 * 16
    quads = scenes.placed([layouts.upright(aspect)], viewpoint(rng, side, side, 0), length, 0, (0, 0))
    table = filled(side, side, paint.colour(rng, (0, 255)))
    clean = scenes.deal(rng, table, [worn(rng, card)], quads).picture
    cut = quads[0] + rng.normal(0, pick(rng, [0.6, 0.6, 1.2, 2.4]), (4, 2))
    size, share = (round(length * aspect), length), min(1, rng.uniform(0, 1.3))
    picture = cv2.addWeighted(
        cut_out(shot(rng, clean, 1.3), cut, size), share, cut_out(Pyramid(clean), cut, size), 1 - share, 0
    )
    bend = rng.normal(0, pick(rng, [0.2, 0.6, 1.2, 1.8]), (*pick(rng, [(4, 3), (4, 3), (7, 5)]), 2))
    grid = np.float32(np.dstack(np.meshgrid(*map(np.arange, size))))
    grid += cv2.resize(np.float32(bend), size)
    return cv2.remap(picture, grid, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def worn(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """Now and then with ink that has spread or thinned, a crease, a stain or a glint."""
    face, (height, width) = card[..., :3].copy(), card.shape[:2]
    if rng.random() < 0.25:
        spread = pick(rng, (cv2.erode, cv2.dilate))(face, np.ones((3, 3), np.uint8))
        face = cv2.addWeighted(spread, share := rng.uniform(0, 0.5), face, 1 - share, 0)
    if rng.random() < 0.3:
        marked, ink = face.copy(), pick(rng, ((255, 255, 255), (255, 255, 255), (70, 90, 110)))
        start, end = (rng.uniform(0, (width, height)).astype(int).tolist() for _ in range(2))
        cv2.line(marked, start, pick(rng, (start, end)), ink, int(log_uniform(rng, 1, 14)), cv2.LINE_AA)
        share = rng.uniform(0.1, 0.55 if ink[0] == 255 else 0.25)
        face = cv2.addWeighted(marked, share, face, 1 - share, 0)
    return np.dstack([face, card[..., 3]])


def views(rng: np.random.Generator, faces: dict, tightest: float) -> Iterator[View]:
    """The outlines are as inexact as the corner net's, and at times something on a card was overlooked."""
    first = next(iter(faces.values()))
    for _ in range(_SCENES_PER_DECK):
        length = log_uniform(rng, 125, 260)
        side = int(length * 2.2) // 64 * 64
        layout = layouts.any_layout(rng, first.shape[1] / len(first), tightest + 0.015)[:6]
        layout = list(layout - np.mean(layout, axis=(0, 1)))
        view = viewpoint(rng, side, side, pick(rng, [30, 30, 50]))
        true = scenes.placed(layout, view, length, rng.uniform(0, 7), (0, 0))
        dealt = [pick(rng, list(faces)) for _ in true]
        table = paint.wash(rng, side, side, paint.colour(rng, (0, 255)), 25)
        scene = scenes.deal(rng, table, [worn(rng, faces[key]) for key in dealt], true)
        if rng.random() < 0.1:
            scenes.cover(rng, scene, length)
        pyramid = shot(rng, scene.picture, 1.25)
        quads = true + rng.normal(0, length * pick(rng, [0.004, 0.007, 0.012]), true.shape)
        for index, (label, quad) in enumerate(zip(dealt, quads, strict=True)):
            covers = quads[index + 1 + (rng.random() < 0.08) :]
            visible = visible_mask(quad, covers, pyramid)
            seen = visible[[10, 10, -10, -10], [10, -10, -10, 10]].astype(float)
            if seen.any() and visible.mean() > 0.03:
                on_face = mapped(homography(true[index], rectangle(FINE)), quad)
                shows = warped(np.uint8(scene.owners == index + 1), quad, FINE)
                yield View(label, cut_out(pyramid, quad, FINE), visible, seen, on_face, shows)


def labels(view: View, own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each cell of the view, whether the face `other` differs there from what shows."""
    change = warped(cv2.GaussianBlur(cv2.absdiff(own, other), (0, 0), 0.6).max(2), view.true_quad, FINE)
    change = change * view.shows * view.visible
    foreign = (1 - view.shows) * view.visible
    # What reaches only a little way in is the next card's edge, and no reason to doubt.
    deep = foreign * (cv2.distanceTransform(view.shows * view.visible ^ 1, cv2.DIST_L2, 3) > 6)
    deep &= cv2.distanceTransform(view.visible, cv2.DIST_L2, 3) > 4
    differs = change > 45
    result = np.full(np.array(FINE[::-1]) // CELL, SAME, np.uint8)
    if np.count_nonzero(change > 22) > 3:
        result[:] = UNCLEAR  # the matcher will have moved an unlike picture about
    if deep.any():
        result[cv2.dilate(_counts(foreign), np.ones((5, 5), np.uint8)) > 0] = UNCLEAR
        result[_counts(deep) > 8] = DIFFERENT
    if np.count_nonzero(differs) >= _FEWEST_CHANGED:
        result[_counts(differs) >= 3] = DIFFERENT
    return result


def _counts(mask: np.ndarray) -> np.ndarray:
    return mask.reshape(FINE[1] // CELL, CELL, -1, CELL).sum((1, 3), np.uint8)


def pairs(rng: np.random.Generator, faces: dict, tightest: float) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The net's planes and each cell's label: for a card with its own picture, and with its closest rivals."""
    deck = Deck()
    for label, face in faces.items():
        deck = deck.with_card(label, taught_picture(rng, face))
    references = References(deck)
    clean = {label: resized(face[..., :3], *FINE) for label, face in faces.items()}
    for view in views(rng, faces, tightest):
        found = matches(view.picture, view.visible, view.seen, references, rng.random() < 0.1)
        found = [match for match in found if match.score > LEAST_SCORE - 0.1 and is_convex(match.corners)]
        own = [match for match in found if references.label(match.reference) == view.label]
        shown = Print(view.picture, view.visible)
        for match in (
            own[:1] + [match for match in found if references.label(match.reference) != view.label][:_RIVALS]
        ):
            other = clean[references.label(match.reference)]
            cells = labels(view, clean[view.label], cv2.flip(other, -1) if match.reference % 2 else other)
            planes = shown.planes(references.picture(match.reference), match.corners)
            if (cells[shown.window] != UNCLEAR).any():
                yield np.rint(planes * STEPS).astype(np.int8), cells[shown.window].copy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("poker_work", type=Path, help="the folder of `training.poker.materials`")
    parser.add_argument("out", type=Path)
    parser.add_argument("--first-deck", type=int, default=100_000)
    parser.add_argument("--decks", type=int, default=1200)
    parser.add_argument("--reworded", type=float, default=0.2, help="the share of decks of worded twins")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    material, art, samples = Material(options.material), poker_materials.load(options.poker_work), []
    for seed in range(options.first_deck, options.first_deck + options.decks):
        rng = np.random.default_rng([seed, 3])
        faces, tightest = poker(rng, art) if rng.random() < 0.35 else invented(seed, rng, material)
        if rng.random() < options.reworded:
            faces, tightest = reworded(rng, faces, material), 0.5
        if all(face.shape[1] / len(face) < SQUARISH - 0.02 for face in faces.values()):
            samples += pairs(rng, faces, tightest)
    options.out.write_bytes(pickle.dumps(samples))
    print(len(samples), "pairs")


if __name__ == "__main__":
    main()
