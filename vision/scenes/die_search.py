"""Looks for dice only where the table has changed, and believes a number only if other views of it agree."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from vision.dice.reader import DiceReader
from vision.dice.readings import DiceReading, SeenDie
from vision.imaging.boxes import centre, contains, shift
from vision.imaging.changes import changes, log_light
from vision.scenes.observations import Box, Doubt, Frame

_SHRINK = 5
_LARGEST_CHANGE, _MOST_TILES = 200, 12
"""In pixels. After a larger change, or more of them, all of the frame is searched."""
_VIEW, _ROOM = 112, 1.2
_VIEWS = ((45, 2.8), (110, 3.6), (200, 2.3), (325, 3.1))
"""Each further view's turn in degrees, and its width in edges of the die."""
_MOST_CHECKED = 3
_LARGEST_DIE = 0.14
"""In heights of the frame. A doubt that is larger is a card or a hand."""

Thing = SeenDie | Doubt


class DieSearch:
    """Remembers the dice on one table from frame to frame."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader = reader
        self._light: Frame | None = None
        self._things: list[Thing] = []

    def read(self, frame: Frame, ignored: Box) -> DiceReading:
        """Changes within `ignored` are not looked into."""
        light = log_light(
            cv2.resize(frame, None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA)
        )
        last, self._light = self._light, light
        changed = self._changed(light, last) if last is not None and last.shape == light.shape else None
        changed = changed and [box for box in changed if not contains(ignored, centre(box))]
        whole = (0, 0, frame.shape[1], frame.shape[0])
        if (
            changed is None
            or len(changed) > _MOST_TILES
            or any(max(box[2:]) > _LARGEST_CHANGE for box in changed)
        ):
            changed, found = [whole], _things(self._reader.read(frame))
        else:
            found = [thing for box in changed for thing in self._around(frame, box)]
        fresh: list[Thing] = []
        for thing in sorted(found, key=lambda thing: -thing.confidence if isinstance(thing, SeenDie) else 0):
            fits = isinstance(thing, SeenDie) or thing.box[2] < _LARGEST_DIE * frame.shape[0]
            if fits and not any(shift(thing.box, other.box) < 0.5 for other in fresh):
                needless = isinstance(thing, Doubt) and any(isinstance(one, SeenDie) for one in fresh)
                checked = len(fresh) < _MOST_CHECKED and not needless
                fresh.append(self._checked(frame, thing) if checked else _doubted(thing))
        kept = [old for old in self._things if not any(contains(box, centre(old.box)) for box in changed)]
        self._things = fresh + [
            old for old in kept if not any(shift(old.box, new.box) < 0.5 for new in fresh)
        ]
        return DiceReading(
            tuple(thing for thing in self._things if isinstance(thing, SeenDie)),
            tuple(thing for thing in self._things if isinstance(thing, Doubt)),
        )

    def _changed(self, light: Frame, last: Frame) -> list[Box]:
        """Specks are noise, except on a die, where they may be other pips."""
        dice = [centre(thing.box) for thing in self._things]
        return [
            box
            for box, solid in _patches(changes(light, last))
            if solid or any(contains(box, die) for die in dice)
        ]

    def _around(self, frame: Frame, box: Box) -> list[Thing]:
        side = max(_VIEW, round(_ROOM * max(box[2:])))
        x, y = (round(middle - side / 2) for middle in centre(box))
        moving = np.array([[1, 0, -x], [0, 1, -y]], np.float32)
        tile = cv2.warpAffine(frame, moving, (side, side), borderMode=cv2.BORDER_REPLICATE)
        found = []
        for thing in _things(
            self._reader.read(cv2.resize(tile, (_VIEW, _VIEW), interpolation=cv2.INTER_AREA))
        ):
            left, top, width, height = (round(value * side / _VIEW) for value in thing.box)
            found.append(replace(thing, box=(left + x, top + y, width, height)))
        return [thing for thing in found if contains(box, centre(thing.box))]

    def _checked(self, frame: Frame, thing: Thing) -> Thing:
        """A number stands if two views favour it, and a guess if three read it. Dissent raises the bar."""
        first = _favoured(thing)
        tally, read, needed = Counter([first]), [], 2 if isinstance(thing, SeenDie) else 3
        for turn, width in _VIEWS:
            if (view := self._view(frame, thing.box, turn, width)) is None:
                continue
            tally[_favoured(view)] += 1
            if _favoured(view) != first:
                needed = len(_VIEWS) if isinstance(view, SeenDie) else max(3, needed)
            elif isinstance(view, SeenDie):
                read.append(replace(view, box=thing.box, angle=(view.angle + turn) % 90))
            if isinstance(thing, SeenDie) and read and tally[first] > needed:
                return thing
            if len(read) >= needed:
                return read[0]
        ranked = [face for face, _count in tally.most_common()]
        return Doubt(thing.box, tuple(dict.fromkeys([*ranked, *_doubted(thing).guesses])))

    def _view(self, frame: Frame, box: Box, turn: float, width: float) -> Thing | None:
        matrix = cv2.getRotationMatrix2D(centre(box), turn, _VIEW / (width * max(1, box[2])))
        matrix[:, 2] += np.subtract(_VIEW / 2, centre(box))
        view = cv2.warpAffine(frame, matrix, (_VIEW, _VIEW), borderMode=cv2.BORDER_REPLICATE)
        middle = (_VIEW * 3 // 8, _VIEW * 3 // 8, _VIEW // 4, _VIEW // 4)
        return next(
            (one for one in _things(self._reader.read(view)) if contains(middle, centre(one.box))), None
        )


def _things(reading: DiceReading) -> list[Thing]:
    return [*reading.dice, *reading.doubts]


def _favoured(thing: Thing) -> str:
    return _doubted(thing).guesses[0]


def _doubted(thing: Thing) -> Doubt:
    return thing if isinstance(thing, Doubt) else Doubt(thing.box, (str(thing.pips),))


def _patches(changed: Frame) -> list[tuple[Box, bool]]:
    """A box around each patch of change, in pixels of the frame, and whether the patch is more than specks."""
    mask = changed.astype(np.uint8)
    _, labels, patches, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, np.ones((3, 3), np.uint8)))
    solid = set(labels[cv2.erode(mask, np.ones((2, 2), np.uint8)) > 0].tolist())
    return [
        ((_SHRINK * x, _SHRINK * y, _SHRINK * w, _SHRINK * h), label in solid)
        for label, (x, y, w, h, area) in enumerate(patches.tolist())
        if label and area > 16
    ]
