"""Reads the cards of the play area, from several frames if the first leaves a doubt."""

from collections.abc import Callable
from dataclasses import replace

from vision.imaging.boxes import centre, contains, heaps
from vision.imaging.stacks import StackSpotter
from vision.process.messages import Area
from vision.scenes.observations import Box, CardReader, CardReading, Doubt, Frame, SeenCard

Thing = SeenCard | Doubt

_MARGINS = (0.03, 0.1)
_ROOM = 4
_FRAMES = 3
_FAN_STEP = 0.33
"""In card lengths. A won pile that only touches a play is further from it than this."""


class CardScene:
    """Gives the cards of the play area. A reading is sure only if no frame that it tried leaves a card unread."""

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._stacks = StackSpotter()
        self._last_faces: list[str] | None = None

    def look(self, grab: Callable[[], Frame], area: Area) -> tuple[CardReading, Frame]:
        """If the area shows what it did before, the movement was elsewhere, and all of the frame is read."""
        reading, frame = self._best_of_frames(grab, area)
        reading = replace(reading, cards=self._stacks.marked(frame, reading.cards))
        before, self._last_faces = self._last_faces, _faces(reading)
        if before == self._last_faces and area != (0, 0, 1, 1):
            _, outside = self._things(frame, area, (0, 0, frame.shape[1], frame.shape[0]))
            reading = replace(reading, outside=tuple(card for card in outside if isinstance(card, SeenCard)))
        return reading, frame

    def _best_of_frames(self, grab: Callable[[], Frame], area: Area) -> tuple[CardReading, Frame]:
        looks: list[tuple[CardReading, Frame]] = []
        for _ in range(_FRAMES):
            frame = grab()
            if looks and frame is looks[-1][1]:
                break
            reading = self._read(frame, area)
            # A doubt is settled by a frame that names the card, or by two in which there is none.
            named = all(len(reading.cards) >= len(old.cards) + len(old.doubts) for old, _ in looks)
            agreed = any(old.sure and _faces(old) == _faces(reading) for old, _ in looks)
            if reading.sure and (named or (agreed and len(reading.cards) >= len(looks[0][0].cards))):
                return reading, frame
            looks.append((reading, frame))
        return max((look for look in looks if not look[0].sure), key=lambda look: len(look[0].cards))

    def _read(self, frame: Frame, area: Area) -> CardReading:
        """A fan that crosses the edge of the area counts whole.

        Half-seen cards are slow to read, so the piles and hands round the area are left out where they can be.
        """
        near, far = (_pixels(frame, area, margin) for margin in _MARGINS)
        things, outside = self._things(frame, area, near)
        if near != far and not all(_well_inside(near, thing.box) for thing in things):
            things, outside = self._things(frame, area, far)
        return CardReading(
            tuple(thing for thing in things if isinstance(thing, SeenCard)),
            tuple(thing for thing in things if isinstance(thing, Doubt)),
            tuple(thing for thing in outside if isinstance(thing, SeenCard)),
        )

    def _things(self, frame: Frame, area: Area, crop: Box) -> tuple[list[Thing], list[Thing]]:
        """Those of the crop that belong to the area, and the rest."""
        x, y, width, height = crop
        found = self._reader.read(frame[y : y + height, x : x + width])
        things: list[Thing] = [*found.cards, *found.doubts]
        things = [
            replace(thing, box=(thing.box[0] + x, thing.box[1] + y, *thing.box[2:])) for thing in things
        ]
        if area == (0, 0, 1, 1):
            return things, []
        inside = _pixels(frame, area, 0)
        ours = [
            thing
            for heap in heaps(things, lambda thing: thing.box, _FAN_STEP)
            if any(contains(inside, centre(thing.box)) for thing in heap)
            for thing in heap
        ]
        return ours, [thing for thing in things if thing not in ours]


def _pixels(frame: Frame, area: Area, margin: float) -> Box:
    height, width = frame.shape[:2]
    left, top = int(max(0, area[0] - margin) * width), int(max(0, area[1] - margin) * height)
    right, bottom = int(min(1, area[2] + margin) * width), int(min(1, area[3] + margin) * height)
    return left, top, right - left, bottom - top


def _well_inside(crop: Box, box: Box) -> bool:
    corners = ((box[0] - _ROOM, box[1] - _ROOM), (box[0] + box[2] + _ROOM, box[1] + box[3] + _ROOM))
    return all(contains(crop, corner) for corner in corners)


def _faces(reading: CardReading) -> list[str]:
    return sorted(card.face for card in reading.cards)
