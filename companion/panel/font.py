"""Text for the OLED: 13 pixel rows, from two bitmap fonts, with each glyph only as wide as its ink."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROW = 13
_FOLDER = Path(__file__).parent / "fonts"
_FONTS = (("6x13.pcf.gz", 13), ("fusion-pixel-12px-tc.woff2", 12))
_BASELINE = 11
_UNASSIGNED = "\U0010fffd"
_SPACE = 4
_SCRAMBLE = 40503
"""Odd, so it keeps code points apart, and large, so that neighbours differ in many bits."""
THIN_SPACE = "\u2009"
_NEVER_FIRST = "，。、：；！？）」"


@cache
def _font(index: int) -> ImageFont.FreeTypeFont:
    name, size = _FONTS[index]
    return ImageFont.truetype(_FOLDER / name, size, layout_engine=ImageFont.Layout.BASIC)


def _drawn(letter: str, index: int) -> Image.Image:
    image = Image.new("1", (16, ROW))
    ImageDraw.Draw(image).text((1, _BASELINE), letter, 1, _font(index), "ls")
    return image


@lru_cache(maxsize=2048)
def glyph(letter: str) -> Image.Image | None:
    """None if neither font has it."""
    if letter.isspace():
        return Image.new("1", (2 if letter == THIN_SPACE else _SPACE, ROW))
    for index in range(len(_FONTS)):
        image = _drawn(letter, index)
        if (box := image.getbbox()) and image != _drawn(_UNASSIGNED, index):
            wide = unicodedata.east_asian_width(letter) in "WF"
            if wide and letter.isalpha():
                return image.crop((1, 0, 13, ROW))
            return image.crop((box[0] - wide, 0, box[2] + 1 + 2 * wide, ROW))
    return None


def drawable(text: str) -> str:
    """Without what draws nothing, and with a symbol that no font has spelled out if one word names it."""
    return "".join(map(_drawable_letter, text))


@lru_cache(maxsize=2048)
def _drawable_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if category in ("Cf", "Mn"):
        return ""
    if category == "So" and glyph(letter) is None:
        name = unicodedata.name(letter, "").removesuffix(" FACE")
        return name.title() if name.isalpha() else letter
    return letter


@lru_cache(maxsize=256)
def _stand_in(letter: str) -> Image.Image:
    """For a letter that no font has: a box whose pattern is its code point, so that no two look alike."""
    image = Image.new("1", (11, ROW))
    ImageDraw.Draw(image).rectangle((0, 1, 9, 10), outline=1)
    pattern = ord(letter) * _SCRAMBLE % 2**16
    for bit in range(16):
        x, y = 1 + 2 * (bit % 4), 2 + 2 * (bit // 4)
        image.paste(pattern >> bit & 1, (x, y, x + 2, y + 2))
    return image


def _glyphs(text: str) -> list[Image.Image]:
    return [glyph(letter) or _stand_in(letter) for letter in drawable(text)]


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    return sum(shape.width for shape in _glyphs(text))


def write(image: Image.Image, x: int, y: int, text: str, ink: int = 1) -> None:
    for shape in _glyphs(text):
        image.paste(255 * ink, (x, y), shape)
        x += shape.width


def fit(text: str, room: int, mark: str = "…") -> str:
    if width(text) <= room:
        return text
    while text and width(text + mark) > room:
        text = text[:-1]
    return text.rstrip() + mark


def padded(text: str, room: int) -> str:
    return text + THIN_SPACE * max(0, (room - width(text)) // width(THIN_SPACE))


def wrap(text: str, room: int) -> list[str]:
    """Breaks at spaces, and anywhere in Chinese or in a word that is too long."""
    rows = []
    while width(text) > room:
        end = max(1, len(fit(text, room, "")))
        if end > 1 and text[end] in _NEVER_FIRST:
            end -= 1
        elif " " in text[: end + 1] and unicodedata.east_asian_width(text[end]) != "W":
            end = max(1, text.rindex(" ", 0, end + 1))
        rows.append(text[:end])
        text = text[end:].lstrip()
    return [*rows, text] if text or not rows else rows


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Names that fit `room` and can still be told apart: whole, by one word, by both ends, or numbered."""
    names = [drawable(name).strip() or name for name in names]
    shortenings: list[Callable[[str], str]] = [
        lambda name: fit(_given_name(name), room, ""),
        lambda name: fit(name.split()[-1], room, ""),
        lambda name: fit(name, room, ""),
        lambda name: name[0] + fit(name[:0:-1], room - width(name[0]), "…")[::-1],
    ]
    short = [""] * len(names)
    for shorten in shortenings:
        tried = [
            settled or (name if width(name) <= room else shorten(name))
            for settled, name in zip(short, names, strict=True)
        ]
        short = [name if tried.count(name) == 1 and width(name) <= room else "" for name in tried]
        if all(short):
            return short
    return [fit(f"{number}{name}", room, "") for number, name in enumerate(names, 1)]


def _given_name(name: str) -> str:
    """It comes last in Chinese and Vietnamese."""
    words = name.split()
    if unicodedata.east_asian_width(name[-1]) == "W":
        return name[-2:]
    return words[0] if name.isascii() and len(words) < 3 else words[-1]
