"""Work that the table hands to the camera's process, which has OpenCV and the nets loaded already.

Each job imports what it needs when it runs, so that the table's process loads none of it.
"""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vision.process.messages import WHOLE_FRAME, Area, Assignment, Reading

if TYPE_CHECKING:
    from vision.process.camera_loop import CameraLoop
    from vision.taught import Deck


@dataclass(frozen=True)
class PictureReading:
    scene: Reading
    ms: float
    scale: float = 1.0
    """Multiply the scene's coordinates by this to get those of the picture as it was given."""
    size: tuple[int, int] = (0, 0)
    jpeg: bytes = b""
    advice: tuple[str, ...] = ()


def read_photo(loop: "CameraLoop", assignment: Assignment, photo: bytes) -> PictureReading:
    from vision.imaging.pictures import decode_picture

    picture, reader = decode_picture(photo), loop.reader(assignment)
    started = time.perf_counter()
    scene, frame = reader.look(lambda: picture.frame, WHOLE_FRAME)
    return PictureReading(
        scene, 1000 * (time.perf_counter() - started), picture.scale, (frame.shape[1], frame.shape[0])
    )


def preview(loop: "CameraLoop", assignment: Assignment, area: Area, mirrored: bool = False) -> PictureReading:
    """What the camera sees now, what is read in it, and what is wrong with the picture."""
    from vision.imaging.pictures import to_jpeg
    from vision.imaging.quality import advice

    frame, reader = loop.grab(), loop.reader(assignment)
    if mirrored:
        frame = frame[:, ::-1].copy()
    started = time.perf_counter()
    scene, _ = reader.look(lambda: frame, area)
    ms = 1000 * (time.perf_counter() - started)
    faults = advice(frame, area, [card.box for card in getattr(scene, "cards", ())])
    if "blurred" in faults:
        loop.refocus()
    return PictureReading(scene, ms, 1.0, (frame.shape[1], frame.shape[0]), to_jpeg(frame, 960, 75), faults)


def cut_for_teaching(loop: "CameraLoop", photo: bytes | None) -> list[bytes]:
    """A picture of each card in a photo or, without one, in the camera's play area."""
    from vision.imaging.pictures import decode_picture, to_jpeg, within
    from vision.taught import cut_cards

    frame = decode_picture(photo).frame if photo is not None else within(loop.grab(), loop.orders.area)
    return [to_jpeg(card, quality=95) for card in cut_cards(frame)]


@dataclass(frozen=True)
class BuiltDeck:
    file: bytes
    labels: tuple[str, ...]
    confusable: list[tuple[str, str]]
    suspects: frozenset[int] = frozenset()
    """The places, among the cards that were added, of those that look like another kind or like no card."""


def build_deck(loop: "CameraLoop", old: bytes | None, cards: list[tuple[str, bytes]]) -> BuiltDeck:
    """A deck with these cards added, checked against itself."""
    from vision.taught import review

    deck = _deck(old, cards, corrected=False)
    found, first = review(deck), len(deck.cards) - len(cards)
    suspects = {place - first for place in (*found.not_cards, *dict(found.strays)) if place >= first}
    return BuiltDeck(deck.to_bytes(), deck.labels, found.confusable, frozenset(suspects))


def add_cards(loop: "CameraLoop", old: bytes | None, cards: list[tuple[str, bytes]]) -> bytes:
    """Adds what a correction taught. It makes no check, which would blind the camera in mid-game."""
    return _deck(old, cards, corrected=True).to_bytes()


def forget_corrections(loop: "CameraLoop", old: bytes) -> bytes | None:
    """None if that leaves no card."""
    deck = _deck(old, [], corrected=False).without_corrections()
    return deck.to_bytes() if deck.cards else None


def _deck(old: bytes | None, cards: list[tuple[str, bytes]], *, corrected: bool) -> "Deck":
    from vision.imaging.pictures import decode_picture
    from vision.taught import Deck

    deck = Deck() if old is None else Deck.from_bytes(old)
    for label, picture in cards:
        deck = deck.with_card(label, decode_picture(picture).frame, corrected)
    return deck
