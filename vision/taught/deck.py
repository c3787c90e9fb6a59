"""A taught deck: labelled pictures of cards, and the file that holds them."""

import io
import json
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from vision.imaging.pictures import shrunk
from vision.scenes.observations import Frame
from vision.taught.errors import DeckError

FORMAT, VERSION = "table-companion-deck", 1
MAX_PICTURES = 500
MAX_LABEL = 80
MAX_FILE_BYTES, MAX_PICTURE_BYTES = 64_000_000, 63_000_000
"""The second is for all pictures together, and leaves room for the index."""
MAX_MEMBER_BYTES = 500_000
LONGEST_SIDE, SHORTEST_SIDE = 400, 16

_INDEX = "deck.json"
_ENTRY = b"PK\x01\x02"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, Image.DecompressionBombError, EOFError, OSError),
    *(LookupError, OverflowError, RuntimeError, SyntaxError, TypeError, ValueError),
)


@dataclass(frozen=True)
class DeckCard:
    """One taught picture."""

    label: str
    jpeg: bytes = field(repr=False)
    corrected: bool = False
    """Whether it was learnt from a correction in play, and not in a lesson."""

    @property
    def picture(self) -> Frame:
        return _decoded(self.jpeg)


@dataclass(frozen=True)
class Deck:
    """Holds pictures and nothing that a net computed, so it outlives any change to the nets."""

    cards: tuple[DeckCard, ...] = field(default=(), repr=False)

    @property
    def labels(self) -> tuple[str, ...]:
        """In the order in which they were first taught."""
        return tuple(dict.fromkeys(card.label for card in self.cards))

    def pictures(self, label: str) -> tuple[Frame, ...]:
        """Empty for a label that was not taught."""
        return tuple(card.picture for card in self.cards if card.label == label)

    def with_card(self, label: str, picture: Frame, corrected: bool = False) -> "Deck":
        """Adds a picture that the card fills, as `cut_card` and `cut_cards` give."""
        if not _is_label(label):
            raise DeckError("bad_label")
        cards = (*self.cards, DeckCard(label, _encoded(picture), corrected))
        if len(cards) > MAX_PICTURES or sum(len(card.jpeg) for card in cards) > MAX_PICTURE_BYTES:
            raise DeckError("too_large")
        return Deck(cards)

    def without(self, label: str) -> "Deck":
        return Deck(tuple(card for card in self.cards if card.label != label))

    def without_card(self, place: int) -> "Deck":
        """Leaves out the picture at that place in `cards`."""
        return Deck(tuple(card for number, card in enumerate(self.cards) if number != place))

    def without_corrections(self) -> "Deck":
        return Deck(tuple(card for card in self.cards if not card.corrected))

    def to_bytes(self) -> bytes:
        """The same deck always gives the same bytes."""
        members = {f"{number:03}.jpg": card.jpeg for number, card in enumerate(self.cards)}
        cards = [
            {"label": card.label, "picture": name} | ({"corrected": True} if card.corrected else {})
            for card, name in zip(self.cards, members, strict=True)
        ]
        index = json.dumps({"format": FORMAT, "version": VERSION, "cards": cards}, indent=1).encode()
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in {_INDEX: index, **members}.items():
                archive.writestr(zipfile.ZipInfo(name), data)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Deck":
        # Opening a zip file builds an object for each entry of its directory, so those are counted first.
        if len(data) > MAX_FILE_BYTES or data.count(_ENTRY) > 4 * MAX_PICTURES:
            raise DeckError("too_large")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return Deck(_cards_in(archive))
        except DeckError:
            raise
        except _DAMAGE as error:
            raise DeckError("not_a_deck") from error


def check_picture(picture: Frame) -> None:
    if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or min(picture.shape[:2]) < SHORTEST_SIDE:
        raise DeckError("bad_picture")


def _cards_in(archive: zipfile.ZipFile) -> tuple[DeckCard, ...]:
    index = json.loads(_member(archive, _INDEX))
    if index["format"] != FORMAT or index["version"] < 1 or not isinstance(index["cards"], list):
        raise DeckError("not_a_deck")
    if index["version"] > VERSION:
        raise DeckError("newer_format")
    if len(index["cards"]) > MAX_PICTURES:
        raise DeckError("too_large")
    cards, room = [], MAX_PICTURE_BYTES
    for card in index["cards"]:
        if not _is_label(card["label"]):
            raise DeckError("not_a_deck")
        data = _member(archive, card["picture"])
        if (room := room - len(data)) < 0:
            raise DeckError("too_large")
        _decoded(data)
        cards.append(DeckCard(card["label"], data, card.get("corrected") is True))
    return tuple(cards)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    # Python bounds what it unpacks at a time for these two methods only.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DeckError("not_a_deck")
    with archive.open(name) as member:
        data = member.read(MAX_MEMBER_BYTES + 1)
    if len(data) > MAX_MEMBER_BYTES:
        raise DeckError("too_large")
    return data


def _is_label(label: object) -> bool:
    if not isinstance(label, str) or not label.strip() or len(label) > MAX_LABEL:
        return False
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in label)


def _encoded(picture: Frame) -> bytes:
    check_picture(picture)
    picture = shrunk(picture, LONGEST_SIDE)
    check_picture(picture)
    if picture.shape[1] > picture.shape[0]:
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
    file = io.BytesIO()
    Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _decoded(data: bytes) -> Frame:
    with Image.open(io.BytesIO(data), formats=("JPEG",)) as image:
        if image.height > LONGEST_SIDE or image.width > LONGEST_SIDE:
            raise DeckError("too_large")
        if not SHORTEST_SIDE <= image.width <= image.height:
            raise DeckError("not_a_deck")
        return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
