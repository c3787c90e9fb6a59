"""The real things of a game, where they lie on the stage: board, tokens, crates, die and cards.

Places on the board are pixels of its picture, as complex numbers, so that what is on it slides with it.
"""

import cmath
import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from companion.games.comet_race.boards.town import SHOP_PLOTS
from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.simulator import solids
from companion.games.comet_race.simulator.art import card_face
from companion.games.comet_race.watch.framing import DEFAULT_SPOT
from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.simulator.tabletop import Point, Thing
from vision.imaging.pictures import decode_picture
from vision.scenes.observations import Frame

_COLOURS = ((75, 100, 20), (190, 95, 25), (35, 30, 215), (140, 105, 245), (42, 32, 38), (35, 210, 245))
"""The box's figures: dark green, blue, red, pink, near-black and yellow."""
_FIGURE, _DIE, _CRATE = 58.0, 64.0, 52.0
"""In pixels of the board's picture, five of which make a millimetre on A3."""
_APART = 1.07 * _FIGURE
_OFF_CENTRE = 56.0
_SCALE = 0.54
_FOCAL = 2100.0
SPOT = complex(WIDTH * (DEFAULT_SPOT[0] + DEFAULT_SPOT[2]), HEIGHT * (DEFAULT_SPOT[1] + DEFAULT_SPOT[3])) / 2


@dataclass(eq=False)
class Piece:
    draw: Callable[[float, complex], Frame]
    """Given the scale and the lean."""
    place: complex
    thing: Thing | None = None


class Props:
    """Puts things on the stage as a player's hand would: never twice in quite the same place."""

    def __init__(self, stage: Stage, board: Board, picture: bytes, luck: random.Random) -> None:
        """`board` has Comet Town's map, and `picture` is the JPEG that is printed on it."""
        self.cells: dict[int, str] = {}
        """Where each player's token really is."""
        self._stage, self._board, self._luck = stage, board, luck
        self._colours = luck.sample(_COLOURS, len(_COLOURS))
        self._tilt = math.radians(luck.uniform(4, 35))
        self._angle, self._middle = luck.choice((0, 180)) + luck.uniform(-4, 4), complex(840, 520)
        self._picture = decode_picture(picture).frame
        self._sheen = luck.random(), luck.random()
        self._sheet: Thing | None = None
        self._tokens: dict[int, Piece] = {}
        self._crates: dict[str, list[Piece]] = {shop: [] for shop in SHOP_PLOTS}
        self._die: Piece | None = None
        self._pile: list[Thing] = []
        self._discards: list[Thing] = []

    def lay_board(self) -> None:
        old, shrink = self._sheet, 0.6
        small = cv2.resize(self._picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        printed = cv2.cvtColor(_glossy(small, self._sheen), cv2.COLOR_BGR2BGRA)
        matrix = self._homography() @ np.diag([1 / shrink, 1 / shrink, 1])
        self._sheet = Thing(cv2.warpPerspective(printed, matrix, (WIDTH, HEIGHT)), (WIDTH / 2, HEIGHT / 2))
        self._stage.take(*filter(None, [old, *(piece.thing for piece in self._pieces())]))
        self._stage.put(self._sheet)
        for piece in self._pieces():
            self._show(piece)

    def bump(self) -> None:
        self._angle += self._luck.uniform(-2.5, 2.5)
        self._middle = complex(840, 520) + cmath.rect(self._luck.uniform(14, 26), self._luck.uniform(0, 7))
        self.lay_board()

    def point(self, cell: str) -> Point:
        return _point(self._seen(self._centre(cell)))

    def put_token(self, seat: int, cell: str) -> None:
        """Anywhere on the cell that is clear of other tokens. On a crowded cell, those make room."""
        self.cells[seat] = cell
        here = [other for other in self.cells if self.cells[other] == cell]
        others = [self._tokens[other].place for other in here if other != seat]
        tries = (self._centre(cell) + self._scatter(_OFF_CENTRE if others else 40) for _try in range(60))
        place = next((one for one in tries if all(abs(one - other) > _APART for other in others)), None)
        if place is None:
            first = self._luck.uniform(0, 7)
            for step, other in enumerate(here):
                ring = cmath.rect(
                    0.52 * _APART / math.sin(math.pi / len(here)), first + math.tau * step / len(here)
                )
                self._stand(other, self._centre(cell) + ring)
        else:
            self._stand(seat, place)
        for other in sorted(here, key=lambda other: self._seen(self._tokens[other].place).imag):
            self._stage.put(*filter(None, [self._tokens[other].thing]))

    def remove_token(self, seat: int) -> None:
        del self.cells[seat]
        self._hide(self._tokens.pop(seat))

    def stock(self, shops: Mapping[str, int]) -> None:
        for shop, crates in self._crates.items():
            while len(crates) > shops[shop]:
                self._hide(crates.pop())
            while len(crates) < shops[shop]:
                crates.append(
                    self._crate(complex(*SHOP_PLOTS[shop]) + (30 + 30j, -34 + 24j, -30j)[len(crates)])
                )
                self._show(crates[-1])

    def die_point(self) -> Point:
        return _point(self._seen(self._die.place if self._die else 1050 + 740j))

    def throw(self, pips: int) -> None:
        """The die comes to rest on the board or beside it, touching no token."""
        old, angle = self._die, self._luck.uniform(0, 360)
        taken = [piece.place for piece in self._pieces() if piece is not old]
        while True:
            place = complex(self._luck.uniform(-200, 2300), self._luck.uniform(60, 1420))
            seen = self._seen(place)
            clear = all(abs(place - other) > 1.5 * _DIE for other in taken)
            if clear and 250 < seen.real < SPOT.real - 230 and 110 < seen.imag < HEIGHT - 110:
                break
        self._hide(old)
        self._die = Piece(lambda scale, lean: solids.die(pips, _DIE * scale, angle, lean), place)
        self._show(self._die)

    def die_in_the_way(self, cell: str) -> bool:
        return self._die is not None and abs(self._die.place - self._centre(cell)) < 1.3 * _DIE + _OFF_CENTRE

    def pick_up_die(self) -> None:
        self._hide(self._die)
        self._die = None

    def lay_card(self, card: str, *, alone: bool) -> None:
        """On the spot, on top of what is there or in its place."""
        if alone:
            self.discard()
        self._pile.append(
            self._card(card, SPOT + self._scatter(14 if alone else 45), self._luck.uniform(-25, 25))
        )

    def discard(self) -> None:
        """The cards of the spot go face up on a pile nearby."""
        if self._pile:
            self._stage.take(*self._discards, *self._pile)
            self._discards = [Thing(self._pile[-1].art, (SPOT.real, 150), self._luck.uniform(75, 105))]
            self._stage.put(*self._discards)
            self._pile = []

    def lay_skill(self, card: str, place: int) -> None:
        """Face up beside the board, like a card that is no play."""
        self._card(card, (110 + 250j, 110 + 820j, SPOT.real + 940j)[place], self._luck.uniform(80, 100))

    def _card(self, card: str, place: complex, angle: float) -> Thing:
        thing = Thing(card_face(card), _point(place), angle + self._luck.choice((0, 180)))
        self._stage.put(thing)
        return thing

    def _crate(self, place: complex) -> Piece:
        angle = self._luck.uniform(-25, 25)
        return Piece(lambda scale, lean: solids.chest(_CRATE * scale, angle, lean), place + self._scatter(6))

    def _stand(self, seat: int, place: complex) -> None:
        self._hide(self._tokens.get(seat))
        colour = self._colours[seat]
        self._tokens[seat] = Piece(lambda scale, lean: solids.figure(colour, _FIGURE * scale, lean), place)
        self._show(self._tokens[seat])

    def _pieces(self) -> list[Piece]:
        crates = (crate for crates in self._crates.values() for crate in crates)
        return [*crates, *self._tokens.values(), *filter(None, [self._die])]

    def _show(self, piece: Piece) -> None:
        seen = self._seen(piece.place)
        below_camera = complex(WIDTH / 2, HEIGHT / 2 + _FOCAL * math.tan(self._tilt))
        art = piece.draw(abs(self._seen(piece.place + 1) - seen), (seen - below_camera) / _FOCAL)
        piece.thing = Thing(art, _point(seen))
        self._stage.put(piece.thing)

    def _hide(self, piece: Piece | None) -> None:
        if piece and piece.thing:
            self._stage.take(piece.thing)

    def _centre(self, cell: str) -> complex:
        return complex(self._board.cells[cell].x, self._board.cells[cell].y)

    def _scatter(self, furthest: float) -> complex:
        return cmath.rect(furthest * math.sqrt(self._luck.random()), self._luck.uniform(0, math.tau))

    def _homography(self) -> Frame:
        """From the board's picture to the frame of a camera that looks down from beyond the lower edge."""
        height, width = self._picture.shape[:2]
        on_table = np.vstack(
            [cv2.getRotationMatrix2D((width / 2, height / 2), self._angle, _SCALE), (0, 0, 1)]
        )
        on_table[:2, 2] += self._middle.real - (width + WIDTH) / 2, self._middle.imag - (height + HEIGHT) / 2
        tilted = np.array([[1, 0, 0], [0, math.cos(self._tilt), 0], [0, -math.sin(self._tilt) / _FOCAL, 1]])
        matrix: Frame = np.array([[1, 0, WIDTH / 2], [0, 1, HEIGHT / 2], [0, 0, 1]]) @ tilted @ on_table
        return matrix

    def _seen(self, place: complex) -> complex:
        x, y, depth = self._homography() @ (place.real, place.imag, 1)
        return complex(x / depth, y / depth)


def _glossy(picture: Frame, sheen: Point) -> Frame:
    """A little faded, with a window's reflection at those shares of its width and height."""
    across, down = (
        np.exp(-(((np.linspace(0, 1, side) - middle) / 0.25) ** 2))
        for side, middle in zip(picture.shape[1::-1], sheen, strict=True)
    )
    return np.asarray(cv2.convertScaleAbs(0.86 * picture + (12 + 40 * np.outer(down, across))[..., None]))


def _point(place: complex) -> Point:
    return place.real, place.imag
