"""Finds the board in a frame, and the tokens on it."""

import math
from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from vision.board.choosing import LIKELY, Candidate, any_tokens, known_tokens
from vision.board.colours import TokenColour, colour_of, colour_word
from vision.board.finds import Find
from vision.board.fitting import Fit
from vision.board.geometry import corners, moved, resized, shifting
from vision.board.light import balanced, whitened
from vision.board.net import BLOCK
from vision.board.readings import BoardReading, SeenToken, TokenDoubt
from vision.board.registration import Registration
from vision.board.survey import Survey, Surveyor, at
from vision.board.track import Track
from vision.dice.readings import DiceReading
from vision.imaging.boxes import centre
from vision.scenes.observations import Box, Frame

_SIDE = 600
"""The board is looked at with the area of a square of this many pixels."""
_PITCHES = (34, 72)
"""The least and the most pixels from cell to cell in a view, which overrule `_SIDE`."""
_HIDING = 0.1
"""A cell is hidden when this share of it is covered."""
_SAMPLES = (np.mgrid[:7, :7].reshape(2, -1).T - 3) / 7
"""Points spread over a square of side 1 around the origin."""


class BoardReader:
    """Keeps the board's place between frames, so use one for each camera, from one thread."""

    def __init__(
        self, picture: Frame, cells: Mapping[str, tuple[float, float]] = MappingProxyType({})
    ) -> None:
        """`picture` shows the empty board, and `cells` gives each cell's centre in its pixels."""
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
        self._registration = Registration(whitened(balanced(small)), (side * scale) ** 2)
        self._surveyor = Surveyor(any_size=not cells)

    def read(self, frame: Frame, known: Mapping[str, TokenColour] | None = None) -> BoardReading:
        """`known` has the looks of the tokens in play, by any keys. Then only those are reported, each once."""
        return self.read_with_dice(frame, DiceReading(), known)[0]

    def read_with_dice(
        self, frame: Frame, dice: DiceReading, known: Mapping[str, TokenColour] | None = None
    ) -> tuple[BoardReading, DiceReading]:
        """Like `read`, checked against the same frame's dice: no die is a token, and printed dice are dropped."""
        registered = self._registration.find(frame)
        if registered is None:
            everything = frozenset(self._track.names)
            return BoardReading(hidden=everything, covered=1, missing=frozenset(known or ())), dice
        fit, view = registered
        survey = self._surveyor.survey(view, fit)
        dice = DiceReading(
            tuple(die for die in dice.dice if self._may_be_die(die.box, survey, fit)),
            tuple(doubt for doubt in dice.doubts if self._may_be_die(doubt.box, survey, fit)),
        )
        candidates = [self._candidate(find, fit) for find in survey.finds if not _is_die(find, dice, fit)]
        tokens, doubted = known_tokens(candidates, known) if known else any_tokens(candidates)
        homography = fit.homography @ self._to_small
        reading = BoardReading(
            homography=tuple((homography / homography[2, 2]).ravel().tolist()),
            outline=tuple((x, y) for x, y in corners(homography, self._shape).tolist()),
            tokens=tuple(tokens),
            hidden=self._hidden(survey, fit),
            covered=float(survey.out_of_sight[fit.on_picture[::BLOCK, ::BLOCK] > 0].mean()),
            doubts=tuple(TokenDoubt(token.x, token.y, token.cell) for token in doubted),
            missing=frozenset(known or ()) - {token.known for token in tokens},
        )
        return reading, dice

    def _may_be_die(self, box: Box, survey: Survey, fit: Fit) -> bool:
        """Not if it is printed on the board, or wider than any cell, as a playing card is."""
        points = moved(fit.to_view, centre(box) + 0.7 * box[2] * _SAMPLES)
        too_wide = bool(self._track.names) and box[2] * math.hypot(*fit.to_view[0, :2]) > _PITCHES[1]
        return not too_wide and bool(at(survey.bare, points).mean() <= 0.7)

    def _candidate(self, find: Find, fit: Fit) -> Candidate:
        on_picture = fit.to_picture(np.array([[find.foot.real, find.foot.imag]]))
        cell, unclear = self._track.cell_at(moved(np.linalg.inv(self._to_small), on_picture)[0])
        x, y = _in_frame(find.foot, fit)
        token = SeenToken(colour_word(*find.colour), x, y, cell, colour_of(*find.colour), find.confidence)
        return Candidate(token, unclear, matters=cell is not None or unclear or not self._track.names)

    def _hidden(self, survey: Survey, fit: Fit) -> frozenset[str]:
        track = self._track
        points = (track.centres[:, None] + 0.9 * _SAMPLES * track.pitches[:, None, None]).reshape(-1, 2)
        unseen = at(survey.out_of_sight, fit.from_picture(moved(self._to_small, points)))
        shares = unseen.reshape(-1, len(_SAMPLES)).mean(1)
        return frozenset(name for name, share in zip(track.names, shares, strict=True) if share > _HIDING)


def _in_frame(place: complex, fit: Fit) -> tuple[float, float]:
    x, y = moved(np.linalg.inv(fit.to_view), np.array([place.real, place.imag])).tolist()
    return x, y


def _is_die(find: Find, dice: DiceReading, fit: Fit) -> bool:
    """A cap with a pale top is like a 1, so against that number the more confident reader wins."""
    rivals = [die.box for die in dice.dice if die.pips > 1 or die.confidence > find.confidence]
    rivals += [doubt.box for doubt in dice.doubts if find.confidence < LIKELY]
    return any(math.dist(centre(box), _in_frame(find.middle, fit)) < 0.7 * box[2] for box in rivals)
