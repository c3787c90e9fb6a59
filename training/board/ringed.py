"""Made-up boards in the boxed game's style: near-black, with ringed cells, dashes, and busy shops between them."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.common.clutter import Cutout
from training.common.paint import Colour, blend, filled, hsv, pick, smooth_noise, stamp

COLUMNS, ROWS = 11, 8
CELLS = 55
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Slot = tuple[int, int]
"""A column and a row of the grid."""
IconMaker = Callable[[Generator, float], Cutout]


@dataclass(frozen=True)
class Shop:
    centre: np.ndarray
    half: np.ndarray
    """Half of its picture's width and height."""
    entrances: tuple[str, ...]


@dataclass(frozen=True)
class RingedBoard:
    picture: np.ndarray
    cells: dict[str, tuple[float, float]]
    links: set[frozenset[str]]
    radius: float
    """Of a cell."""
    shops: list[Shop]


def ringed_board(rng: Generator, pitch: float, icon: IconMaker | None = None) -> RingedBoard:
    """`CELLS` cells about `pitch` pixels apart. `icon` adds small pictures to the shapes that are drawn here."""
    xs, ys = (np.cumsum(pitch * rng.uniform(0.92, 1.15, count)) - 0.25 * pitch for count in (COLUMNS, ROWS))
    places = {
        (column, row): np.array([xs[column], ys[row]]) + rng.normal(0, 0.015 * pitch, 2)
        for column, row in itertools.product(range(COLUMNS), range(ROWS))
    }
    streets, links = _streets(rng)
    names = {slot: str(number) for number, slot in enumerate(streets, 1)}
    ground = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.06, 0.27))
    picture = filled(round(ys[-1] + 0.75 * pitch), round(xs[-1] + 0.75 * pitch), ground)
    radius, white = pitch * rng.uniform(0.29, 0.36), hsv(rng.random(), 0.04, rng.uniform(0.88, 1))
    pen = max(1, round(radius * rng.uniform(0.06, 0.11)))
    shops = _shops(rng, places, names, pitch)
    for shop in shops:
        for entrance in shop.entrances:
            _path(rng, picture, shop.centre, places[streets[int(entrance) - 1]], radius, white, pen)
        _shop(rng, picture, shop, ground, white, pen, icon)
    for one, other in links:
        _dashes(picture, places[one], places[other], radius, white, pen)
    for slot in streets:
        _cell(rng, picture, places[slot], radius, ground, white, pen, icon)
    fold = round(picture.shape[1] / 2)
    picture[:, fold] = picture[:, fold] * 0.7 + 30
    cells = {name: (float(places[slot][0]), float(places[slot][1])) for slot, name in names.items()}
    return RingedBoard(picture, cells, {frozenset(map(names.get, link)) for link in links}, radius, shops)


def _streets(rng: Generator) -> tuple[list[Slot], list[tuple[Slot, Slot]]]:
    """A ring road, one street along and two across, and dead ends to make up the number."""
    rows, columns = (0, pick(rng, (3, 4)), ROWS - 1), (0, pick(rng, (3, 4)), 7, COLUMNS - 1)
    grid = [(column, row) for row in range(ROWS) for column in range(COLUMNS)]
    slots = [slot for slot in grid if slot[0] in columns or slot[1] in rows]
    links = [(one, other) for one, other in itertools.combinations(slots, 2) if math.dist(one, other) == 1]
    while len(slots) < CELLS:
        spur = pick(rng, [slot for slot in grid if slot not in slots])
        if beside := [slot for slot in _around(spur) if slot in slots]:
            slots.append(spur)
            links.append((beside[0], spur))
    return slots, links


def _around(slot: Slot) -> list[Slot]:
    return [(slot[0] + across, slot[1] + down) for across, down in _STEPS]


def _shops(
    rng: Generator, places: dict[Slot, np.ndarray], names: dict[Slot, str], pitch: float
) -> list[Shop]:
    """Each takes one or two free slots, and has one or two entrances of its own."""
    free, doors, shops = [slot for slot in places if slot not in names], set(names), []
    while free:
        slots = [free.pop(rng.integers(len(free)))]
        if (beside := [slot for slot in _around(slots[0]) if slot in free]) and rng.random() < 0.7:
            slots.append(pick(rng, beside))
            free.remove(slots[1])
        entrances = [near for slot in slots for near in _around(slot) if near in doors]
        entrances = [entrances[i] for i in rng.permutation(len(entrances))[: pick(rng, (1, 1, 2))]]
        doors -= set(entrances)
        spots = np.array([places[slot] for slot in slots])
        half = np.ptp(spots, axis=0) / 2 + pitch * rng.uniform(0.42, 0.47, 2)
        shops.append(Shop(spots.mean(0), half, tuple(names[slot] for slot in entrances)))
    return shops


def _ink(rng: Generator) -> Colour:
    """Often orange or yellow, so that printed things are not taken for crates."""
    hue = pick(rng, (rng.random(), rng.random(), rng.uniform(0.02, 0.16), rng.uniform(0.25, 0.4)))
    return hsv(hue, rng.uniform(0.2, 0.95), rng.uniform(0.5, 1))


def _point(place: np.ndarray) -> tuple[int, int]:
    return round(place[0]), round(place[1])


def _dashes(
    picture: np.ndarray, one: np.ndarray, other: np.ndarray, radius: float, ink: Colour, pen: int
) -> None:
    way = (other - one) / math.dist(one, other)
    gap = math.dist(one, other) - 2 * radius
    count = max(1, round(gap / (0.85 * radius)))
    for number in range(count):
        ends = (one + way * (radius + gap * (number + share) / count) for share in (0.27, 0.73))
        cv2.line(picture, *map(_point, ends), ink, pen, cv2.LINE_AA)


def _path(
    rng: Generator,
    picture: np.ndarray,
    shop: np.ndarray,
    cell: np.ndarray,
    radius: float,
    white: Colour,
    pen: int,
) -> None:
    width = round(radius * rng.uniform(0.15, 0.3))
    bend = np.array([cell[0], shop[1]] if rng.random() < 0.5 else [shop[0], cell[1]])
    line = [np.rint([shop, (bend + (shop + cell) / 2) / 2, cell]).astype(np.int32)]
    cv2.polylines(picture, line, False, white, width + 2 * pen, cv2.LINE_AA)
    cv2.polylines(picture, line, False, _ink(rng), width, cv2.LINE_AA)


def _cell(
    rng: Generator,
    picture: np.ndarray,
    centre: np.ndarray,
    radius: float,
    ground: Colour,
    white: Colour,
    pen: int,
    icon: IconMaker | None,
) -> None:
    """A ring round a lettered disc, or round a smaller patch of paving or a small picture."""
    kind = rng.random()
    face = pick(rng, (hsv(0.99, 0.8, 0.7), hsv(0.99, 0.8, 0.7), hsv(0.38, 0.6, 0.5), _ink(rng)))
    cv2.circle(picture, _point(centre), round(radius), face if kind < 0.5 else ground, -1, cv2.LINE_AA)
    if kind < 0.3:
        for down in (-0.22, 0.25):
            _word(rng, picture, centre + np.array([0, down * radius]), 1.3 * radius, 0.3 * radius, white)
    elif kind < 0.5 and icon:
        stamp(picture, *icon(rng, 1.3 * radius), *centre)
    else:
        side = round(radius * rng.uniform(1.3, 1.65))
        patch, mask = filled(side, side, _ink(rng)), np.zeros((side, side), np.uint8)
        _tiles(rng, patch)
        cv2.circle(mask, (side // 2, side // 2), side // 2 - 1, 255, -1, cv2.LINE_AA)
        stamp(picture, patch, mask, *centre)
    cv2.circle(picture, _point(centre), round(radius), white, pen, cv2.LINE_AA)


def _word(
    rng: Generator, picture: np.ndarray, centre: np.ndarray, width: float, height: float, ink: Colour
) -> None:
    text = "".join(rng.choice(list("ABCDEGHIKMNOPRSTUVX123"), rng.integers(2, 7)))
    (across, down), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 1, 2)
    scale = min(width / across, height / down)
    origin = _point(centre + np.array([-across, down]) * scale / 2)
    cv2.putText(
        picture, text, origin, cv2.FONT_HERSHEY_SIMPLEX, scale, ink, max(1, round(3 * scale)), cv2.LINE_AA
    )


def _tiles(rng: Generator, patch: np.ndarray) -> None:
    line, slant = (patch[0, 0] * rng.uniform(0.5, 0.9)).tolist(), pick(rng, (0, 0, len(patch) // 2))
    longest = max(patch.shape)
    for at in range(-longest, 2 * longest, max(3, round(len(patch) / rng.uniform(3, 9)))):
        cv2.line(patch, (at, 0), (at + slant, longest), line, 1, cv2.LINE_AA)
        cv2.line(patch, (0, at), (longest, at - slant), line, 1, cv2.LINE_AA)


def _shop(
    rng: Generator,
    picture: np.ndarray,
    shop: Shop,
    ground: Colour,
    white: Colour,
    pen: int,
    icon: IconMaker | None,
) -> None:
    """A cartoon of buildings, bushes and wares inside a wavy white line, with a badge for its stock."""
    width, height = _point(2 * shop.half)
    unit = min(width, height)
    cartoon = filled(height, width, _ink(rng))
    _tiles(rng, cartoon)
    for _ in range(round(rng.uniform(7, 16) * width * height / unit**2)):
        spot = rng.uniform(0.1, 0.9, 2) * (width, height)
        if icon and rng.random() < 0.3:
            stamp(cartoon, *icon(rng, unit * rng.uniform(0.15, 0.7)), *spot)
        else:
            pick(rng, (_building, _building, _bushes, _planks))(
                rng, cartoon, spot, unit * rng.uniform(0.06, 0.24)
            )
    _word(rng, cartoon, rng.uniform(0.3, 0.7, 2) * (width, height), 0.5 * unit, 0.13 * unit, _ink(rng))
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    power = rng.uniform(2.5, 8)
    outwards = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power)
    outwards += 0.035 * np.abs(smooth_noise(rng, height, width, 9, 9))
    line = 0.98 - 1.6 * pen / unit
    for ink, limit in ((ground, line - rng.uniform(0.03, 0.16)), (white, line)):
        blend(cartoon, ink, _ramp((outwards - limit) * unit / 2))
    stamp(picture, cartoon, _ramp((0.98 - outwards) * unit / 2), *shop.centre)
    badge = shop.centre + shop.half * rng.choice((-0.72, 0.72), 2)
    cv2.circle(picture, _point(badge), round(0.15 * unit), (205, 200, 205), -1, cv2.LINE_AA)
    corner = np.array([0.08, 0.05]) * unit
    cv2.rectangle(
        picture, _point(badge - corner * (1, 2)), _point(badge + corner * (1, 0)), (45, 70, 135), -1
    )
    _word(rng, picture, badge + corner * (0, 1.3), 0.15 * unit, 0.08 * unit, (40, 40, 40))


def _ramp(inside: np.ndarray) -> np.ndarray:
    return (255 * np.clip(inside + 0.5, 0, 1)).astype(np.uint8)


def _outlined(picture: np.ndarray, corners: np.ndarray, ink: Colour, shade: float = 1) -> None:
    points = [np.rint(corners * 8).astype(np.int32)]
    cv2.fillPoly(picture, points, np.multiply(ink, shade).tolist(), cv2.LINE_AA, 3)
    cv2.polylines(picture, points, True, np.multiply(ink, 0.4).tolist(), 1, cv2.LINE_AA, 3)


def _building(rng: Generator, picture: np.ndarray, spot: np.ndarray, size: float) -> None:
    """Two walls with windows, and a roof."""
    turn, wall = rng.uniform(0, 0.7), _ink(rng)
    along = size * rng.uniform(1, 2.2) * np.array([math.cos(turn), 0.6 * math.sin(turn)])
    back = size * rng.uniform(0.7, 1.5) * np.array([math.sin(turn), -0.6 * math.cos(turn)])
    up, square = np.array([0, -size * rng.uniform(0.4, 1.2)]), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    _outlined(picture, spot + square @ (-along, up), wall)
    _outlined(picture, spot + square @ (back, up), wall, 0.75)
    _outlined(picture, spot + up + square @ (-along, back), pick(rng, (wall, _ink(rng), _ink(rng))))
    glass = _ink(rng)
    for start in (0.12, 0.42, 0.72)[: rng.integers(1, 4)]:
        _outlined(picture, spot + (square * (0.17, 0.45) + (start, 0.25)) @ (-along, up), glass)


def _bushes(rng: Generator, picture: np.ndarray, spot: np.ndarray, size: float) -> None:
    ink, angles = _ink(rng), np.linspace(0, 2 * np.pi, 12, endpoint=False)
    for offset in rng.normal(0, 0.6 * size, (rng.integers(1, 8), 2)):
        rim = np.c_[np.cos(angles), np.sin(angles)] * size * rng.uniform(0.25, 0.7)
        _outlined(picture, spot + offset + rim, ink, rng.uniform(0.7, 1.1))


def _planks(rng: Generator, picture: np.ndarray, spot: np.ndarray, size: float) -> None:
    turn, inks = rng.uniform(0, np.pi), (_ink(rng), _ink(rng))
    along = np.array([math.cos(turn), math.sin(turn)]) * size
    across = along[::-1] * (-1, 1) * rng.uniform(0.2, 0.6)
    for number in range(rng.integers(2, 7)):
        corners = np.array([(-1, number), (1, number), (1, number + 1), (-1, number + 1)]) @ (along, across)
        _outlined(picture, spot + corners, inks[number % 2])
