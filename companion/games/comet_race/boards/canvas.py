"""A few shapes on a Pillow picture, in units that do not depend on its resolution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from PIL import Image, ImageDraw, ImageFont

INK = "#232043"
WHITE = "#fffdf7"


@dataclass(frozen=True)
class Canvas:
    """Coordinates come in flat sequences: x, y, x, y and so on."""

    image: Image.Image
    scale: float
    origin: tuple[float, float] = (0, 0)

    def at(self, x: float, y: float, zoom: float = 1) -> "Canvas":
        """The same picture, with the origin moved to (x, y) and everything `zoom` times as large."""
        return replace(self, origin=self._points((x, y))[0], scale=self.scale * zoom)

    def box(self, corners: Sequence[float], fill: str, radius: float = 0) -> None:
        self._pen().rounded_rectangle(self._points(corners), radius * self.scale, fill)

    def oval(self, corners: Sequence[float], fill: str) -> None:
        self._pen().ellipse(self._points(corners), fill)

    def dot(self, x: float, y: float, radius: float, fill: str) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill)

    def pie(self, corners: Sequence[float], start: float, end: float, fill: str) -> None:
        first, second = self._points(corners)
        self._pen().pieslice((first, second), start, end, fill)

    def shape(self, points: Sequence[float], fill: str) -> None:
        self._pen().polygon(self._points(points), fill)

    def line(self, points: Sequence[float], fill: str, width: float) -> None:
        self._pen().line(self._points(points), fill, max(1, round(width * self.scale)))
        for x, y in zip(points[::2], points[1::2], strict=True):
            self.dot(x, y, width / 2, fill)

    def text(self, x: float, y: float, words: str, size: float, fill: str = INK, fit: float = 0) -> None:
        """Bold and centred. With `fit`, it shrinks to that width."""
        pixels = size * self.scale
        if fit:
            pixels *= min(1, fit * self.scale / _font(round(pixels)).getlength(words))
        where, font = self._points((x, y))[0], _font(round(pixels))
        self._pen().text(where, words, fill, font, "mm", stroke_width=round(pixels / 40), stroke_fill=fill)

    def _pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image, "RGBA")

    def _points(self, flat: Sequence[float]) -> list[tuple[float, float]]:
        left, top = self.origin
        return [
            (left + x * self.scale, top + y * self.scale) for x, y in zip(flat[::2], flat[1::2], strict=True)
        ]


@cache
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, pixels))
