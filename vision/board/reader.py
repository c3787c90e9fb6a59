"""Finds the board in a frame, and the tokens and crates on it."""

import math
from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from vision.board.choosing import CERTAIN, LIKELY, POSSIBLE, Candidate, any_tokens, known_tokens
from vision.board.colours import TokenColour, colour_of, colour_word
from vision.board.contents import BoardContents, ContentReader, Whereabouts, at
from vision.board.detections import Detection
from vision.board.fitting import Fit
from vision.board.geometry import Points, corners, moved, resized, shifting
from vision.board.light import balanced, whitened
from vision.board.paths import Paths
from vision.board.readings import BoardReading, Point, SeenCrate, SeenToken, TokenDoubt
from vision.board.registration import Registration
from vision.board.segmentation import BLOCK
from vision.board.track import Track
from vision.dice.readings import DiceReading, SeenDie
from vision.dice.top_face import read_top_face
from vision.imaging.boxes import centre
from vision.scenes.observations import Box, Frame

_SIDE = 600
"""The board is looked at with the area of a square of this many pixels."""
_PITCHES = (60, 72)
"""The least and the most pixels from cell to cell in a view, which overrule `_SIDE`."""
_SLIGHT = 0.01
_HEAPED = 0.75
_HIDING = 0.1
"""A cell is hidden when this share of it is covered."""
_SAMPLES = (np.mgrid[:7, :7].reshape(2, -1).T - 3) / 7
"""Points spread over a square of side 1 around the origin."""


class BoardReader:
    """Reads frames of one board. It keeps the board's place and contents, and reads again only what has changed.

    So use one for each camera, from one thread.
    """

    def __init__(
        self, picture: Frame, cells: Mapping[str, tuple[float, float]] = MappingProxyType({})
    ) -> None:
        """`picture` shows the board, bare or with its crates on. `cells` gives each cell's centre in its pixels."""
        self._shape = picture.shape
        self._track = Track(cells, picture.shape)
        left, top, right, bottom = self._track.bounds(picture.shape)
        watched = picture[top:bottom, left:right]
        side = math.sqrt(watched.shape[0] * watched.shape[1])
        scale = _SIDE / side
        if cells:
            by_pitch = np.clip(scale, *np.divide(_PITCHES, self._track.pitch))
            scale = float(np.clip(by_pitch, 0.6 * scale, 1.5 * scale))
        small, to_small = resized(watched, 1.15 * scale)
        self._to_small = to_small @ shifting(-left, -top)
        self._from_small = np.linalg.inv(self._to_small)
        self._registration = Registration(whitened(balanced(small)), (side * scale) ** 2)
        self._contents = ContentReader(any_size=not cells)
        self._paths = Paths(picture, self._track) if len(cells) > 1 else None

    def read(self, frame: Frame, known: Mapping[str, TokenColour] | None = None) -> BoardReading:
        """`known` has the looks of the tokens in play, by any keys. Then only those are reported, each once."""
        return self.read_with_dice(frame, DiceReading(), known)[0]

    def read_with_dice(
        self, frame: Frame, dice: DiceReading, known: Mapping[str, TokenColour] | None = None
    ) -> tuple[BoardReading, DiceReading]:
        """Like `read`, checked against the same frame's dice.

        No die is a token, printed dice are dropped, and one that only the board gives away is added.
        """
        registered = self._registration.find(frame)
        if registered is None:
            everything = frozenset(self._track.names)
            return BoardReading(hidden=everything, covered=1, missing=frozenset(known or ())), dice
        fit, view = registered
        contents = self._contents.read(view, fit, lambda places: self._locate(places, fit))
        dice = DiceReading(
            tuple(die for die in dice.dice if self._may_be_die(die.box, contents, fit)),
            tuple(doubt for doubt in dice.doubts if self._may_be_die(doubt.box, contents, fit)),
        )
        dice = _with_missed_dice(dice, frame, contents, fit)
        things = [each for each in contents.detections if not _is_die(each, dice, fit)]
        candidates = [
            self._candidate(each, fit) for each in things if each.token > _SLIGHT and each.crate <= 0.5
        ]
        crates = [self._crate(each, fit) for each in things if each.crate > POSSIBLE or each.is_filled]
        tokens, doubted = known_tokens(candidates, known) if known else any_tokens(candidates)
        homography = fit.homography @ self._to_small
        reading = BoardReading(
            homography=tuple((homography / homography[2, 2]).ravel().tolist()),
            outline=tuple((x, y) for x, y in corners(homography, self._shape).tolist()),
            tokens=tuple(tokens),
            hidden=self._hidden(contents, fit),
            covered=float(contents.out_of_sight[fit.on_picture[::BLOCK, ::BLOCK] > 0].mean()),
            doubts=tuple(TokenDoubt(token.x, token.y, token.cell) for token in doubted),
            missing=frozenset(known or ()) - {token.known for token in tokens},
            crates=tuple(crate for crate in crates if crate.confidence > 0.5),
            crate_doubts=tuple(crate for crate in crates if POSSIBLE < crate.confidence < CERTAIN),
            crate_traces=tuple(crate for crate in crates if crate.confidence <= POSSIBLE),
            blind_spots=self._blind_spots(contents, dice, fit),
        )
        return reading, dice

    def _locate(self, places: Frame, fit: Fit) -> Whereabouts:
        points = self._on_picture(places, fit)
        off_board = [bool(self._paths and self._paths.is_off_board(point)) for point in points]
        return Whereabouts(self._track.steps_to_cell(points), np.array(off_board, bool))

    def _may_be_die(self, box: Box, contents: BoardContents, fit: Fit) -> bool:
        """Not if it is printed on the board, or wider than any cell, as a playing card is."""
        points = moved(fit.to_view, centre(box) + 0.7 * box[2] * _SAMPLES)
        too_wide = bool(self._track.names) and box[2] * math.hypot(*fit.to_view[0, :2]) > _PITCHES[1]
        return not too_wide and bool(at(contents.bare, points).mean() <= 0.7)

    def _candidate(self, thing: Detection, fit: Fit) -> Candidate:
        cell, unclear = self._track.cell_at(self._on_picture(np.array([thing.foot]), fit)[0])
        x, y = _in_frame(thing.foot, fit)
        token = SeenToken(colour_word(*thing.colour), x, y, cell, colour_of(*thing.colour), thing.token)
        return Candidate(token, unclear, matters=cell is not None or unclear or not self._track.names)

    def _crate(self, thing: Detection, fit: Fit) -> SeenCrate:
        place, *rim = self._on_picture(thing.foot + thing.width * np.array([0, 1, 1j]), fit)
        return SeenCrate(
            *_in_frame(thing.middle, fit),
            place=(float(place[0]), float(place[1])),
            width=float(np.linalg.svd(rim - place, compute_uv=False)[1]),  # the way that is not foreshortened
            look=colour_of(*thing.colour),
            confidence=thing.crate,
            heaped=thing.heaped > _HEAPED,
            area=thing.area,
            fill=thing.fill,
            in_picture=thing.in_picture,
            paths=self._paths.to(place) if self._paths else (),
        )

    def _blind_spots(self, contents: BoardContents, dice: DiceReading, fit: Fit) -> tuple[Point, ...]:
        """One for each square of four blocks, and a few on each die."""
        rows, columns = contents.blind.shape
        blind = contents.blind & (fit.on_picture[::BLOCK, ::BLOCK] > 0)
        y, x = np.nonzero(blind.reshape(rows // 2, 2, columns // 2, 2).any((1, 3)))
        on_dice = [
            moved(fit.to_view, centre(die.box) + die.box[2] * _SAMPLES[::4]) @ (1, 1j) for die in dice.dice
        ]
        spots = self._on_picture(np.concatenate([(x + 0.5 + 1j * (y + 0.5)) * 2 * BLOCK, *on_dice]), fit)
        return tuple((x, y) for x, y in spots.round().tolist())

    def _on_picture(self, places: Frame, fit: Fit) -> Points:
        """From x + iy in the view."""
        return moved(self._from_small, fit.to_picture(np.stack([places.real, places.imag], 1)))

    def _hidden(self, contents: BoardContents, fit: Fit) -> frozenset[str]:
        track = self._track
        points = (track.centres[:, None] + 0.9 * _SAMPLES * track.pitches[:, None, None]).reshape(-1, 2)
        unseen = at(contents.out_of_sight, fit.from_picture(moved(self._to_small, points)))
        shares = unseen.reshape(-1, len(_SAMPLES)).mean(1)
        return frozenset(name for name, share in zip(track.names, shares, strict=True) if share > _HIDING)


def _in_frame(place: complex, fit: Fit) -> tuple[float, float]:
    x, y = moved(np.linalg.inv(fit.to_view), np.array([place.real, place.imag])).tolist()
    return x, y


def _with_missed_dice(dice: DiceReading, frame: Frame, contents: BoardContents, fit: Fit) -> DiceReading:
    """On a busy board, the difference from its picture shows a die that the dice reader passes over."""
    read, doubts = list(dice.dice), list(dice.doubts)
    for middle, size in contents.dice:
        place, width = _in_frame(middle, fit), size / math.hypot(*fit.to_view[0, :2])
        if any(math.dist(centre(die.box), place) < max(width, die.box[2]) for die in read):
            continue
        if face := read_top_face(frame, *place, width):
            doubts = [doubt for doubt in doubts if math.dist(centre(doubt.box), place) > width]
            if isinstance(face, SeenDie):
                read.append(face)
            else:
                doubts.append(face)
    return DiceReading(tuple(sorted(read, key=lambda die: die.box)), tuple(doubts))


def _is_die(thing: Detection, dice: DiceReading, fit: Fit) -> bool:
    """A cap with a pale top is like a 1, so against that number the more confident reader wins."""
    rivals = [die.box for die in dice.dice if die.pips > 1 or die.confidence > thing.confidence]
    rivals += [doubt.box for doubt in dice.doubts if thing.confidence < LIKELY]
    return any(math.dist(centre(box), _in_frame(thing.middle, fit)) < 0.8 * box[2] for box in rivals)
