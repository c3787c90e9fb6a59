"""Remembers the cards that lie in the play area, so as to tell which are new."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from vision.imaging.boxes import centre, contains, shift
from vision.scenes.observations import Box, CardReading, Doubt, SeenCard

_IN_PLACE = 0.3
"""In card lengths. The box of a partly covered card is an estimate, and wanders."""


@dataclass(eq=False)
class Piece:
    """A physical card, or something that might be one."""

    seen: SeenCard | Doubt
    card: str | None = None
    """What it is in the game, once that is known."""
    move: int | None = None
    """How many moves stood once it was entered. None: it lies there but is no play."""
    visible: bool = True

    @property
    def box(self) -> Box:
        return self.seen.box


@dataclass
class Change:
    new: list[Piece] = field(default_factory=list)
    swept: bool = False
    """Played cards lay there, and none is left."""
    shuffled: bool = False
    """Cards that cannot be told from their twins are in new places, so some may be new."""
    covered_doubt: bool = False
    """Something unread lies where a known card is hidden. It is probably that card."""


class Lying:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []

    def add(self, pieces: Iterable[Piece], move: int | None) -> None:
        for piece in pieces:
            piece.move = move
            self.pieces.append(piece)

    def unplay(self, standing: int) -> None:
        """Cards whose move was undone go on lying there, as no play."""
        for piece in self.pieces:
            if piece.move is not None and piece.move > standing:
                piece.move = None

    def forget_hidden(self) -> None:
        self.pieces = [piece for piece in self.pieces if piece.visible]

    def compare(self, reading: CardReading) -> Change:
        had_plays = any(piece.visible and piece.move is not None for piece in self.pieces)
        fresh, missing, change = list(reading.cards), list(self.pieces), Change()
        _pair(missing, fresh, suit=True, near=True)
        _pair(missing, fresh, suit=False, near=True)
        # Cards that are no play are followed only together. If some come back in another play, they are new.
        idle = [piece for piece in missing if piece.move is None and isinstance(piece.seen, SeenCard)]
        followed = idle if _all_among(idle, fresh) and len(idle) == len(fresh) else []
        movable = [piece for piece in missing if piece.move is not None] + followed
        moved = _pair(movable, fresh, suit=True, near=False)
        twins = _pair([piece for piece in movable if piece.visible], fresh, suit=False, near=False)
        missing = [piece for piece in missing if piece not in moved and piece not in twins]

        doubts = []
        for doubt in reading.doubts:
            under = [piece for piece in missing if contains(piece.box, centre(doubt.box))]
            if under:
                closest = min(under, key=lambda piece: shift(piece.box, doubt.box))
                missing.remove(closest)
                change.covered_doubt |= isinstance(closest.seen, SeenCard)
            else:
                doubts.append(doubt)

        for piece in self.pieces:
            piece.visible = piece not in missing
        change.new = [*map(Piece, fresh), *map(Piece, doubts)]
        change.shuffled = bool(twins and change.new)
        change.swept = had_plays and not any(
            piece.visible and piece.move is not None for piece in self.pieces
        )
        # A played card may only be covered, and show again. One that is no play leaves no trace.
        self.pieces = [
            piece
            for piece in self.pieces
            if piece.visible or (piece.move is not None and (change.new or not change.swept))
        ]
        return change


def _same(known: SeenCard | Doubt, card: SeenCard, *, suit: bool, near: bool) -> bool:
    if isinstance(known, Doubt):
        return near and not suit and shift(known.box, card.box) < _IN_PLACE and card.face in known.guesses
    if known.face != card.face or (near and shift(known.box, card.box) > _IN_PLACE):
        return False
    if known.suit and card.suit:
        return known.suit == card.suit
    return not suit


def _pair(pieces: list[Piece], cards: list[SeenCard], *, suit: bool, near: bool) -> list[Piece]:
    """Takes pieces and the cards that they are out of both lists, closest first. Returns those pieces."""
    pairs = [
        (piece, card) for piece in pieces for card in cards if _same(piece.seen, card, suit=suit, near=near)
    ]
    paired = []
    for piece, card in sorted(pairs, key=lambda pair: shift(pair[0].box, pair[1].box)):
        if piece in pieces and card in cards:
            pieces.remove(piece)
            cards.remove(card)
            if card.suit or not getattr(piece.seen, "suit", None):
                piece.seen = card
            paired.append(piece)
    return paired


def _all_among(pieces: Sequence[Piece], cards: Sequence[SeenCard]) -> bool:
    faces = [card.face for card in cards]
    wanted = [piece.seen.face for piece in pieces if isinstance(piece.seen, SeenCard)]
    return all(wanted.count(face) <= faces.count(face) for face in wanted)
