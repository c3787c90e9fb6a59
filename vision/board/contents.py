"""Reads a view of the board: what stands on it, what covers it, and where it is bare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, compress
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.choosing import CERTAIN, LIKELY, POSSIBLE
from vision.board.crates import single_crates, weighed
from vision.board.detections import Detection, detected, distinct
from vision.board.figures import stood_up, whole_figures
from vision.board.fitting import Fit
from vision.board.geometry import Points, resized
from vision.board.light import Pair, matched
from vision.board.plastic import Fill, Plastic, usual_plastic
from vision.board.proposals import Proposal, proposals_in
from vision.board.segmentation import (
    BLOCK,
    BOARD,
    COVER,
    CRATE,
    DIE,
    HEAP,
    MODEL,
    Segmentation,
    block_centres,
    by_block,
    prepared,
)
from vision.net import Net
from vision.scenes.observations import Frame

_BIG = 44
"""From about this width, in pixels of the view, a thing is better seen from further away."""
_FURTHER = 2.5
_TILE, _MARGIN = 32, 4
"""In blocks. A tile's answer is used without its margin, where the net sees too little."""
_CHANGE = 0.1
"""In natural logs of a block's brightness, once the light is allowed for."""
_OTHER_LIGHT = 0.2
_MAYBE_DIE, _SMALLEST_DIE, _MOST_DICE = 0.25, 12, 2
_PLAIN = 0.5
_ON_CELL, _ON_TRACK, _NEAR_TRACK = 0.44, 0.66, 0.75
"""In steps from cell to cell."""
_DAZZLING = 248
_SQUARE = np.ones((3, 3), np.uint8)


class Whereabouts(NamedTuple):
    steps: Frame
    """From each place to the nearest cell."""
    off_board: Frame


Locate = Callable[[Frame], Whereabouts]
"""For places in the view, as x + iy."""


@dataclass(frozen=True)
class BoardContents:
    """The three masks are true or false for each of the net's blocks."""

    detections: list[Detection]
    dice: list[tuple[complex, float]]
    """The middle and width of each thing that may be a die."""
    out_of_sight: Frame
    bare: Frame
    blind: Frame
    """Where a crate could lie and not be among the detections."""


@dataclass
class _Memory:
    """What was read of a board that has lain still since."""

    fit: Fit
    light: Frame
    residual: Frame
    """How each block differed from the board's picture when it was last read."""
    fields: Frame
    settled: dict[complex, Detection]
    """By the spots of their proposals."""


def at(blocks: Frame, points: Points) -> Frame:
    """The blocks at these points of the view, or the nearest to them."""
    x, y = np.clip(points // BLOCK, 0, np.array(blocks.shape[::-1]) - 1).astype(int).T
    return np.asarray(blocks[y, x])


class ContentReader:
    """While the board and the light stay as they are, the nets run only on what has changed or was unclear."""

    def __init__(self, any_size: bool) -> None:
        """`any_size` is for a board without a map, where no cell limits the size of a token."""
        self._any_size = any_size
        self._nets = lru_cache(3)(lambda _shape: Net(MODEL))
        self._memory: _Memory | None = None
        self._plastic: Plastic | None = None
        """Kept for the end of a race, when too few crates are left to tell."""

    def read(self, view: Frame, fit: Fit, locate: Locate) -> BoardContents:
        pair = matched(view, fit.empty, fit.usable)
        cv2.copyTo(pair.seen, cv2.bitwise_not(fit.usable), pair.expected)
        memory = self._memory = self._updated(view, pair, fit)
        maps = Segmentation.of(memory.fields)
        found = _detections(memory, maps, pair, None if self._any_size else locate)
        plastic = self._plastic = usual_plastic(found) or self._plastic
        tint = plastic.tint if plastic else 0j
        things = weighed(found, tint, locate(_feet(found)).steps < _ON_CELL)
        detections = whole_figures(distinct(things), fit.nearer, one_of_each=not self._any_size)
        detections = single_crates(detections, maps, fit.nearer, pair.seen, tint)
        on_track = compress(detections, locate(_feet(detections)).steps < _ON_TRACK)
        blind = _blind(view, on_track)
        if plastic and not self._any_size:
            fill = Fill(pair.seen, plastic)
            detections = [replace(each, fill=fill.at(each.middle)) for each in detections]
            detections += fill.traces(
                [each for each in detections if each.crate > POSSIBLE or each.is_filled]
            )
        cover = (maps.kinds[COVER] > 0.5).astype(np.uint8)
        dice = _dice(maps, 1)
        if self._any_size:
            far = Pair(_from_further(pair.seen), _from_further(pair.expected))
            far_maps = Segmentation.of(self._fields(far))
            dice = _dice(far_maps, _FURTHER) + dice
            for big in _big_things(far, far_maps, fit, detections, maps.kinds[BOARD] > 0.5):
                parts = [each for each in detections if _within(each, big) and each.token > LIKELY]
                whole = stood_up(big, parts, fit.nearer) if parts and big.token > big.crate else big
                detections = [whole, *(each for each in detections if not _within(each, big))]
                _erase(cover, big, 0.85)
        in_frame, usable = (mask[::BLOCK, ::BLOCK] > 0 for mask in (fit.in_frame, fit.usable))
        out_of_sight = (cv2.morphologyEx(cover, cv2.MORPH_OPEN, _SQUARE) > 0) | ~in_frame
        usable[[0, -1]] = usable[:, [0, -1]] = False
        bare = usable & (maps.kinds[BOARD] > 0.9)
        return BoardContents(detections, dice, out_of_sight, bare, blind | out_of_sight)

    def _updated(self, view: Frame, pair: Pair, fit: Fit) -> _Memory:
        light, residual, memory = np.log(np.add(cv2.mean(view)[:3], 8)), _residual(pair), self._memory
        if memory and memory.fit is fit and np.abs(light - memory.light).max() < _OTHER_LIGHT:
            blue, green, red = cv2.split(cv2.absdiff(residual, memory.residual))
            differing = (cv2.max(cv2.max(blue, green), red) > _CHANGE).astype(np.uint8)
            solid = cv2.erode(differing, _SQUARE[:2, :2])  # specks are noise
            changed = cv2.dilate(solid, np.ones((6, 6), np.uint8), anchor=(2, 2)) > 0
            tiles = _tiles(changed)
            if min(changed.shape) >= _TILE and len(tiles) * _TILE**2 < changed.size:
                for tile in tiles:
                    self._read_again(memory, pair, *tile)
                memory.residual[changed] = residual[changed]
                memory.settled = {
                    spot: each for spot, each in memory.settled.items() if not _touches(changed, each)
                }
                return memory
        return _Memory(fit, light, residual, self._fields(pair), {})

    def _read_again(self, memory: _Memory, pair: Pair, top: int, left: int, changed: Frame) -> None:
        part = np.s_[top * BLOCK : (top + _TILE) * BLOCK, left * BLOCK : (left + _TILE) * BLOCK]
        fields = self._fields(Pair(pair.seen[part], pair.expected[part]))
        np.copyto(memory.fields[:, top : top + _TILE, left : left + _TILE], fields, where=changed)

    def _fields(self, pair: Pair) -> Frame:
        """The pair's sides are multiples of 32."""
        return np.asarray(self._nets(pair.seen.shape).run(prepared(pair)[None])[0])


def _big_things(
    far: Pair, maps: Segmentation, fit: Fit, small: list[Detection], bare: Frame
) -> list[Detection]:
    """The nearer look has the last word on a huddle of small tokens, and on crates where it saw bare board."""
    things = distinct(detected(proposals_in(maps), maps, far, _from_further(fit.empty)))
    found = [each.enlarged(_FURTHER) for each in whole_figures(things, fit.nearer, one_of_each=False)]
    certain = [each for each in small if each.confidence > CERTAIN]
    return [
        big
        for big in found
        if big.width > _BIG
        and big.confidence > LIKELY
        and (big.token > big.crate or at(bare, np.c_[big.blocks.real, big.blocks.imag]).mean() < 0.3)
        and not _is_huddle(big, certain)
    ]


def _is_huddle(big: Detection, small: list[Detection]) -> bool:
    """Not if they are nearly as wide as it is, or overlap: then they are its parts, such as a head and a body."""
    things = [
        one
        for one in small
        if abs(one.middle - big.middle) < 0.55 * big.width and one.width < 0.75 * big.width
    ]
    return any(
        abs(one.middle - other.middle) > 0.95 * max(one.width, other.width)
        for one, other in combinations(things, 2)
    )


def _dice(maps: Segmentation, scale: float) -> list[tuple[complex, float]]:
    """The largest first."""
    _, _, patches, middles = cv2.connectedComponentsWithStats((maps.kinds[DIE] > _MAYBE_DIE).astype(np.uint8))
    found = [
        ((complex(x, y) + 0.5 + 0.5j) * BLOCK * scale, (across + down) / 2 * BLOCK * scale)
        for (_, _, across, down, area), (x, y) in zip(patches[1:].tolist(), middles[1:], strict=True)
        if area >= _SMALLEST_DIE
    ]
    return sorted(found, key=lambda die: -die[1])[:_MOST_DICE]


def _detections(memory: _Memory, maps: Segmentation, pair: Pair, locate: Locate | None) -> list[Detection]:
    """An unclear thing near the track is looked at in every frame. Off it, only crates and plain things ever are."""
    proposals, crate = proposals_in(maps), (maps.kinds[CRATE] + maps.kinds[HEAP]).ravel()
    spots = np.array([each.spot for each in proposals], complex)
    near, off_board = set(spots.tolist()), set()
    if locate:
        where = locate(spots)
        near, off_board = set(spots[where.steps < _NEAR_TRACK].tolist()), set(spots[where.off_board].tolist())

    def worth_a_look(each: Proposal) -> bool:
        if crate[each.blocks].mean() > 0.4:
            return each.spot in near or each.spot not in off_board
        return each.spot in near or each.heat > _PLAIN

    proposals = list(filter(worth_a_look, proposals))
    found = {each.spot: memory.settled[each.spot] for each in proposals if each.spot in memory.settled}
    fresh = [each for each in proposals if each.spot not in found]
    found |= zip([each.spot for each in fresh], detected(fresh, maps, pair, memory.fit.empty), strict=True)
    memory.settled = {spot: each for spot, each in found.items() if each.settled or spot not in near}
    return [each for spot, each in found.items() if spot not in off_board or each.crate <= each.token]


def _feet(things: Iterable[Detection]) -> Frame:
    return np.array([each.foot for each in things], complex)


def _residual(pair: Pair) -> Frame:
    """Blurred, so that the two sides of a line that has shifted a little cancel out."""
    seen, expected = by_block(pair.seen), by_block(pair.expected)
    return np.asarray(np.log((cv2.blur(seen, (3, 3)) + 32) / (cv2.blur(expected, (3, 3)) + 32)))


def _tiles(changed: Frame) -> list[tuple[int, int, Frame]]:
    """Tiles that cover the changed blocks: the top and left of each, and which of its blocks it answers for."""
    waiting, tiles, core = changed.copy(), [], _TILE - 2 * _MARGIN
    _, labels = cv2.connectedComponents(changed.astype(np.uint8))
    while waiting.any():
        rows, columns = np.nonzero(waiting & (labels == labels.flat[waiting.argmax()]))
        columns = columns[rows < rows[0] + core]
        part = []
        for places, length in zip((rows, columns), changed.shape, strict=True):
            start = max(0, int(places.min() - max(0, core - 1 - np.ptp(places)) // 2))
            part.append((max(0, min(start - _MARGIN, length - _TILE)), slice(start, start + core)))
        (top, down), (left, across) = part
        own = np.zeros_like(waiting)
        own[down, across] = waiting[down, across]
        waiting &= ~own
        tiles.append((top, left, own[top : top + _TILE, left : left + _TILE]))
    return tiles


def _touches(changed: Frame, thing: Detection) -> bool:
    reach = 0.5 * thing.width + abs(thing.foot - thing.middle)
    top, bottom, left, right = (
        max(0, round((middle + way) / BLOCK))
        for middle in (thing.middle.imag, thing.middle.real)
        for way in (-reach, reach)
    )
    return bool(changed[top : bottom + 1, left : right + 1].any())


def _blind(view: Frame, on_track: Iterable[Detection]) -> Frame:
    """In glare, and behind the tokens on the track."""
    glare = cv2.inRange(view[::BLOCK, ::BLOCK], np.full(3, _DAZZLING), np.full(3, 255)) > 0
    hidden = glare.astype(np.uint8)
    for each in on_track:
        if each.token > 0.3:
            hidden[each.blocks.imag.astype(int) // BLOCK, each.blocks.real.astype(int) // BLOCK] = 1
    return np.asarray(cv2.morphologyEx(hidden, cv2.MORPH_OPEN, _SQUARE) > 0)


def _erase(blocks: Frame, thing: Detection, reach: float) -> None:
    """Within `reach` of its widths."""
    middle = (thing.middle - complex(block_centres(1, 1)[0, 0])) / BLOCK
    cv2.circle(blocks, (round(middle.real), round(middle.imag)), round(reach * thing.width / BLOCK), 0, -1)


def _within(part: Detection, big: Detection) -> bool:
    """Whether it is on the body that rises from the big thing's foot."""
    axis = (big.middle + share * (big.foot - big.middle) for share in (-1, -0.5, 0, 0.5, 1))
    return any(abs(part.middle - point) < 0.55 * big.width for point in axis)


def _from_further(image: Frame) -> Frame:
    small, _ = resized(image, 1 / _FURTHER)
    return cv2.copyMakeBorder(small, 0, -small.shape[0] % 32, 0, -small.shape[1] % 32, cv2.BORDER_REPLICATE)
