"""Invents decks: one style, then faces by rank and suit, so that near twins arise as in real decks."""

import cv2
import numpy as np

from training.common.paint import filled, pick, rounded_mask
from training.taught import paint
from training.taught.material import SUITS, SYMBOLS, Material, lettering
from training.taught.paint import colour, fit, stamp

LENGTH = 240
RANKS = [*"123456789", "10", "11", "12", *"AJQKHPCBDUO", "0", "+2", "13", "X", "V"]
TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT = range(4)
INDEX_PLACES = [(0, 2)] * 10 + [(0, 1, 2, 3)] * 4 + [(0, 1), (0, 1), (0,), (0,), (0,), (1, 3), (), ()]


class InventedDeck:
    """Faces and the back are B, G, R, alpha pictures, `LENGTH` pixels tall."""

    def __init__(self, seed: int, material: Material) -> None:
        self.seed, self.material = seed, material
        rng = np.random.default_rng([seed, 0])
        self.kind = pick(
            rng, ["classic"] * 8 + ["framed"] * 6 + ["bleed"] * 5 + ["plain"] * 2 + ["worded"] * 2
        )
        self.width = round(
            LENGTH * (rng.uniform(0.57, 0.75) if rng.random() < 0.94 else rng.uniform(0.75, 1))
        )
        self.radius = 0 if rng.random() < 0.12 else rng.uniform(4, 15)
        self.paper = colour(rng, (0, 14 if rng.random() < 0.75 else 60), (225, 256))
        self.border = pick(rng, [self.paper] * 4 + [(20, 20, 20), colour(rng), None])
        self.margin = int(rng.integers(4, 16))
        self.mount = pick(rng, [(18, 18, 18), colour(rng), colour(rng)]) if rng.random() < 0.08 else None
        self.ranks = [RANKS[n] for n in rng.permutation(len(RANKS))[:13]]
        self.font, self.weight = pick(rng, material.fonts), pick(rng, [0, 0, 0, 1, 2])
        self._choose_suits(rng)
        self.places = () if self.kind == "worded" and seed % 3 else pick(rng, INDEX_PLACES)
        self.glyph = LENGTH * (rng.uniform(0.06, 0.115) if rng.random() < 0.75 else rng.uniform(0.115, 0.18))
        self.squeeze = rng.uniform(0.6, 1.1)
        self.inset = rng.uniform(3, 10, 2) + (self.kind == "framed") * pick(rng, [0, self.margin * 0.7])
        self.index_parts = pick(rng, ["both"] * 7 + ["rank", "rank", "suit"])
        on_paper = self.kind in ("classic", "plain")
        self.badge = pick(rng, [None] * (14 if on_paper else 3) + ["disc", "plate", "banner"])
        self.light_ink = rng.random() < (0.5 if self.badge or not on_paper else 0)
        self.art_follows = pick(rng, ["card", "card", "rank", "rank", "suit", "deck"])
        self.plain_field, self.text_box, self.keyline, self.two_way = rng.random(4) < (0.35, 0.3, 0.3, 0.3)
        self._faces: dict[tuple[int, int], np.ndarray] = {}
        self.back = self._finish(self._back(rng))

    def face(self, rank: int, suit: int) -> np.ndarray:
        if (rank, suit) not in self._faces:
            key = {"card": (rank, suit), "rank": (rank, 9), "suit": (99, suit), "deck": (99, 9)}
            rng = np.random.default_rng([self.seed, 1, *key[self.art_follows]])
            canvas = getattr(self, f"_{self.kind}")(rng, rank, suit)
            if self.keyline:
                far = self.width - 4, LENGTH - 4
                cv2.rectangle(canvas, (3, 3), far, pick(rng, self.inks[:1]), 1)
            self._add_indices(canvas, rank, suit)
            self._faces[rank, suit] = self._finish(canvas)
        return self._faces[rank, suit]

    def _choose_suits(self, rng: np.random.Generator) -> None:
        french = rng.random() < (0.7 if self.kind == "classic" else 0.15)
        signs = SUITS if french else [SYMBOLS[n] for n in rng.permutation(len(SYMBOLS))[:4]]
        if not french and rng.random() < 0.2:
            signs = [signs[0]] * 4
        font = pick(rng, self.material.symbol_fonts)
        self.signs = [lettering(font, sign) for sign in signs]
        hues = (rng.integers(180) + np.arange(4) * 45 + rng.integers(-9, 10, 4)) % 180
        hsv = np.uint8([[[hue, rng.integers(140, 256), rng.integers(110, 230)] for hue in hues]])
        self.inks = [tuple(ink) for ink in cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0].tolist()]
        black, red = (25, 22, 22), (*rng.integers(15, 70, 2).tolist(), int(rng.integers(180, 240)))
        if french:
            self.inks = [black, red, black, red]
        elif rng.random() < 0.5:
            self.inks[0] = black

    def _classic(self, rng: np.random.Generator, rank: int, suit: int) -> np.ndarray:
        canvas = filled(LENGTH, self.width, self.paper)
        side = int(min(self.inset[0] + self.glyph * 0.8 + 2, self.width * 0.3))
        if rank >= 9:
            top = int(self.inset[1] + 14)
            panel = filled(LENGTH - 2 * top, self.width - 2 * side, self.paper)
            robes = [(60, 25, 20), (40, 40, 210), (50, 200, 235), self.paper, colour(rng)]
            paint.scribble(rng, panel, 30, robes)
            fit(panel, self.material.clip(rng), panel.shape[1] / 2, 50, 90)
            fit(panel, self.signs[suit], 18, 22, 30, self.inks[suit])
            panel[-(len(panel) // 2) :] = panel[: len(panel) // 2][::-1, ::-1]
            canvas[top:-top, side:-side] = panel
            if self.seed % 4:
                cv2.rectangle(canvas, (side, top), (self.width - side, LENGTH - top), robes[0], 1)
            return canvas
        size = 28 + self.seed % 17
        rows = (rank + 1) // 2
        for y in np.linspace(48, LENGTH - 48, rows) if rows > 1 else [LENGTH / 2] * rows:
            sign = self.signs[suit][:: 1 if y <= LENGTH / 2 else -1].copy()
            for x in (side + size * 0.4, self.width - side - size * 0.4):
                fit(canvas, sign, x, y, size, self.inks[suit])
        if rank % 2 == 0:
            fit(canvas, self.signs[suit], self.width / 2, LENGTH * 0.4, size, self.inks[suit])
        return canvas

    def _plain(self, rng: np.random.Generator, rank: int, suit: int) -> np.ndarray:
        canvas = filled(LENGTH, self.width, self.paper)
        if self.plain_field:
            ink = lettering(self.font, self.ranks[rank], 2)
            fit(canvas, ink, self.width / 2, LENGTH / 2, 85, self.inks[suit])
        elif self.two_way:
            fit(canvas, self.material.clip(rng), self.width / 2, LENGTH / 2, self.width * 0.8)
        else:
            for n in range(count := rank % 3 + 1):
                sign, y = self.signs[rank // 3 % 4], LENGTH / 2 + (n - (count - 1) / 2) * 62
                stamp(canvas, sign, self.width / 2, y, self.width * 0.6, 48, self.inks[suit])
        return canvas

    def _bleed(self, rng: np.random.Generator, rank: int, suit: int) -> np.ndarray:
        base = self.inks[suit] if self.seed % 4 else colour(rng, (0, 255), (20, 255))
        if not self.light_ink:
            base = tuple(int(0.35 * part + 155) for part in base)
        if self.plain_field:
            canvas = filled(LENGTH, self.width, base)
            if self.seed % 2:
                cv2.ellipse(
                    canvas, ((self.width / 2, LENGTH / 2), (110, 190), 25), self.paper, -1, cv2.LINE_AA
                )
            ink = lettering(self.font, self.ranks[rank], 2)
            fit(canvas, ink, self.width / 2, LENGTH / 2, 80, self.inks[suit])
        else:
            canvas = paint.illustration(rng, self.material, LENGTH, self.width, base)
        if self.text_box:
            canvas[150:222, 16:-16] = self.paper
            for y in range(160, 216, 12):
                paint.write(rng, canvas, self.font, self.width / 2, y, self.width - 40, 8, (30, 30, 30))
            paint.write(rng, canvas, self.font, self.width * 0.55, 24, self.width * 0.5, 13, self.paper)
        elif self.two_way:
            canvas[LENGTH // 2 :] = canvas[: LENGTH // 2][::-1, ::-1]
        return canvas

    def _worded(self, rng: np.random.Generator, rank: int, suit: int) -> np.ndarray:
        """An event card: a title, a picture, and lines of text in which one number changes."""
        canvas, middle = filled(LENGTH, self.width, self.paper), self.width / 2
        band, top, line = self.inks[suit * (self.seed % 2)], 30 + self.seed % 15, 8 + self.seed % 7
        canvas[:top] = band
        paint.write(rng, canvas, self.font, middle, top / 2 + 2, self.width - 30, 16, self.paper)
        if not self.plain_field:
            canvas[top + 6 : 135, 12:-12] = paint.illustration(
                rng, self.material, 129 - top, self.width - 24, band
            )
        elif self.text_box:
            fit(canvas, self.material.clip(rng), middle, 90, 80)
        rows = np.arange(150, 225, line * 1.4)[: 2 + self.seed % 4]
        for y in rows[1:]:
            paint.write(rng, canvas, self.font, middle, y, self.width - 24, line, (30, 30, 30))
        words = lettering(self.font, pick(rng, paint.WORDS.split("|"))[:10])
        stamp(canvas, words, middle - 18, rows[0], self.width * 0.5, line, (30, 30, 30))
        fit(
            canvas,
            lettering(self.font, self.ranks[rank], 1),
            self.width * 0.8,
            rows[0],
            line + 2,
            (30, 30, 30),
        )
        fit(canvas, self.signs[suit], self.width - 18, LENGTH - 16, 16, band)
        return self._frame(canvas, self.border or band, 5) if self.two_way else canvas

    def _framed(self, rng: np.random.Generator, rank: int, suit: int) -> np.ndarray:
        return self._frame(self._bleed(rng, rank, suit), self.border or self.inks[suit], self.margin)

    def _frame(self, picture: np.ndarray, border: paint.Colour, margin: int) -> np.ndarray:
        canvas = filled(LENGTH, self.width, border)
        inner = picture[margin:-margin, margin:-margin]
        panel = np.dstack([inner, rounded_mask(*inner.shape[1::-1], self.radius * (self.seed % 3) / 2)])
        stamp(canvas, panel, self.width / 2, LENGTH / 2, *inner.shape[1::-1])
        return canvas

    def _back(self, rng: np.random.Generator) -> np.ndarray:
        base = colour(rng, (90, 255), (40, 210))
        ink = pick(rng, [self.paper, colour(rng), tuple(min(255, part + 45) for part in base)])
        if rng.random() < 0.8:
            canvas = paint.pattern(rng, self.material, LENGTH, self.width, base, ink)
        else:
            canvas = paint.wash(rng, LENGTH, self.width, base, 8)
            paint.scribble(rng, canvas, pick(rng, [0, 40, 80]), [ink, base])
        canvas[:, -(self.width // 2) :] = canvas[:, : self.width // 2][:, ::-1]
        canvas[LENGTH // 2 :] = canvas[: LENGTH // 2][::-1]
        if rng.random() < 0.5:
            centre = self.width // 2, LENGTH // 2
            cv2.circle(canvas, centre, int(rng.integers(20, 50)), pick(rng, [base, ink]), -1, cv2.LINE_AA)
            fit(canvas, pick(rng, self.signs), *centre, 40, pick(rng, [self.paper, colour(rng)]))
        if rng.random() < 0.75:
            canvas = self._frame(canvas, pick(rng, [self.paper, self.paper, base]), int(rng.integers(6, 16)))
        return canvas

    def _add_indices(self, canvas: np.ndarray, rank: int, suit: int) -> None:
        glyph = lettering(self.font, self.ranks[rank], self.weight)
        width = min(glyph.shape[1] * self.glyph / len(glyph) * self.squeeze, self.glyph * 0.95)
        ink, plate = (self.paper, self.inks[suit]) if self.light_ink else (self.inks[suit], self.paper)
        for place in self.places:
            view = canvas if place < BOTTOM_RIGHT else np.ascontiguousarray(canvas[::-1, ::-1])
            x, y = self.inset + self.glyph * np.array([0.42, 0.55])
            x = self.width - x if place in (TOP_RIGHT, BOTTOM_LEFT) else x
            if self.badge == "disc":
                cv2.circle(view, (round(x), round(y)), round(self.glyph * 0.75), plate, -1, cv2.LINE_AA)
            elif self.badge:
                tall = self.glyph * (2.3 if self.badge == "plate" else 3.6)
                stamp(view, rounded_mask(30, 60, 8), x, y + self.glyph * 0.4, self.glyph * 1.2, tall, plate)
            elif self.light_ink and self.seed % 2 and self.index_parts != "suit":
                stamp(view, glyph, x + 1, y + 1, width + 2, self.glyph + 2, (20, 20, 20))
            if self.index_parts == "suit":
                fit(view, self.signs[suit], x, y, self.glyph, ink)
            else:
                stamp(view, glyph, x, y, width, self.glyph, ink)
            if self.index_parts == "both":
                below = plate if self.badge == "disc" and self.light_ink else ink
                fit(view, self.signs[suit], x, y + self.glyph * 1.05, self.glyph * 0.72, below)
            if view is not canvas:
                canvas[:] = view[::-1, ::-1]

    def _finish(self, canvas: np.ndarray) -> np.ndarray:
        card = np.dstack([canvas, rounded_mask(self.width, LENGTH, self.radius)])
        if self.mount is None:
            return card
        canvas, rim = filled(LENGTH, self.width, self.mount), 8 + self.seed % 12
        stamp(canvas, card, self.width / 2, LENGTH / 2, self.width - rim, LENGTH - rim)
        return np.dstack([canvas, rounded_mask(self.width, LENGTH, 0)])
