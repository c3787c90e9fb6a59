"""Invents a deck, and draws its faces and its back."""

import string
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import (
    Colour,
    any_colour,
    blend,
    filled,
    hsv,
    pick,
    resized,
    rounded_mask,
    smooth_noise,
    stamp,
)
from training.common.tables import pattern
from training.poker import glyphs
from training.poker.materials import Materials
from vision.poker.classifier import JOKER, RANKS, UNREADABLE

UNKNOWN = -1
"""In place of a suit: the ink of this joker is neither red nor black, or the card has no suit."""

_SIDES, _ROWS = (-1, 1), (-1, -1 / 3, 1 / 3, 1)
_FOUR = [(x, y) for x in _SIDES for y in _SIDES]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [(x, y) for x in _SIDES for y in _ROWS]
PIPS = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


@dataclass(frozen=True)
class Index:
    """An upright corner index, in the pixels of its card."""

    x: float
    y: float
    size: float
    width: float
    suit_at: tuple[float, float]


@dataclass(frozen=True)
class Face:
    picture: np.ndarray
    label: int = UNREADABLE
    suit: int = UNKNOWN
    """A joker's is that of clubs if it is black, and of diamonds if it is red."""
    indices: list[Index] = field(default_factory=list)
    """Those of the top edge."""
    text: str = ""
    """What they say, if it is a numeral or a letter."""
    both_ends: bool = True
    """Whether the bottom edge has the same indices, turned half round."""
    face_up: bool = False


Mark = tuple[np.ndarray | Colour, np.ndarray, float, float]
"""Ink, mask, and the offset of its centre from that of the index."""


def _turned(picture: np.ndarray) -> np.ndarray:
    return cv2.flip(picture, -1)


def _redrawn(rng: Generator, court: np.ndarray, width: int, height: int) -> np.ndarray:
    """There are only twelve court pictures, so each is cut, bent and perhaps mirrored into a new one."""
    rows, columns = (rng.random(2) ** 2 * 0.14 * court.shape[:2]).astype(int) + 1
    art = resized(court[rows:-rows, columns:-columns], width, height)
    across, down = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    bends = (0.025 * width * rng.random() * smooth_noise(rng, height, width, 8, 5) for _ in range(2))
    art = cv2.remap(art, across + next(bends), down + next(bends), cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    return cv2.flip(art, 1) if rng.random() < 0.5 else art


class Deck:
    """A random design whose rank glyphs are `size` pixels tall."""

    def __init__(self, rng: Generator, materials: Materials, size: float) -> None:
        self._rng, self._materials, self.size = rng, materials, size
        jumbo = rng.random() < 0.14
        share = rng.uniform(0.13, 0.21) if jumbo else rng.triangular(0.06, 0.1, 0.14)
        self.length = round(size / share)
        self.width = round(self.length * rng.uniform(0.62, 0.75))
        self.mask = rounded_mask(self.width, self.length, self.length * rng.uniform(0.02, 0.07))
        self._four_index = rng.random() < 0.2
        self._paper = hsv(rng.uniform(0.08, 0.17), 0.25 * rng.random() ** 4, rng.uniform(0.88, 1))
        black = hsv(rng.uniform(0.55, 0.75), rng.uniform(0, 0.4), rng.uniform(0.02, 0.24))
        red = hsv(rng.uniform(-0.035, 0.03), rng.uniform(0.68, 1), rng.uniform(0.6, 1))
        self._inks = [black, red, red, black]
        scheme = rng.random()
        if scheme < 0.025:
            self._inks[:2] = hsv(0.36, 0.9, 0.5), pick(rng, (hsv(0.62, 0.9, 0.8), hsv(0.08, 1, 0.95)))
        elif scheme < 0.045:
            self._paper = hsv(0, 0, rng.uniform(0.05, 0.18))
            self._inks[0] = self._inks[3] = hsv(0.12, rng.uniform(0, 0.5), 0.9)

        alphabet = glyphs.alphabet(rng, materials)
        self._ranks = {rank: resized(m, m.shape[1] * size / 48, size) for rank, m in alphabet.items()}
        self._signs = glyphs.suit_signs(rng, materials)
        self._sign_aspect = rng.uniform(0.72, 1.02)
        small = size * rng.triangular(0.45, 0.7, 1.2)
        self._small_signs = self._sized_signs(small)
        gap = size * rng.uniform(0.05, 0.4)
        half_width = max(self._ranks["K"].shape[1], 0.85 * self._ranks["10"].shape[1], 0.9 * small) / 2
        self._suit_offset = (0, (size + small) / 2 + gap)
        if rng.random() < 0.025 and not self._four_index:
            self._suit_offset = (half_width + 0.6 * small + gap, 0)
        self._x = half_width + self.length * rng.uniform(0.01, 0.045)
        self._y = size / 2 + self.length * rng.uniform(0.015, 0.065)
        self.strip = self._x + half_width
        """How much of a card's width must show for its index to be whole."""

        self._inset = min(self.strip + self.length * rng.uniform(-0.01, 0.035), 0.33 * self.width)
        field_width = self.width - 2 * self._inset
        self._pip_size = min(self.length * rng.uniform(0.13, 0.21), field_width * rng.uniform(0.38, 0.5))
        self._pips = self._sized_signs(self._pip_size)
        self._top = self.length * (rng.uniform(0.08, 0.22) if jumbo else rng.uniform(0.055, 0.13))
        self._frame = pick(rng, (None, black, hsv(0.6, 0.8, 0.7), any_colour(rng)))
        self._framed_pips = rng.random() < (0.5 if jumbo else 0.05)
        self._plain_pips = rng.random() < 0.05
        self._big_ranks = pick(rng, ("",) * 12 + ("courts", "courts", "all"))
        self._any_body = rng.random() < 0.12
        self._sleeve = pick(rng, (any_colour(rng), (225, 225, 225))) if rng.random() < 0.07 else None
        self._classic_courts = rng.random() < 0.7
        self._wide_courts = rng.random() < 0.18 and not self._four_index
        self._spare_signs = rng.random() < 0.08 and not self._four_index
        self._blue_lines = rng.random() < 0.3
        self._edge = pick(rng, (1, rng.uniform(0.45, 1)))
        self._back: Face | None = None

    def face(self, label: int, suit: int) -> Face:
        """`label` is a rank's place in `RANKS`, or `JOKER`, or `UNREADABLE`."""
        picture = filled(self.length, self.width, self._paper)
        size, offset = self.size, self._suit_offset
        if label == JOKER:
            suit = pick(self._rng, (0, 0, 0, 1, 1, 1, UNKNOWN))
            ink = self._inks[3 - suit] if suit != UNKNOWN else hsv(self._rng.uniform(0.25, 0.7), 0.9, 0.7)
            self._joker_body(picture, ink)
            if self._rng.random() < 0.2:
                ink = tuple(np.add(ink, self._rng.uniform(0.15, 0.5) * np.subtract(self._paper, ink)))
            marks, size = self._joker_marks(ink)
            offset = (0, 0)
        elif label == UNREADABLE:
            self._court(picture, suit)
            marks, suit = self._strange_marks(suit), UNKNOWN
        else:
            # Art decks print anything in the middle, so the rank must not be judged from there.
            self._body(picture, pick(self._rng, RANKS) if self._any_body else RANKS[label], suit)
            ink = self._inks[suit]
            marks = [(ink, self._ranks[RANKS[label]], 0, 0), (ink, self._small_signs[suit], *offset)]
            if self._spare_signs:
                marks.append((ink, self._small_signs[suit], self.width - 2 * self._x, 0))
        indices = []
        four = self._four_index if label != JOKER else self._rng.random() < 0.15 + 0.3 * self._four_index
        for x in (self._x, self.width - self._x)[: 1 + four]:
            for ink, mask, dx, dy in marks:
                stamp(picture, ink, mask, x + dx, self._y + dy)
                far_ink = _turned(ink) if isinstance(ink, np.ndarray) else ink
                stamp(picture, far_ink, _turned(mask), self.width - x - dx, self.length - self._y - dy)
            width = min(marks[0][1].shape[1], 1.3 * size)
            indices.append(Index(x, self._y, size, width, (x + offset[0], self._y + offset[1])))
        self._finish(picture)
        return Face(picture, label, suit, indices, RANKS[label] if label < JOKER else "", face_up=True)

    def back(self) -> Face:
        if self._back is None:
            rng = self._rng
            picture = filled(self.length, self.width, self._paper)
            rim = max(1, round(self.length * pick(rng, (0, 0.03, 0.045, 0.06))))
            art = pattern(rng, self.length - 2 * rim, self.width - 2 * rim)
            if rng.random() < 0.7:
                ink = hsv(
                    pick(rng, (0, 0, 0.62, 0.62, rng.random())), rng.uniform(0.5, 1), rng.uniform(0.2, 0.85)
                )
                grey = cv2.normalize(cv2.cvtColor(art, cv2.COLOR_BGR2GRAY), None, 0, 255, cv2.NORM_MINMAX)
                ramp = np.linspace(ink, self._paper, 256).astype(np.uint8)[:, None]
                art = cv2.applyColorMap(grey if grey.mean() < 128 else 255 - grey, ramp)
            picture[rim:-rim, rim:-rim] = art
            if rng.random() < 0.35:
                self._clip(picture, 0.5 * self.width, 0.4 * self.length)
            if rng.random() < 0.25:
                self._lettering(picture, self._paper, self.length * rng.uniform(0.15, 0.5), 0.09)
            self._finish(picture)
            self._back = Face(picture)
        return self._back

    def _sized_signs(self, height: float) -> list[np.ndarray]:
        widths = (1.08, 0.92, 1, 1)
        return [
            resized(m, height * self._sign_aspect * w, height)
            for m, w in zip(self._signs, widths, strict=True)
        ]

    def _finish(self, picture: np.ndarray) -> None:
        if self._sleeve:
            rim = max(1, round(0.02 * self.length))
            cv2.rectangle(picture, (0, 0), (self.width - 1, self.length - 1), self._sleeve, rim)
            sheen = smooth_noise(self._rng, self.length, self.width, 5, 3) * 40
            blend(picture, (250, 250, 250), np.clip(sheen, 10, 120).astype(np.uint8))
        colour = [channel * self._edge for channel in self._paper]
        cv2.rectangle(picture, (0, 0), (self.width - 1, self.length - 1), colour, 1)

    def _draw_frame(self, picture: np.ndarray) -> None:
        if self._frame:
            left, top = round(self._inset), round(self._top)
            cv2.rectangle(
                picture, (left, top), (self.width - left - 1, self.length - top - 1), self._frame, 1
            )

    def _body(self, picture: np.ndarray, rank: str, suit: int) -> None:
        rng, ink = self._rng, self._inks[suit]
        middle_x, middle_y = self.width / 2, self.length / 2
        if self._big_ranks == "all" or (self._big_ranks and rank in "JQK"):
            self._big_rank(picture, rank, suit)
            return
        if rank in "JQK":
            self._court(picture, suit)
            return
        if self._framed_pips:
            self._draw_frame(picture)
        if rank == "A" or self._plain_pips:
            height = self._pip_size * pick(rng, (1, 1.2, *rng.uniform(1.5, 2.8, 2)))
            stamp(
                picture,
                ink,
                resized(self._signs[suit], height * self._sign_aspect, height),
                middle_x,
                middle_y,
            )
            if height > 1.5 * self._pip_size:
                self._clip(picture, 0.7 * height, 0.7 * height, self._paper)
                for line in range(rng.integers(0, 4)):
                    self._lettering(picture, ink, self.length * (0.72 + 0.07 * line), 0.06 - 0.012 * line)
                if rng.random() < 0.6:
                    self._lettering(picture, ink, self.length * rng.uniform(0.1, 0.2), 0.1)
            return
        pip = self._pips[suit]
        reach_x, reach_y = (
            middle_x - self._inset - pip.shape[1] / 2,
            middle_y - self._top - 0.55 * pip.shape[0],
        )
        for x, y in PIPS[rank]:
            stamp(
                picture, ink, _turned(pip) if y > 0 else pip, middle_x + x * reach_x, middle_y + y * reach_y
            )

    def _big_rank(self, picture: np.ndarray, rank: str, suit: int) -> None:
        """The rank again in the middle, as on decks for poor eyes, often with its suit below."""
        rng, ink, glyph = self._rng, self._inks[suit], self._ranks[rank]
        left, top = round(self._inset), round(self._top)
        if rng.random() < 0.5:
            picture[top:-top, left:-left] = hsv(rng.random(), rng.uniform(0.05, 0.4), 0.92)
        self._draw_frame(picture)
        scale = min(rng.uniform(1.6, 4), (self.width - 2 * left) / glyph.shape[1])
        glyph = resized(glyph, glyph.shape[1] * scale, glyph.shape[0] * scale)
        x, y = self.width / 2, self.length * rng.uniform(0.4, 0.5)
        stamp(picture, ink, glyph, x, y)
        for side in pick(rng, ((), (1,), (1,), (1, -1))):
            stamp(picture, ink, self._pips[suit], x, y + side * 0.65 * (len(glyph) + self._pip_size))

    def _court(self, picture: np.ndarray, suit: int) -> None:
        rng = self._rng
        left, top = round(self._inset * (0.4 if self._wide_courts else 1)), round(self._top)
        width, height = self.width - 2 * left, self.length - 2 * top
        if self._classic_courts:
            art = _redrawn(rng, pick(rng, self._materials.courts), width, height)
            mix = np.eye(3) * rng.uniform(0.5, 1) + rng.normal(0, 0.12, (3, 3))
            mix += (1 - mix.sum(1, keepdims=True)) / 3
            art = cv2.transform(art, mix * np.array(self._paper)[:, None] / 255)
            if self._blue_lines:
                art = cv2.max(art, filled(height, width, (140, 45, 35)))
        else:
            art = filled(height, width, pick(rng, (self._paper, self._paper, any_colour(rng))))
            clip = resized(pick(rng, self._materials.clips[:240]), width, 0.75 * height)
            stamp(art, clip[..., :3].copy(), clip[..., 3].copy(), width / 2, 0.38 * height)
            art[-(height // 2) :] = _turned(art[: height // 2])
        picture[top : top + height, left : left + width] = art
        if self._wide_courts:
            rows, columns = round(self._y + 1.7 * self.size), round(self.strip + 0.1 * self.size)
            picture[:rows, :columns] = picture[-rows:, -columns:] = self._paper
            return
        pip, ink = self._pips[suit], self._inks[suit]
        x, y = left + 0.55 * pip.shape[1], top + 0.62 * pip.shape[0]
        if self._classic_courts:
            cover = np.full((round(0.25 * height), round(0.28 * width)), 255, np.uint8)
            stamp(picture, self._paper, cover, left + 0.14 * width, top + 0.125 * height)
            stamp(picture, self._paper, cover, left + 0.86 * width, top + 0.875 * height)
        stamp(picture, ink, pip, x, y)
        stamp(picture, ink, _turned(pip), self.width - x, self.length - y)
        self._draw_frame(picture)

    def _clip(self, picture: np.ndarray, width: float, height: float, ink: Colour | None = None) -> None:
        """A drawing in the middle of the card, in its own colours or as an engraving in one ink."""
        clip = resized(pick(self._rng, self._materials.clips), width, height)
        colours, mask = clip[..., :3].copy(), clip[..., 3].copy()
        if ink is not None:
            grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
            mask = cv2.multiply(mask, cv2.max(255 - grey, cv2.Canny(grey, 40, 90)), scale=1 / 255)
        stamp(picture, colours if ink is None else ink, mask, self.width / 2, self.length / 2)

    def _lettering(self, picture: np.ndarray, ink: Colour, y: float, share: float, text: str = "") -> None:
        rng = self._rng
        letters = pick(rng, (string.ascii_uppercase + "0268", string.ascii_letters, string.digits))
        text = text or "".join(pick(rng, letters) for _ in range(rng.integers(3, 12)))
        fonts = self._materials.text_fonts if rng.random() < 0.7 else self._materials.display_fonts
        line = glyphs.word(pick(rng, fonts), text)
        height = self.length * share * rng.uniform(0.6, 1.2)
        width = min(height * line.shape[1] / line.shape[0], self.width - 2 * self._inset)
        line = resized(line, width, height)
        upside_down = y > 0.8 * self.length and rng.random() < 0.6
        stamp(picture, ink, _turned(line) if upside_down else line, self.width / 2, y)

    def _joker_body(self, picture: np.ndarray, ink: Colour) -> None:
        rng = self._rng
        width, height = self.width - 2 * self._inset, self.length * rng.uniform(0.45, 0.8)
        if rng.random() < 0.2:
            sign = pick(rng, (glyphs.star, glyphs.jester))(rng)
            stamp(picture, ink, resized(sign, 0.9 * width, 0.9 * width), self.width / 2, self.length / 2)
        else:
            self._clip(picture, width, height, pick(rng, (None, ink)))
        for y in pick(rng, ((), (), (self._y,), (0.86 * self.length,), (self._y, self.length - self._y))):
            self._lettering(picture, ink, y, 0.09, pick(rng, ("JOKER", "JOKER", "Joker")))

    def _joker_marks(self, ink: Colour) -> tuple[list[Mark], float]:
        """The marks, and the size that the index is said to have: a word's is 1.2 letters."""
        rng, size = self._rng, self.size
        font = pick(rng, self._materials.text_fonts if rng.random() < 0.85 else self._materials.display_fonts)
        kind = rng.random()
        if kind < 0.4:
            sign = font["$"] if kind < 0.04 else glyphs.jester(rng) if kind < 0.09 else glyphs.star(rng)
            size *= rng.uniform(0.7, 1.2)
            width = min(size * sign.shape[1] / sign.shape[0], 1.8 * self._x)
            return [(ink, resized(sign, width, size), 0, 0)], size
        if kind < 0.415:
            below = resized(glyphs.star(rng), 0.7 * size, 0.7 * size)
            return [(ink, self._ranks["J"], 0, 0), (ink, below, 0, size)][: pick(rng, (1, 2))], size
        pitch = float(np.clip(size * rng.uniform(0.55, 1.15), 0.042 * self.length, 0.115 * self.length))
        height = pitch * (rng.uniform(0.68, 0.92) if rng.random() < 0.75 else rng.uniform(0.42, 0.68))
        text = pick(rng, ("JOKER",) * 9 + ("Joker", "JOLLY"))
        if kind < 0.49:
            line = cv2.rotate(
                glyphs.word(font, text), pick(rng, (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_90_COUNTERCLOCKWISE))
            )
            return [(ink, resized(line, 1.1 * height, 4.4 * pitch), 0, 1.7 * pitch)], 1.2 * pitch
        stretch = rng.uniform(0.8, 1.35)
        letters = [font[letter] for letter in text]
        if kind < 0.58:
            letters.insert(0, glyphs.star(rng))
        elif kind < 0.62:
            letters[1] = glyphs.star(rng)
        widths = [min(height * stretch * m.shape[1] / m.shape[0], 1.7 * self._x) for m in letters]
        marks = [(ink, resized(m, widths[i], height), 0, i * pitch) for i, m in enumerate(letters)]
        return marks, 1.2 * pitch

    def _strange_marks(self, suit: int) -> list[Mark]:
        """An ornament, a letter that is no rank, or a smudged rank."""
        rng, size, ink = self._rng, self.size, self._inks[suit]
        kind = rng.random()
        if kind < 0.4:
            clip = resized(pick(rng, self._materials.clips), 0.9 * size, size)
            return [(pick(rng, (ink, clip[..., :3].copy())), clip[..., 3].copy(), 0, 0)]
        if kind < 0.7:
            mask = resized(
                pick(rng, self._materials.text_fonts)[pick(rng, "CEFHLMNPTUVWXY")], 0.7 * size, size
            )
        else:
            mask = cv2.GaussianBlur(
                np.pad(self._ranks[pick(rng, RANKS)], round(size / 4)), (0, 0), 0.3 * size
            )
        return [(ink, mask, 0, 0), (ink, self._small_signs[suit], *self._suit_offset)]
