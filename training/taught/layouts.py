"""Ways that cards lie on a table. A layout is a list of quads, the lowest card first.

A quad is a card's top left, top right, bottom right and bottom left, in card lengths.
"""

import numpy as np


def turn(angle: float) -> np.ndarray:
    """Multiply row vectors by this to turn them clockwise on the screen."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def upright(aspect: float) -> np.ndarray:
    return np.array([[0, 0], [aspect, 0], [aspect, 1], [0, 1.0]]) - (aspect / 2, 0.5)


def fan(rng: np.random.Generator, aspect: float, count: int, step: float, bend: float) -> list[np.ndarray]:
    """Each card is `step` further right at its index, and turned by `bend` radians. A row has no bend."""
    card = upright(aspect) - upright(aspect)[0] - (0, 0.12)
    mess = rng.choice([0.15, 0.5, 1, 1.6])
    place, angle, quads = np.zeros(2), 0.0, []
    for _ in range(count):
        quads.append(
            (card + np.array([0, rng.normal(0, 0.012 * mess)])) @ turn(angle + rng.normal(0, 0.014 * mess))
            + place
        )
        stride = 1 + abs(rng.normal(0, 0.16 * mess))
        place = place + np.array([step * stride, 0]) @ turn(angle + bend * stride / 2)
        angle += bend * stride
    centre = np.mean(quads, axis=(0, 1))
    return [quad - centre for quad in quads]


def heap(rng: np.random.Generator, aspect: float, count: int) -> list[np.ndarray]:
    spread, twist = rng.uniform(0.2, 0.6), rng.choice([0.15, 0.5, 3])
    return [upright(aspect) @ turn(rng.normal(0, twist)) + rng.normal(0, spread, 2) for _ in range(count)]


def apart(rng: np.random.Generator, aspect: float, count: int) -> list[np.ndarray]:
    """A grid, from neat and nearly touching to loose at any angle."""
    twist, gap = [(0.015, 0.05), (0.05, 0.14), (0.15, 0.32), (3, 0.0)][rng.integers(4)]
    pitch = np.array([aspect + gap, 1 + gap]) if gap else np.full(2, np.hypot(aspect, 1) + 0.05)
    columns = int(np.ceil(np.sqrt(count * 1.5)))
    places = np.array([(n % columns, n // columns) for n in range(count)]) * pitch
    return [upright(aspect) @ turn(rng.normal(0, twist)) + place for place in places - places.mean(0)]


def any_layout(rng: np.random.Generator, aspect: float, tightest: float) -> list[np.ndarray]:
    """`tightest` is the step that just shows an index."""
    chance = rng.random()
    if chance < 0.22:
        return apart(rng, aspect, rng.choice([1, 1, 2, 4, 6]))
    if chance < 0.40:
        return heap(rng, aspect, rng.integers(2, 7))
    step = tightest * rng.uniform(0.92, 1.35) if rng.random() < 0.7 else rng.uniform(tightest, 0.55)
    bend = 0 if rng.random() < 0.4 else min(0.4, step / rng.choice([0.7, 0.9, 1.2, 1.8, 3, 5]))
    quads = fan(rng, aspect, rng.integers(2, 12), step, bend)
    if rng.random() < 0.1:
        quads = [quad[[1, 0, 3, 2]] * (-1, 1) for quad in quads]
    if rng.random() < 0.12:
        below = fan(rng, aspect, rng.integers(1, 5), step, bend)
        angle, shift = rng.normal(0, 0.7), rng.normal(0, 0.5, 2)
        quads = [quad @ turn(angle) + shift for quad in below] + quads
    return quads
