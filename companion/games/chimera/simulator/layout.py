"""The simulated players' places at the table, and where they put their cards."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from companion.simulator.arms import SKINS, Colour, Limb
from companion.simulator.stage import HEIGHT, WIDTH, edge_point
from companion.simulator.tabletop import Point, Thing, fan

MIDDLE = (WIDTH / 2, HEIGHT / 2)

_LEFT, _TOP, _RIGHT, _BOTTOM = 0.2 * WIDTH, 0.2 * HEIGHT, 0.8 * WIDTH, 0.8 * HEIGHT
_TRIES = 12
_HEEDLESS, _TOSSED = 0.25, 0.1
"""The shares of plays that are laid with no regard to what lies there, and that land turned any way."""
_BARE_ARM, _SLEEVE_LIKE_CLOTH = 0.2, 0.15


@dataclass(frozen=True)
class Seat:
    bearing: float
    limb: Limb
    facing: float
    """How this player's cards tend to lie, in degrees clockwise."""
    reach: float
    """What share of the way from the middle to this seat their plays tend to land."""
    shows_cards: bool
    """Some of the cards in their hand show at the edge of the picture."""


def seats(cloth: Colour, chance: random.Random) -> list[Seat]:
    """Three, clockwise: evenly round a table, or on three sides of it."""
    first = chance.choice((0, 90, 180, 270))
    spread = chance.choice(((0, 120, 240), (0, 90, 270), (0, 110, 250)))
    bearings = [(first + turn + chance.uniform(-8, 8)) % 360 for turn in spread]
    return [
        Seat(
            bearing,
            _limb(cloth, chance),
            facing=bearing + 180 + chance.uniform(-25, 25),
            reach=chance.uniform(0, 0.4),
            shows_cards=chance.random() < 0.3,
        )
        for bearing in bearings
    ]


def _limb(cloth: Colour, chance: random.Random) -> Limb:
    skin, luck = chance.choice(SKINS), chance.random()
    blue, green, red = (chance.randrange(256) for _channel in range(3))
    if luck < _BARE_ARM:
        blue, green, red = skin
    elif luck < _BARE_ARM + _SLEEVE_LIKE_CLOTH:
        blue, green, red = chance.sample(
            cloth, 3
        )  # about as bright as the table, and at times its very colour
    return Limb(skin, (blue, green, red), chance.uniform(115, 180), chance.uniform(90, 260))


def towards(seat: Seat, share: float) -> Point:
    """That share of the way from the middle to where the seat's arm enters the picture."""
    x, y = edge_point(seat.bearing)
    return MIDDLE[0] + share * (x - MIDDLE[0]), MIDDLE[1] + share * (y - MIDDLE[1])


def drop(
    cards: Sequence[Thing],
    seat: Seat,
    lying: Sequence[Thing],
    chance: random.Random,
    *,
    squared: bool = False,
) -> None:
    """Lays a play in the middle of the table, fanned or squared up: beside what lies there, or now and then on it."""
    room = 0 if chance.random() < _HEEDLESS else 215
    angle = chance.uniform(0, 360) if chance.random() < _TOSSED else chance.gauss(seat.facing, 20)
    x, y = towards(seat, seat.reach)
    for attempt in range(1000):
        centre = (chance.gauss(x, 260), chance.gauss(y, 170))
        if squared:
            stack(cards, centre, angle, chance, slip=2)
        else:
            turned = angle + chance.gauss(0, attempt)  # a long fan may have to turn to fit
            fan(cards, centre, turned, chance.uniform(31, 44), chance.uniform(0, min(7, 60 / len(cards))))
        inside = all(_LEFT < card.centre[0] < _RIGHT and _TOP < card.centre[1] < _BOTTOM for card in cards)
        clear = all(math.dist(card.centre, other.centre) > room for card in cards for other in lying)
        if inside and (clear or attempt > _TRIES):
            return


def stack(cards: Sequence[Thing], centre: Point, angle: float, chance: random.Random, *, slip: float) -> None:
    """One on another, each out of true by about `slip` pixels."""
    for card in cards:
        card.centre = (chance.gauss(centre[0], slip), chance.gauss(centre[1], slip))
        card.angle = chance.gauss(angle, slip / 2)


def pile_place(seat: Seat, chance: random.Random, *, face_up: bool) -> Point:
    """In front of the player. A face-up pile is in view, and may reach into the play area."""
    inside = chance.uniform(50, 170) if face_up else chance.uniform(-130, 110)
    return edge_point(seat.bearing - chance.uniform(12, 22), -inside)
