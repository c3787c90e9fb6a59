"""Where the simulated players put their cards."""

import math
import random
from collections.abc import Sequence

from companion.simulator.stage import HEIGHT, WIDTH
from companion.simulator.tabletop import Thing, fan

_LEFT, _TOP, _RIGHT, _BOTTOM = 0.2 * WIDTH, 0.2 * HEIGHT, 0.8 * WIDTH, 0.8 * HEIGHT
_TRIES = 12


def drop(cards: Sequence[Thing], lying: Sequence[Thing], chance: random.Random) -> None:
    """Fans a play in the middle of the table at any angle: beside what lies there, or now and then on it."""
    room = 0 if chance.random() < 0.25 else 215
    for attempt in range(1000):
        centre = (chance.uniform(_LEFT, _RIGHT), chance.uniform(_TOP, _BOTTOM))
        fan(
            cards,
            centre,
            chance.uniform(0, 360),
            chance.uniform(31, 44),
            chance.uniform(0, min(7, 60 / len(cards))),
        )
        inside = all(_LEFT < card.centre[0] < _RIGHT and _TOP < card.centre[1] < _BOTTOM for card in cards)
        clear = all(math.dist(card.centre, other.centre) > room for card in cards for other in lying)
        if inside and (clear or attempt > _TRIES):
            return


def nudge(cards: Sequence[Thing], chance: random.Random) -> None:
    """Pushes cards together a little towards the middle."""
    x, y = cards[0].centre
    share = chance.uniform(30, 90) / max(90, math.hypot(WIDTH / 2 - x, HEIGHT / 2 - y))
    for card in cards:
        card.centre = (
            card.centre[0] + share * (WIDTH / 2 - x),
            card.centre[1] + share * (HEIGHT / 2 - y) / 2,
        )
