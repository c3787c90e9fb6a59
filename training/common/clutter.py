"""Things that lie on a games table and are not cards. Each is a picture and its mask."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import any_colour, filled, hsv, pick, resized, rounded_mask, smooth_noise
from training.common.tables import pattern

Cutout = tuple[np.ndarray, np.ndarray]

_PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
"""Where each face of a die has pips, in a grid of three by three."""


def thing(rng: Generator, card_length: float) -> Cutout:
    """Any one of them, at about its true size beside a card of that many pixels."""
    maker, size = pick(
        rng,
        (
            (hand, 1.8),
            (phone, 1.6),
            (mug, 1.0),
            (die, 0.2),
            (die, 0.25),
            (chip, 0.4),
            (paper, 1.8),
            (board, 2.5),
            (cable, 2),
        ),
    )
    return maker(rng, int(np.clip(card_length * size * rng.uniform(0.7, 1.3), 12, 420)))


def hand(rng: Generator, size: int) -> Cutout:
    skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.98))
    picture, mask = filled(200, 160, skin), np.zeros((200, 160), np.uint8)
    cv2.ellipse(mask, (80, 150), (42, 50), 0, 0, 360, 255, -1)
    spread = rng.uniform(0, 13)
    for finger in range(5):
        root = (46 + 17 * finger, 130)
        tip = (
            int(root[0] + spread * (finger - 2)),
            int(18 + 12 * abs(finger - 2) ** 1.6 + rng.uniform(0, 30)),
        )
        cv2.line(mask, root, tip, 255, 18)
        cv2.line(picture, root, tip, np.multiply(skin, 0.7).tolist(), 19)
        cv2.line(picture, root, tip, skin, 14)
        cv2.ellipse(picture, tip, (5, 7), 0, 0, 360, np.add(skin, 25).tolist(), -1)
    shading = 1 + 0.08 * smooth_noise(rng, 200, 160, 9, 7)[..., None]
    picture = cv2.GaussianBlur(np.clip(picture * shading, 0, 255).astype(np.uint8), (0, 0), 1.2)
    return resized(picture, 0.8 * size, size), resized(mask, 0.8 * size, size)


def phone(rng: Generator, size: int) -> Cutout:
    width = size // 2
    picture = filled(size, width, pick(rng, ((20, 20, 20), (235, 235, 235), any_colour(rng))))
    rim = max(2, size // 35)
    screen = picture[2 * rim : -2 * rim, rim:-rim]
    screen[:] = pick(rng, ((12, 12, 12), (12, 12, 12), (245, 245, 245), any_colour(rng)))
    if rng.random() < 0.6:
        write(rng, screen, size / rng.uniform(12, 35))
    return picture, rounded_mask(width, size, size / 14)


def mug(rng: Generator, size: int) -> Cutout:
    glaze = pick(rng, ((238, 240, 240), any_colour(rng)))
    picture, mask = filled(100, 130, glaze), np.zeros((100, 130), np.uint8)
    cv2.circle(mask, (50, 50), 48, 255, -1)
    cv2.line(mask, (90, 50), (120, 50), 255, 14)
    cv2.circle(picture, (50, 50), 42, np.multiply(glaze, 0.75).tolist(), -1)
    cv2.circle(picture, (int(rng.uniform(46, 54)), 50), 36, hsv(0.07, 0.7, rng.uniform(0.1, 0.8)), -1)
    return resized(picture, 1.3 * size, size), resized(mask, 1.3 * size, size)


def die(rng: Generator, size: int) -> Cutout:
    white = (240, 240, 240)
    body, ink = pick(rng, ((white, (20, 20, 20)), (white, (30, 30, 200)), (any_colour(rng), white)))
    picture = filled(60, 60, body)
    for place in pick(rng, _PIPS):
        cv2.circle(picture, (14 + 16 * (place % 3), 14 + 16 * (place // 3)), 6, ink, -1)
    return resized(picture, size, size), rounded_mask(size, size, size * rng.uniform(0.08, 0.3))


def chip(rng: Generator, size: int) -> Cutout:
    picture = filled(80, 80, any_colour(rng))
    for angle in range(0, 360, 60):
        cv2.ellipse(picture, (40, 40), (40, 40), angle, 0, 22, (240, 240, 240), -1)
    cv2.circle(picture, (40, 40), 27, pick(rng, ((240, 240, 240), any_colour(rng))), -1)
    cv2.putText(
        picture, pick(rng, ("5", "10", "25", "")), (22, 50), cv2.FONT_HERSHEY_DUPLEX, 0.9, (0, 0, 0), 2
    )
    return resized(picture, size, size), rounded_mask(size, size, size / 2)


def paper(rng: Generator, size: int) -> Cutout:
    width = int(size * rng.uniform(0.5, 1))
    picture = filled(size, width, hsv(rng.uniform(0.08, 0.2), rng.uniform(0, 0.5) ** 2, rng.uniform(0.85, 1)))
    if rng.random() < 0.4:
        picture[:: max(4, size // 20)] = (215, 190, 170)
    if rng.random() < 0.75:
        write(rng, picture, size / rng.uniform(9, 35))
    return picture, rounded_mask(width, size, 1)


def board(rng: Generator, size: int) -> Cutout:
    picture = pattern(rng, size, size) if rng.random() < 0.4 else filled(size, size, any_colour(rng))
    cells = int(rng.integers(3, 12))
    step = size // cells
    colours = [any_colour(rng), any_colour(rng), (240, 240, 240), (40, 40, 210)]
    for cell in np.flatnonzero(rng.random(cells * cells) < rng.uniform(0.3, 1)).tolist():
        x, y = cell % cells * step, cell // cells * step
        cv2.rectangle(picture, (x, y), (x + step, y + step), pick(rng, colours), -1)
        cv2.rectangle(picture, (x, y), (x + step, y + step), (30, 30, 30), 1)
        if cells % 2:
            origin = (x + step // 6, y + step // 2)
            cv2.putText(
                picture, str(cell), origin, cv2.FONT_HERSHEY_SIMPLEX, step / 70, (0, 0, 0), 1, cv2.LINE_AA
            )
    return picture, rounded_mask(size, size, 2)


def cable(rng: Generator, size: int) -> Cutout:
    mask = np.zeros((size, size), np.uint8)
    t = np.linspace(0, 1, 30)[:, None]
    a, b, c, d = rng.uniform(0, size, (4, 2))
    curve = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    cv2.polylines(mask, [curve.astype(np.int32)], False, 255, max(1, size // 45), cv2.LINE_AA)
    return filled(size, size, pick(rng, ((20, 20, 20), (235, 235, 235), any_colour(rng)))), mask


def write(rng: Generator, picture: np.ndarray, line_height: float) -> None:
    """Fills the picture with lines of random words or numbers."""
    font = pick(rng, (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX))
    alphabet = pick(
        rng, (string.ascii_letters + " " * 10, string.digits + " " * 9, string.ascii_uppercase + "   ")
    )
    ink = pick(rng, ((25, 25, 25), (25, 25, 25), (140, 50, 20), any_colour(rng)))
    line_height = max(line_height, 5)
    for y in np.arange(1.5 * line_height, picture.shape[0], line_height * rng.uniform(1.1, 2.5)):
        text = "".join(pick(rng, alphabet) for _ in range(rng.integers(1, 20)))
        cv2.putText(picture, text, (int(line_height), int(y)), font, line_height / 32, ink, 1, cv2.LINE_AA)
