"""Renders labelled scenes for the corner net: python -m training.taught.corner_data MATERIAL OUT."""

import argparse
import pickle
from pathlib import Path

import cv2
import numpy as np

from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import log_uniform, pick
from training.taught import layouts, scenes
from training.taught.decks import LENGTH, InventedDeck
from training.taught.material import Material
from vision.outlines.corners import striped

SIDE, STRIDE = 256, 4
SCENES_PER_DECK = 6
_NEAR = np.stack(np.meshgrid(*[np.linspace(0.015, 0.075, 4)] * 2), -1).reshape(-1, 2)


def table_scene(rng: np.random.Generator, deck: InventedDeck, faces: list) -> tuple[scenes.Scene, list[bool]]:
    length = log_uniform(rng, *pick(rng, [(100, 170)] * 7 + [(34, 100)] * 3 + [(170, 330)]))
    aspect = deck.width / LENGTH
    tightest = (deck.inset[0] + deck.glyph * 0.85) / LENGTH
    view, quads, backs = viewpoint(rng, SIDE, SIDE, pick(rng, [15, 42, 42, 58])), [], []
    for group in range(0 if rng.random() < 0.1 else 1 + (length < 75) * rng.integers(3)):
        layout = layouts.any_layout(rng, aspect, tightest)
        shift = rng.normal(0, 70 if length < 75 or group else 25, 2)
        angle = rng.uniform(0, 7) if rng.random() < 0.7 else rng.normal(0, 0.04) + np.pi / 2 * rng.integers(4)
        quads += list(scenes.placed(layout, view, length, angle, shift))
        share = pick(rng, [0] * 12 + [0.3, 1])
        backs += [rng.random() < share for _ in layout]
    cards = [deck.back if back else _any_way_up(rng, pick(rng, faces)) for back in backs]
    table = scenes.busy_table(rng, deck.material, SIDE, length)
    scene = scenes.deal(rng, table, cards, np.reshape(quads, (-1, 4, 2)))
    if rng.random() < 0.12:
        scenes.cover(rng, scene, length)
    scene.picture = photographed(rng, scene.picture, 1.1)
    return scene, backs


def teaching_scene(
    rng: np.random.Generator, deck: InventedDeck, faces: list
) -> tuple[scenes.Scene, list[bool]]:
    """One card, cropped exactly, closely or loosely, on the striped border."""
    length, exact = rng.uniform(120, 200), rng.random() < 0.4
    view = viewpoint(rng, SIDE, SIDE, 0 if exact else pick(rng, [5, 20]))
    angle = np.pi / 2 * rng.integers(4) + (0 if exact else rng.normal(0, pick(rng, [0.01, 0.05])))
    quads = scenes.placed([layouts.upright(deck.width / LENGTH)], view, length, angle, rng.normal(0, 5, 2))
    scene = scenes.deal(rng, scenes.busy_table(rng, deck.material, SIDE, length), [pick(rng, faces)], quads)
    margins = rng.uniform(-0.005, pick(rng, [0.03, 0.08, 0.25]), (2, 2)) * length * (not exact)
    left, top = np.clip(np.ceil(quads[0].min(0) - margins[0]), 0, SIDE).astype(int)
    right, bottom = np.clip(np.ceil(quads[0].max(0) + margins[1]), 0, SIDE).astype(int)
    crop = photographed(rng, scene.picture, 0.9)[top:bottom, left:right]
    scene.picture = striped(SIDE, SIDE)
    scene.picture[top:bottom, left:right] = crop
    return scene, [False]


def labels(scene: scenes.Scene, backs: list[bool]) -> tuple[np.ndarray, np.ndarray]:
    """Corners as rows of x, y, the two edges and the share that shows; and maps of face, back, edge, size."""
    corners, sizes = [], [0]
    for number, quad in enumerate(scene.quads, 1):
        ahead, behind = np.roll(quad, -1, 0) - quad, np.roll(quad, 1, 0) - quad
        length = np.linalg.norm(quad[3] - quad[0]) / 2 + np.linalg.norm(quad[2] - quad[1]) / 2
        sizes.append(np.clip(np.log(length / 128) * 64 + 128, 1, 255))
        for index, (point, a, b) in enumerate(zip(quad, ahead, behind, strict=True)):
            if not (point > -0.5).all() or not (point < SIDE - 1).all():
                continue
            axes = np.array([a / np.linalg.norm(a), b / np.linalg.norm(b)]) * length
            x, y = np.clip(np.rint(point + _NEAR @ axes), 0, SIDE - 1).astype(int).T
            corners.append([*point, *a, *b, index % 2, np.mean(scene.owners[y, x] == number)])
    is_back = np.array([False, *backs])
    is_face = ~is_back & (np.arange(len(is_back)) > 0)
    tables = [np.uint8(is_face * 255), np.uint8(is_back * 255)]
    edge = cv2.morphologyEx(scene.owners, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0
    planes = [table[scene.owners] for table in tables] + [np.uint8(edge) * 255]
    small = cv2.resize(cv2.merge(planes), (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA)
    size = np.uint8(sizes)[scene.owners[2::STRIDE, 2::STRIDE]]
    return np.float32(corners).reshape(-1, 8), np.dstack([small, size])


def _any_way_up(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    return cv2.rotate(card, cv2.ROTATE_180) if rng.random() < 0.25 else card


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--first-deck", type=int, default=0)
    parser.add_argument("--decks", type=int, default=4000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    material, samples = Material(options.material), []
    for seed in range(options.first_deck, options.first_deck + options.decks):
        deck, rng = InventedDeck(seed, material), np.random.default_rng([seed, 2])
        faces = [deck.face(rng.integers(13), rng.integers(4)) for _ in range(6)]
        for _ in range(SCENES_PER_DECK):
            scene, backs = (teaching_scene if rng.random() < 0.07 else table_scene)(rng, deck, faces)
            samples.append((jpeg(rng, scene.picture), *labels(scene, backs)))
    options.out.write_bytes(pickle.dumps(samples))


if __name__ == "__main__":
    main()
