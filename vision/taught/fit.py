"""Finds the indices of a deck's pictures and embeds them. That is all the fitting there is, and it is stored."""

import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices import describer, finder
from vision.indices.crops import CLOSE, cropped, sizes
from vision.indices.describer import DIMENSIONS, SYMBOL, describe, normalised
from vision.net import Array
from vision.scenes.observations import Frame
from vision.taught.deck import Deck, DeckCard
from vision.taught.indices import LENGTH, SIDE, card_indices

TEMPLATE = np.dtype(
    [
        ("embedding", "f4", DIMENSIONS),
        ("text", "f4", SYMBOL + 1),
        ("crop", "u1", (CLOSE.height, CLOSE.width, 3)),
        ("reach", "f4", 2),
        ("margin", "f4", 2),
        ("right", "f4"),
    ]
)
"""One index of a taught picture. Its reach, margin and side are as a `Corner` has them."""

Fit = dict[str, Array]
"""The templates of each picture, by its `key`."""

_METHOD = b"4"
"""Change this with the way in which templates are made, so that stored fits are made again."""
_PLAYED_GLYPH = 13
"""Pixels. Each index is also embedded as coarse as a camera over the table may see it."""


def fitted(deck: Deck, known: Mapping[str, Array]) -> Fit:
    """Only the pictures that are not `known` cost time."""
    fit = {}
    for card in deck.cards:
        if (name := key(card)) in known:
            fit[name] = known[name]
        elif name not in fit:
            fit[name] = _templates(card.picture)
    return fit


def key(card: DeckCard) -> str:
    return hashlib.sha256(_nets() + card.jpeg).hexdigest()[:24]


def stored(path: Path) -> Fit:
    """Empty if the file is missing or damaged, since it can be made again."""
    try:
        with np.load(io.BytesIO(path.read_bytes())) as file:
            keys, owners, templates = file["keys"], file["owners"], file["templates"].astype(TEMPLATE)
            return {str(name): templates[owners == number] for number, name in enumerate(keys)}
    except (OSError, EOFError, LookupError, TypeError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return {}


def store(fit: Fit, path: Path) -> None:
    """On a full or read-only disk the deck is still read, and is fitted again at the next start."""
    owners = np.repeat(np.arange(len(fit)), [len(templates) for templates in fit.values()])
    unfinished = path.with_suffix(f".{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            templates = np.concatenate([np.empty(0, TEMPLATE), *fit.values()])
            np.savez(file, keys=list(fit), owners=owners, templates=templates)
        unfinished.replace(path)
    except OSError:
        with suppress(OSError):
            unfinished.unlink()


@cache
def _nets() -> bytes:
    return hashlib.sha256(_METHOD + finder.MODEL.read_bytes() + describer.MODEL.read_bytes()).digest()


def _templates(picture: Frame) -> Array:
    found = card_indices(picture)
    templates = np.empty(len(found.poses), TEMPLATE)
    if len(templates):
        soft = cv2.GaussianBlur(found.square, (0, 0), 0.7 * float(sizes(found.poses)[0]) / _PLAYED_GLYPH)
        views = [describe(Pyramid(square), found.poses, careful=True) for square in (found.square, soft)]
        templates["embedding"] = normalised(views[0].embeddings + views[1].embeddings)
        templates["text"] = (views[0].texts + views[1].texts) / 2
        templates["crop"] = cropped(Pyramid(found.square), found.poses, CLOSE)
        offsets = SIDE / 2 - found.poses[:, :2]
        templates["reach"] = np.abs(offsets) / sizes(found.poses)[:, None]
        halves = LENGTH / 2 * np.array([picture.shape[1] / len(picture), 1])
        templates["margin"] = (halves - np.abs(offsets)) / sizes(found.poses)[:, None]
        # Where a card has an index on each side, the one may pass for the other.
        right = offsets.prod(1) < 0
        templates["right"] = (right + right.mean()) / 2
    return templates
