"""Renders pairs for the comparing net: python -m training.taught.pair_data MATERIAL OUT."""

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np

from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import filled, log_uniform, pick, rounded_mask
from training.taught import layouts, paint, scenes
from training.taught.decks import LENGTH, InventedDeck
from training.taught.material import Material
from vision.taught.compare import SIZE
from vision.taught.geometry import Pyramid, homography, mapped, rectangle, warped

SCENES_PER_DECK = 4


def shot(rng: np.random.Generator, picture: np.ndarray, blur: float) -> Pyramid:
    data = jpeg(rng, photographed(rng, picture, blur))
    return Pyramid(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))


def taught_picture(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """The card as a deck would hold it: mostly better lit and sharper than in play, but not always."""
    length = int(log_uniform(rng, 130, 300))
    side = (length + 24) // 16 * 16
    quads = scenes.placed(
        [layouts.upright(card.shape[1] / LENGTH)],
        viewpoint(rng, side, side, 0),
        length,
        rng.normal(0, 0.02),
        (0, 0),
    )
    clean = scenes.deal(rng, filled(side, side, paint.colour(rng, (0, 255))), [card], quads).picture
    picture = shot(rng, clean, 1.6).cut(quads[0], SIZE)
    if rng.random() < 0.5:
        share = rng.random()
        picture = cv2.addWeighted(picture, share, Pyramid(clean).cut(quads[0], SIZE), 1 - share, 0)
    if rng.random() < 0.04:
        specks = cv2.GaussianBlur(rng.normal(0, 1, SIZE[::-1]), (0, 0), 0.5)
        picture = np.clip(picture + (specks * rng.uniform(10, 35))[..., None], 0, 255).astype(np.uint8)
    return picture


def difference(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """How much two cards' prints differ at each pixel, from 0 to 255."""
    return cv2.GaussianBlur(cv2.absdiff(one, other), (0, 0), 0.7).max(2)


def guessed_mask(rng: np.random.Generator, scene: scenes.Scene, index: int, quad: np.ndarray) -> np.ndarray:
    """What the reader would think visible: its outlines are a little off, and now and then it lacks one."""
    mask = warped(np.ones_like(scene.owners), quad, SIZE, cv2.BORDER_CONSTANT)
    rim = pick(rng, [2, 3, 3, 4])
    mask &= np.pad(rounded_mask(SIZE[0] - 2 * rim, SIZE[1] - 2 * rim, 5) // 255, rim)
    to_card = homography(quad, rectangle(SIZE))
    for above in scene.quads[index + 1 :]:
        if rng.random() > 0.1:
            outline = mapped(to_card, above) + rng.normal(0, pick(rng, [0.7, 1.5, 3]), (4, 2))
            points = np.int32(np.clip(outline, -2000, 2000) * 16)
            cv2.fillConvexPoly(mask, points, 0, shift=4)
            cv2.polylines(mask, [points], True, 0, 2, shift=4)
    return mask


def deck_pairs(rng: np.random.Generator, deck: InventedDeck) -> tuple[dict, dict, list]:
    """Taught pictures and clean prints by card, and views: card, picture, guessed mask, true mask."""
    ranks = rng.permutation(13)[:3]
    if rng.random() < 0.5:
        alike = pick(rng, ["3 8 9 6 5 0 B", "11 12 13 10 1 H", "C O Q D 0 U", "P B 8 K X H"]).split()
        for rank, text in zip(ranks, rng.permutation(alike), strict=False):
            deck.ranks[rank] = str(text)
    suits = pick(rng, [(0, 2), (1, 3), rng.permutation(4)[:2], rng.permutation(4)[:2]])
    faces = {(rank, suit): deck.face(rank, suit) for rank in ranks for suit in suits}
    keys, views = list(faces), []
    for _ in range(SCENES_PER_DECK):
        length = log_uniform(rng, 95, 230)
        side = int(length * 1.9) // 64 * 64 + 64
        layout = layouts.any_layout(rng, deck.width / LENGTH, (deck.inset[0] + deck.glyph * 0.85) / LENGTH)[
            :6
        ]
        layout = list(layout - np.mean(layout, axis=(0, 1)))
        quads = scenes.placed(layout, viewpoint(rng, side, side, 35), length, rng.uniform(0, 7), (0, 0))
        dealt = [pick(rng, keys) for _ in quads]
        table = paint.wash(rng, side, side, paint.colour(rng, (0, 255)), 25)
        scene = scenes.deal(rng, table, [faces[key] for key in dealt], quads)
        if rng.random() < 0.12:
            scenes.cover(rng, scene, length)
        pyramid = shot(rng, scene.picture, 1.25)
        for index, key in enumerate(dealt):
            quad = quads[index] + rng.normal(0, length * pick(rng, [0.002, 0.003, 0.005, 0.008]), (4, 2))
            guessed = guessed_mask(rng, scene, index, quad)
            true = warped(np.uint8(scene.owners == index + 1), quad, SIZE, cv2.BORDER_CONSTANT)
            if (guessed & true).sum() > 300:
                picture = cv2.imencode(".jpg", pyramid.cut(quad, SIZE), [cv2.IMWRITE_JPEG_QUALITY, 97])[1]
                views.append((key, picture, np.packbits(guessed), np.packbits(true)))
    prints = {
        key: cv2.resize(face[..., :3], SIZE, interpolation=cv2.INTER_AREA) for key, face in faces.items()
    }
    return {key: taught_picture(rng, face) for key, face in faces.items()}, prints, views


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--first-deck", type=int, default=100_000)
    parser.add_argument("--decks", type=int, default=2000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    material = Material(options.material)
    seeds = range(options.first_deck, options.first_deck + options.decks)
    decks = [deck_pairs(np.random.default_rng([seed, 3]), InventedDeck(seed, material)) for seed in seeds]
    options.out.write_bytes(pickle.dumps(decks))


if __name__ == "__main__":
    main()
