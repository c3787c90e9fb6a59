"""Masks of ranks, suits and joker signs.

Card makers draw their own numerals, with habits that fonts lack: a flat-topped 3, a bare bar for the
1 of 10, a square Q. So half of the alphabets are drawn here from strokes.
"""

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import pick, resized, trimmed
from training.poker.materials import Materials
from vision.poker.classifier import RANKS

# Each character has some variants. A variant is strokes parted by `|`; a stroke is points `x,y` in a
# box of 100 by 100. `*` rounds a corner, and a stroke that begins with `s` is a serif.
_OVAL = "50,0 100,0* 100,50 100,100* 50,100 0,100* 0,50 0,0* 50,0"
_STROKES = {
    "A": (
        "5,100 50,0 95,100|20,70 80,70|s -8,100 28,100|s 72,100 108,100",
        "5,100 42,0 58,0 95,100|17,74 83,74|s -8,100 28,100|s 72,100 108,100",
        "10,100 50,0 90,100|25,64 75,64|s -8,100 32,100|s 68,100 108,100|s 28,0 50,0",
    ),
    "2": (
        "3,26 3,0* 50,0 100,0* 100,42* 0,72* 0,100 100,100|s 100,100 100,82",
        "3,24 3,0* 50,0 97,0* 97,38* 0,100 100,100|s 100,100 100,82",
        "0,28 0,0* 50,0 100,0* 100,50* 0,55* 0,100 100,100|s 100,100 100,84",
    ),
    "3": (
        "4,0 96,0 42,38 100,38* 100,68 100,100* 50,100 0,100* 0,78|s 4,0 4,17",
        "4,0 96,0 36,42 100,40* 100,70 100,100* 50,100 12,100* 0,85|s 4,0 4,17",
        "3,20 3,0* 50,0 95,0* 95,46* 38,46|38,46 100,46* 100,100* 50,100 0,100* 0,78",
    ),
    "4": (
        "74,100 74,0 0,70 104,70|s 52,100 96,100",
        "72,100 72,0 62,0 0,64 0,74 104,74|s 48,100 98,100",
        "76,100 76,0 0,66 100,66|s 54,100 98,100",
        "42,0 0,70 104,70|74,36 74,100|s 52,100 96,100",
    ),
    "5": (
        "92,0 8,0 4,46|4,46 25,35* 55,35 100,35* 100,68 100,100* 50,100 0,100* 0,78|s 92,0 92,12",
        "95,0 4,0 4,40 100,40* 100,70 100,100* 50,100 0,100* 0,80",
        "90,0 20,0 8,42 100,34* 100,68 100,100* 45,100 12,100* 0,86",
    ),
    "6": (
        "94,18 94,0* 50,0 0,0* 0,50 0,100* 50,100 100,100* 100,70 100,40* 50,40 0,40* 0,70",
        "76,0 0,4* 0,62 0,100* 50,100 100,100* 100,68 100,38* 50,38 0,38* 0,68",
        "66,0 0,48* 0,72 0,100* 50,100 100,100* 100,70 100,40* 50,40 0,40* 0,72",
    ),
    "7": (
        "0,0 100,0 36,100|s 0,0 0,18|s 18,100 58,100",
        "0,0 100,0 42,52* 38,100|s 0,0 0,20",
        "0,0 100,0 100,10 28,100|s 0,0 0,18",
    ),
    "8": (
        "50,0 93,0* 93,45* 50,45 7,45* 7,0* 50,0|50,45 100,45* 100,100* 50,100 0,100* 0,45* 50,45",
        "50,0 95,0* 95,36* 0,58* 0,100* 50,100 100,100* 100,58* 5,36* 5,0* 50,0",
    ),
    "0": (_OVAL,),
    "J": (
        "78,0 78,55 78,100* 39,100 0,100* 0,70|s 50,0 104,0",
        "100,0 100,55 100,100* 50,100 0,100* 0,74",
        "35,0 105,0|72,0 72,55 72,100* 36,100 0,100* 0,64|s -8,66 14,66",
        "70,0 70,60 70,100* 15,100|s 38,0 100,0",
        "0,0 100,0 100,60 100,100* 50,100 0,100* 0,72",
    ),
    "Q": (
        f"{_OVAL}|52,68 112,106",
        f"{_OVAL}|-10,68 45,62* 70,100* 116,100",
        f"{_OVAL}|50,78 62,114* 105,114",
        f"{_OVAL}|12,76 55,58* 85,108* 114,96",
        f"{_OVAL}|68,84 108,108",
        f"{_OVAL}|4,64 45,52* 92,100 112,100",
        f"{_OVAL}|38,52 106,104",
    ),
    "K": (
        "10,0 10,100|90,0 10,62|40,40 92,100|s -10,0 32,0|s -10,100 32,100|s 66,0 106,0|s 68,100 110,100",
        "10,0 10,100|88,0 14,50 92,100|s -10,0 32,0|s -10,100 32,100|s 66,0 106,0|s 68,100 110,100",
    ),
}
_HEIGHT = 64


def _curve(stroke: str, width: float, radius: float) -> np.ndarray:
    words = stroke.removeprefix("s ").split()
    points = np.array([word.rstrip("*").split(",") for word in words], float) * (width / 100, _HEIGHT / 100)
    t = np.linspace(0, 1, 9)[:, None]
    weights = np.hstack([(1 - t) ** 2, 1.5 * t * (1 - t), t**2])
    weights /= weights.sum(1, keepdims=True)
    path = []
    for i, word in enumerate(words):
        if not word.endswith("*"):
            path.append(points[i])
            continue
        ends = []
        for j in (i - 1, i + 1):
            leg = points[j] - points[i]
            ends.append(points[i] + leg * min(radius / np.hypot(*leg), 0.5 if words[j].endswith("*") else 1))
        path.extend(weights @ [ends[0], points[i], ends[1]])
    return np.array(path)


def stroked(rng: Generator) -> dict[str, np.ndarray]:
    width, radius = _HEIGHT * rng.uniform(0.4, 0.72), rng.uniform(9, 36)
    across = int(rng.uniform(6, 15))
    down = across if rng.random() < 0.65 else max(3, int(across * rng.uniform(0.4, 0.9)))
    pen = cv2.getStructuringElement(pick(rng, (cv2.MORPH_RECT, cv2.MORPH_ELLIPSE)), (across, down))
    serifs = pick(rng, (0, 1, 1, 0.5))
    masks = {}
    for character, variants in _STROKES.items():
        mask = np.zeros((_HEIGHT + 44, _HEIGHT + 44), np.uint8)
        with_serifs = rng.random() < serifs
        for stroke in pick(rng, variants).split("|"):
            if with_serifs or not stroke.startswith("s"):
                path = _curve(stroke, width * (1.1 if character in "AKQ" else 1), radius) + 20
                cv2.polylines(mask, [np.rint(path * 16).astype(np.int32)], False, 255, 1, cv2.LINE_8, 4)
        masks[character] = trimmed(cv2.dilate(mask, pen))
    masks["9"] = cv2.flip(masks["6"], -1)
    masks["1"] = np.full((masks["0"].shape[0], across + 2), 255, np.uint8)
    return masks


def _thickened(mask: np.ndarray, pixels: int) -> np.ndarray:
    return (
        trimmed(cv2.dilate(np.pad(mask, pixels), np.ones((pixels, pixels), np.uint8))) if pixels > 1 else mask
    )


def alphabet(rng: Generator, materials: Materials) -> dict[str, np.ndarray]:
    """A mask for each rank, in one style, with the proportions that it will have on the card."""
    kind = rng.random()
    if kind < 0.45:
        masks, weight = stroked(rng), 0
    else:
        masks = dict(pick(rng, materials.text_fonts if kind < 0.9 else materials.display_fonts))
        weight = pick(rng, (0, 0, 2, 3, 5))
        if rng.random() < 0.3 or masks["1"].shape[0] < 0.85 * masks["K"].shape[0]:
            masks["1"] = np.full((60, int(rng.uniform(7, 13))), 255, np.uint8)
    masks = {character: _thickened(masks[character], weight) for character in "A1234567890JQK"}
    natural = np.mean([masks[digit].shape[1] / masks[digit].shape[0] for digit in "2358"])
    squeeze = np.clip(natural * rng.uniform(0.65, 1.2), 0.38, 0.88) / natural
    masks = {c: resized(m, min(squeeze * m.shape[1] / m.shape[0], 1.05) * 48, 48) for c, m in masks.items()}
    ten = np.hstack([masks["1"], np.zeros((48, rng.integers(3, 9)), np.uint8), masks["0"]])
    masks["10"] = resized(ten, min(ten.shape[1], masks["8"].shape[1] * rng.uniform(1.1, 2), 62), 48)
    return {rank: masks[rank] for rank in RANKS}


def suit_signs(rng: Generator, materials: Materials) -> list[np.ndarray]:
    """Masks of the club, the diamond, the heart and the spade."""
    if rng.random() < 0.25:
        return [pick(rng, materials.suit_signs)[sign] for sign in "♣♦♥♠"]
    return drawn_suit_signs(rng)


def drawn_suit_signs(rng: Generator) -> list[np.ndarray]:
    club, diamond, heart = np.zeros((3, 100, 100), np.uint8)
    radius, level = int(rng.uniform(20, 25)), int(rng.uniform(54, 63))
    for centre in ((50, radius), (radius, level), (100 - radius, level)):
        cv2.circle(club, centre, radius, 255, -1)
    cv2.circle(club, (50, level - 8), int(rng.uniform(7, 16)), 255, -1)
    y, x = np.abs(np.mgrid[-1:1:100j, -1:1:100j])
    power = rng.uniform(0.75, 1.05)
    diamond[x**power + y**power <= 1] = 255
    lobe, hollow = int(rng.uniform(25, 29)), rng.uniform(0.75, 1.25)
    for centre in ((lobe, lobe), (99 - lobe, lobe)):
        cv2.circle(heart, centre, lobe, 255, -1)
    heart[lobe:40, lobe:-lobe] = 255
    heart[40:][x[40:] <= 0.93 * np.linspace(1, 0, 60)[:, None] ** hollow] = 255
    spade = np.zeros_like(heart)
    body = int(rng.uniform(76, 88))
    spade[:body] = resized(heart[::-1].copy(), 100, body)
    stem = x[50:] <= 0.05 + rng.uniform(0.15, 0.42) * np.linspace(0, 1, 50)[:, None] ** rng.uniform(1, 4)
    club[50:][stem] = spade[50:][stem] = 255
    return [trimmed(mask) for mask in (club, diamond, heart, spade)]


def star(rng: Generator) -> np.ndarray:
    """Plain, in a ring, or cut out of a disc."""
    points = pick(rng, (5, 5, 5, 5, 5, 4, 6, 8))
    angles = np.arange(2 * points) * np.pi / points
    ring = pick(rng, (0, 0, 5, 10, -1, -1, -1))
    reach = rng.uniform(22, 44)
    radii = np.resize([reach, reach * rng.uniform(0.38, 0.52)], 2 * points)
    outline = (50 + radii[:, None] * np.c_[np.sin(angles), -np.cos(angles)]).astype(np.int32)
    mask = np.zeros((101, 101), np.uint8)
    if ring:
        cv2.circle(mask, (50, 50), 45, 255, ring)
    if ring < 0 and reach < 32:
        cv2.circle(mask, (50, 50), int(reach) + 6, 0, int(rng.integers(1, 9)))
    cv2.fillPoly(mask, [outline], 0 if ring < 0 else 255)
    return trimmed(mask)


def jester(rng: Generator) -> np.ndarray:
    """A cap with bells, with or without a face below it."""
    mask = np.zeros((130, 120), np.uint8)
    droop = rng.uniform(15, 55)
    for tip in ((10, droop), (60 + rng.uniform(-15, 15), 9), (110, droop)):
        bend = (0.6 * tip[0] + 24, min(tip[1], 25) + 4)
        cv2.fillPoly(mask, [np.array([(36, 72), bend, (84, 72)], np.int32)], 255)
        cv2.line(mask, (int(bend[0]), int(bend[1])), (int(tip[0]), int(tip[1])), 255, 8)
        cv2.circle(mask, (int(tip[0]), int(tip[1])), int(rng.uniform(6, 9)), 255, -1)
    cv2.rectangle(mask, (34, 64), (86, 76), 255, -1)
    if rng.random() < 0.6:
        cv2.ellipse(mask, (60, 88), (25, 32), 0, 0, 360, 255, 5)
        cv2.ellipse(mask, (60, 96), (13, 11), 0, 0, 180, 255, 4)
        for eye in (50, 70):
            cv2.circle(mask, (eye, 87), 4, 255, -1)
    return trimmed(mask)


def word(font: dict[str, np.ndarray], text: str) -> np.ndarray:
    """One line of text as a mask, about 60 pixels tall."""
    height = max(font[letter].shape[0] for letter in text)
    line = np.zeros((height, sum(font[letter].shape[1] + 8 for letter in text)), np.uint8)
    x = 4
    for letter in text:
        rows, columns = font[letter].shape
        line[height - rows :, x : x + columns] = font[letter]
        x += columns + 8
    return line
