"""Invents the deck of a boxed game: any script, colour and ground, with a mark repeated in its corners."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import (
    Colour,
    any_colour,
    blend,
    filled,
    hsv,
    log_uniform,
    pick,
    resized,
    rounded_mask,
    smooth_noise,
    stamp,
    trimmed,
)
from training.common.tables import pattern
from training.poker import glyphs
from training.poker.decks import PIPS, Face, Index
from training.poker.materials import Materials

_NUMBERED = (*map(str, range(1, 13)), "H", "P")
_LETTERS = tuple("ABCDEFGJKLMNQRSTUVWXYZ")
_LOOKALIKES = (
    ("6", "8", "9", "3", "5", "0"),
    ("1", "7", "11", "4", "2"),
    ("10", "11", "12", "13", "1", "2", "+2"),
    ("1", "2", "4", "+1", "+2", "+4", "12", "14"),
    ("1", "2", "7", "+2", "11", "12"),
    ("H", "P", "R", "B", "N", "F", "11"),
)
_WHITE, _BLACK = (245.0, 245.0, 245.0), (22.0, 20.0, 20.0)
_TALL = 48
"""The height at which a mark is composed."""

Layer = tuple[np.ndarray | Colour, np.ndarray, float, float]
"""Ink, mask, and the offset of its centre from that of the index."""


def _brightness(colour: Colour) -> float:
    return 0.15 * colour[0] + 0.55 * colour[1] + 0.3 * colour[2]


def _grown(mask: np.ndarray, pixels: float) -> np.ndarray:
    reach = max(1, round(pixels))
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    return cv2.dilate(np.pad(mask, reach), pen)


def _badge(rng: Generator) -> np.ndarray:
    """A disc, a tile, or a regular polygon."""
    if rng.random() < 0.7:
        return rounded_mask(64, 64, pick(rng, (32, 32, 32, 12, 3)))
    angles = np.linspace(0, 2 * np.pi, pick(rng, (5, 6, 8)), endpoint=False)
    outline = (32 + 35 * np.c_[np.sin(angles), np.cos(angles)]).astype(np.int32)
    return cv2.fillPoly(np.zeros((64, 64), np.uint8), [outline], 255)


class BoxedDeck:
    """A random design whose corner marks are `size` pixels tall.

    It has a few marks in a few suits. The suits differ in colour, in a small sign, or in both, so that
    most cards have a near twin.
    """

    def __init__(self, rng: Generator, materials: Materials, size: float) -> None:
        self._rng, self._materials, self.size = rng, materials, size
        self.length = round(size / rng.triangular(0.06, 0.1, 0.2))
        self.width = round(self.length * rng.uniform(0.6, 0.75))
        self.mask = rounded_mask(self.width, self.length, self.length * rng.uniform(0.02, 0.07))
        self._font = pick(rng, materials.text_fonts if rng.random() < 0.85 else materials.display_fonts)
        self._weight = pick(rng, (0, 0, 1, 2, 3, 4))
        self._slant = rng.uniform(0.1, 0.3) if rng.random() < 0.25 else 0
        self._stretch = rng.uniform(0.7, 1.2)
        self._plus = rng.integers(10, 19), rng.integers(2, 6)
        self._underlined = rng.random() < 0.45
        self._marks = [(text, self._mark(text)) for text in self._texts()]
        self._choose_colours()
        self._choose_corner()
        self._body = pick(rng, ("mark", "mark", "art", "art", "pips", "court", "words"))
        self._panel = pick(rng, (None, None, "frame", "oval", "tile"))
        self._faces: dict[int, Face] = {}
        self.kinds = len(self._marks) * len(self._suits)

    def card(self, kind: int) -> Face:
        """The same kind always gives the same picture."""
        if kind not in self._faces:
            self._faces[kind] = self._drawn(*divmod(kind, len(self._suits)))
        return self._faces[kind]

    def tile(self, text: str, side: int) -> np.ndarray:
        """Any mark in the deck's style, in the middle of a square, among what may lie near an index."""
        rng, middle = self._rng, side / 2
        ground, ink, badge, sign = pick(rng, self._suits)
        ground = ground if self._badge is None else badge
        tile, mark = filled(side, side, ground), self._mark(text)
        half = mark.shape[1] * self.size / _TALL / 2
        for end in (-1, 1):
            if rng.random() < 0.5:
                edge = np.full((side, side), 255, np.uint8)
                beyond = middle + end * (half + self.size * rng.uniform(0.05, 0.6) + middle)
                stamp(tile, pick(rng, (self._paper, any_colour(rng))), edge, beyond, middle)
        if self._signed:
            stamp(
                tile, ink, resized(sign, self._sign_size, self._sign_size), middle, middle + self._sign_at[1]
            )
        for colour, mask, dx, dy in self._layers(mark, text, ink, ground, self.size):
            stamp(tile, colour, mask, middle + dx, middle + dy)
        return tile

    def _texts(self) -> list[str]:
        """An empty text stands for a Chinese character or an icon."""
        rng = self._rng
        wide = (*_LETTERS, "0", "0", "13", "14", "15", "+2", "+4", "+1")
        pool = pick(rng, (*_LOOKALIKES, _NUMBERED, _NUMBERED, _NUMBERED, _NUMBERED, wide, ("",) * 5))
        return ["" if rng.random() < 0.14 else str(text) for text in rng.choice(pool, 5, replace=False)]

    def _mark(self, text: str) -> np.ndarray:
        """A mask, or for an icon in its own colours a picture with alpha."""
        rng = self._rng
        if not text:
            kind = rng.random()
            if kind < 0.3:
                return resized(pick(rng, self._materials.hanzi), _TALL, _TALL)
            icon = self._icon(coloured=kind < 0.5)
            return resized(icon, _TALL * np.clip(icon.shape[1] / len(icon), 0.6, 1.2), _TALL)
        gap = np.zeros((_TALL, 3 + 2 * self._weight), np.uint8)
        parts = [part for character in text for part in (gap, self._character(character))]
        mask = np.pad(np.hstack(parts[1:]), ((0, 0), (16, 16)))
        lean = np.array([[1, -self._slant, self._slant * _TALL / 2], [0, 1, 0]])
        mask = cv2.warpAffine(mask, lean, mask.shape[::-1])
        mask = trimmed(_grown(mask, self._weight) if self._weight else mask)
        return resized(mask, min(mask.shape[1] * self._stretch / len(mask), 1.45) * _TALL, _TALL)

    def _character(self, character: str) -> np.ndarray:
        if character == "+":
            arm, stroke = self._plus
            plus, middle = np.zeros((_TALL, 2 * arm), np.uint8), _TALL // 2
            plus[middle - stroke : middle + stroke] = 255
            plus[middle - arm : middle + arm, arm - stroke : arm + stroke] = 255
            return plus
        mask = self._font[character]
        return resized(mask, mask.shape[1] * _TALL / len(mask), _TALL)

    def _icon(self, coloured: bool = False) -> np.ndarray:
        rng = self._rng
        clip = pick(rng, self._materials.clips)
        if coloured:
            return clip
        kind = rng.random()
        if kind < 0.45:
            return pick(rng, self._materials.symbols)
        if kind < 0.65:
            return pick(rng, (*glyphs.drawn_suit_signs(rng), glyphs.star(rng)))
        grey = cv2.cvtColor(clip, cv2.COLOR_BGRA2GRAY)
        solid = clip[..., 3] > 127
        return (255 * (solid & (grey <= np.percentile(grey[solid], 70)))).astype(np.uint8)

    def _choose_colours(self) -> None:
        """Gives each suit its ground, its ink, its badge's colour and its sign."""
        rng = self._rng
        self._paper = hsv(rng.uniform(0.08, 0.17), 0.35 * rng.random() ** 3, rng.uniform(0.85, 1))
        scheme = pick(rng, ("ink", "ink", "ground", "ground", "ground", "dark", "badge", "badge"))
        self._badge = _badge(rng) if scheme == "badge" or rng.random() < 0.1 else None
        self._signed = rng.random() < 0.55
        hues = rng.random() + rng.permutation(6)[:3] / 6
        colours = [hsv(hue, rng.uniform(0.6, 1), rng.uniform(0.55, 1)) for hue in hues]
        if rng.random() < 0.35 and scheme != "dark":
            colours[0] = _BLACK
        if self._signed:
            colours = [colours[i] for i in pick(rng, ((0, 1, 2), (0, 0, 1), (0, 0, 1), (0, 0, 0)))]
        signs = [self._icon() for _ in colours]
        if rng.random() < 0.3:
            signs = [glyphs.drawn_suit_signs(rng)[i] for i in rng.permutation(4)[:3]]
        plain, dark = pick(rng, (self._paper, any_colour(rng))), hsv(rng.random(), rng.random(), 0.15)
        light_ink = rng.random() < 0.8
        self._suits = []
        for colour, sign in zip(colours, signs, strict=True):
            against = _WHITE if light_ink or _brightness(colour) < 90 else _BLACK
            ground, ink, badge = {
                "ink": (self._paper, colour, _WHITE),
                "ground": (colour, against, colour),
                "dark": (dark, colour, dark),
                "badge": (plain, against, colour),
            }[scheme]
            self._suits.append((ground, ink, badge, sign))
        self._border = self.length * rng.uniform(0.02, 0.055) if rng.random() < 0.6 else 0
        self._border_colour = pick(rng, (self._paper,) * 4 + (_BLACK, any_colour(rng)))
        self._texture = pick(rng, (None, None, None, "clouds", "art", "print"))
        self._edge = pick(rng, (1, rng.uniform(0.5, 1)))

    def _choose_corner(self) -> None:
        rng, size = self._rng, self.size
        self._outline = size * rng.uniform(0.03, 0.1) if rng.random() < 0.4 else 0
        self._shadow = size * rng.uniform(0.03, 0.1) * pick(rng, (1, 1, -1)) if rng.random() < 0.3 else 0
        self._badge_size = size * rng.uniform(1.45, 1.9)
        self._sign_size = size * rng.uniform(0.5, 1.05)
        half_width = max(mark.shape[1] for _, mark in self._marks) * size / _TALL / 2
        half_height = size / 2
        if self._badge is not None:
            half_width = half_height = self._badge_size / 2
        self._sign_at = (0.0, half_height + self._sign_size / 2 + size * rng.uniform(0.08, 0.35))
        self._x = self._border + half_width + self.length * rng.uniform(0.005, 0.04)
        self._y = self._border + half_height + self.length * rng.uniform(0.01, 0.05)
        self.strip = self._x + half_width
        """How much of a card's width must show for its index to be whole."""
        left, right = self._x, self.width - self._x
        self._columns = pick(rng, ((left,),) * 12 + ((left, right),) * 5 + ((right,),) * 2 + ((),))
        self.right_handed = self._columns == (right,)
        self._both_ends = rng.random() < 0.8
        self._points = rng.random() < 0.3

    def _layers(self, mark: np.ndarray, text: str, ink: Colour, ground: Colour, size: float) -> list[Layer]:
        mark = resized(mark, mark.shape[1] * size / _TALL, size)
        if mark.ndim == 3:
            return [(mark[..., :3].copy(), mark[..., 3].copy(), 0, 0)]
        shapes = [(mark, 0.0)]
        if self._underlined and text in ("6", "9"):
            shapes.append((np.full((max(1, round(0.12 * size)), mark.shape[1]), 255, np.uint8), 0.66 * size))
        faint = abs(_brightness(ink) - _brightness(ground)) < 45 or self._texture == "art"
        rim = _BLACK if _brightness(ink) > 110 else _WHITE
        outline = (self._outline or 0.05 * self.size * faint) * size / self.size
        drop = self._shadow * size / self.size
        layers: list[Layer] = []
        for shape, down in shapes:
            behind = _grown(shape, outline) if outline else shape
            if outline or drop:
                layers.append((rim, behind, drop, down + abs(drop)))
            layers.append((ink, shape, 0, down))
        return layers

    def _drawn(self, number: int, suit: int) -> Face:
        rng, (text, mark), (ground, ink, badge, sign) = self._rng, self._marks[number], self._suits[suit]
        picture = self._ground(ground)
        self._middle(picture, text, mark, suit)
        layers = self._layers(mark, text, ink, ground if self._badge is None else badge, self.size)
        if self._badge is not None:
            disc = resized(self._badge, self._badge_size, self._badge_size)
            layers = [(ink, _grown(disc, 1), 0, 0)] * (badge == ground) + [(badge, disc, 0, 0), *layers]
        if self._signed:
            sign_ink = ink if self._badge is None or badge in (ground, _WHITE) else badge
            layers.append((sign_ink, resized(sign, self._sign_size, self._sign_size), *self._sign_at))
        if self._points and rng.random() < 0.5:
            self._print_points(picture, ink, ground)
        for x in self._columns:
            for colour, mask, dx, dy in layers:
                stamp(picture, colour, mask, x + dx, self._y + dy)
                if self._both_ends:
                    far = cv2.flip(colour, -1) if isinstance(colour, np.ndarray) else colour
                    stamp(picture, far, cv2.flip(mask, -1), self.width - x - dx, self.length - self._y - dy)
        if self._edge < 1:
            edge = (picture[0, self.width // 2] * self._edge).tolist()
            cv2.rectangle(picture, (0, 0), (self.width - 1, self.length - 1), edge, 1)
        width, below = mark.shape[1] * self.size / _TALL, self._sign_at[1] * self._signed
        indices = [Index(x, self._y, self.size, width, (x, self._y + below)) for x in self._columns]
        return Face(picture, indices=indices, text=text, both_ends=self._both_ends, face_up=True)

    def _print_points(self, picture: np.ndarray, ink: Colour, ground: Colour) -> None:
        """A numeral that is not the card's rank: smaller, and anywhere along an edge but at the index."""
        rng = self._rng
        size = self.size * rng.uniform(0.45, 0.8)
        places = [(self.width / 2, self._y), (self._x, self._y + self.size * rng.uniform(2.2, 3.2))]
        if len(self._columns) == 1:
            places.append((self.width - self._columns[0], self._y))
        x, y = pick(rng, places)
        text = pick(rng, ("5", "10", "1", "2", "3"))
        if rng.random() < 0.5:
            ink, ground = _BLACK, hsv(rng.uniform(0.08, 0.17), rng.random(), 0.95)
            stamp(picture, ground, resized(_badge(rng), 1.7 * size, 1.7 * size), x, y)
        for colour, mask, dx, dy in self._layers(self._mark(text), text, ink, ground, size):
            stamp(picture, colour, mask, x + dx, y + dy)

    def _ground(self, colour: Colour) -> np.ndarray:
        rng = self._rng
        picture = filled(self.length, self.width, colour)
        if self._texture == "clouds":
            clouds = smooth_noise(rng, self.length, self.width, *rng.integers(2, 25, 2)) * 25 + 30
            blend(picture, any_colour(rng), np.clip(clouds, 0, 110).astype(np.uint8))
        elif self._texture == "print":
            picture = cv2.addWeighted(picture, 0.82, pattern(rng, self.length, self.width), 0.18, 0)
        elif self._texture == "art":
            clip = resized(pick(rng, self._materials.clips), 1.2 * self.width, 1.1 * self.length)
            cover = (clip[..., 3] * rng.uniform(0.3, 0.9)).astype(np.uint8)
            stamp(picture, clip[..., :3].copy(), cover, self.width / 2, self.length / 2)
        return picture

    def _middle(self, picture: np.ndarray, text: str, mark: np.ndarray, suit: int) -> None:
        rng, (ground, ink, badge, sign) = self._rng, self._suits[suit]
        x, y = self.width / 2, self.length / 2
        inset = min(self.strip + 0.1 * self.size, 0.33 * self.width)
        width, height = self.width - 2 * inset, self.length - 2 * self._y
        if self._panel == "oval":
            axes = (round(0.36 * self.width), round(0.42 * self.length))
            tint = self._paper if ground != self._paper else ink
            cv2.ellipse(picture, (round(x), round(y)), axes, 25, 0, 360, tint, pick(rng, (-1, -1, 3)))
        elif self._panel:
            ends = (round(inset), round(self._y)), (round(inset + width), round(self._y + height))
            cv2.rectangle(picture, *ends, *((ink, 1) if self._panel == "frame" else (any_colour(rng), -1)))
        if self._body == "mark":
            size = min(self.size * rng.uniform(2.2, 4.5), 0.7 * self.width * _TALL / mark.shape[1])
            for colour, mask, dx, dy in self._layers(mark, text, pick(rng, (ink, badge)), ground, size):
                stamp(picture, colour, mask, x + dx, y + dy)
        elif self._body == "pips":
            pip = resized(sign, 0.4 * width, 0.4 * width)
            for across, down in PIPS[pick(rng, list(PIPS))]:
                stamp(picture, ink, pip, x + 0.3 * width * across, y + 0.38 * height * down)
        elif self._body == "court":
            court = resized(pick(rng, self._materials.courts), width, height)[..., rng.permutation(3)]
            stamp(picture, court.copy(), np.full(court.shape[:2], 255, np.uint8), x, y)
        else:
            clip = resized(pick(rng, self._materials.clips), width * rng.uniform(1, 1.5), 0.7 * height)
            stamp(picture, clip[..., :3].copy(), clip[..., 3].copy(), x, y)
        if self._body == "words" or rng.random() < 0.15:
            for down in (self._y, *self.length * rng.uniform(0.7, 0.92, 2)):
                letters = "".join(rng.choice(list(string.ascii_letters + "0125"), rng.integers(4, 12)))
                line = resized(
                    glyphs.word(self._font, letters), width, self.size * log_uniform(rng, 0.3, 0.8)
                )
                stamp(picture, ink, line, x, down)
        if rim := round(self._border):
            inside = rounded_mask(self.width - 2 * rim, self.length - 2 * rim, 0.04 * self.length)
            blend(picture, self._border_colour, 255 - np.pad(inside, rim))
