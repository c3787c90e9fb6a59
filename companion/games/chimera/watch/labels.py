"""Puts a sighting in the game's words and the tape's units."""

from collections.abc import Callable
from dataclasses import replace

from companion.games.chimera.watch.jokers import Jokers
from companion.storage.preferences import Area
from companion.watch.changes import Piece, Rest, point, reaches
from vision.imaging.boxes import centre
from vision.process.messages import Sighting
from vision.scenes.observations import CardReading, Doubt, SeenCard

_RIM = 0.35
"""In card lengths from the edge of the play area."""
JOKERS = ("P", "C")


def things(reading: CardReading) -> list[SeenCard | Doubt]:
    return [*reading.cards, *reading.doubts]


def _on_the_table(card: SeenCard, size: tuple[int, int]) -> bool:
    """Cards that are mostly beyond the edge of the picture are in someone's hand."""
    x, y = centre(card.box)
    return min(x, y, size[0] - x, size[1] - y) > 0.2 * max(card.box[2:])


class Labeller:
    """`meaning` gives the card that a face stands for. Only a poker deck has `jokers`."""

    def __init__(self, meaning: Callable[[str], str | None], jokers: Jokers | None, area: Area) -> None:
        self._meaning = meaning
        self._jokers = jokers
        self._area = area

    def rest(self, sighting: Sighting, reading: CardReading) -> Rest:
        """All that shows, as if it had just been laid."""
        arms = reaches(sighting)
        return Rest(
            arms[-1].at if arms else (sighting.began + sighting.ended) / 2,
            arms,
            tuple(self._piece(seen, sighting.size) for seen in things(reading)),
            outside=tuple(
                self._piece(seen, sighting.size)
                for seen in reading.outside
                if _on_the_table(seen, sighting.size)
            ),
            set_down=bool(sighting.set_down),
            unwatched=sighting.first or sighting.obscured,
            photo=sighting.photo is not None,
        )

    def _piece(self, seen: SeenCard | Doubt, size: tuple[int, int]) -> Piece:
        card, guesses, certain, suit = self._named(seen)
        (x, y), length = centre(seen.box), max(seen.box[2:])
        left, top, right, bottom = self._area
        margins = (x - left * size[0], right * size[0] - x, y - top * size[1], bottom * size[1] - y)
        angle = None if seen.angle is None else round(seen.angle)
        rim = min(margins) < _RIM * length
        piece = Piece(0, card, point(x, y, size), round(length / size[0], 4), angle, suit, guesses, certain)
        return replace(piece, rim=rim, stacked=seen.stacked if isinstance(seen, SeenCard) else None)

    def _named(self, seen: SeenCard | Doubt) -> tuple[str | None, tuple[str, ...], bool, str | None]:
        """The card, the guesses at it, whether it is surely a card, and its suit."""
        if isinstance(seen, Doubt):
            if seen.foreign and not self._jokers:  # the box's Chimera has a corner that is like no other
                return None, ("C",), False, None
            if self._jokers and (card := self._jokers.by_look(seen)):
                return card, (), True, None
            faces = (JOKERS if face == "joker" else (self._meaning(face),) for face in seen.guesses)
            guesses = tuple(dict.fromkeys(card for cards in faces for card in cards if card))
            return None, guesses, False, None
        if self._jokers and seen.face == "joker":
            card = self._jokers.which(seen)
            return card, () if card else JOKERS, True, None
        return self._meaning(seen.face), (), True, seen.suit
