"""Checks crates against one another: those of one box have one colour and one size, and lie off the track.

The nets tell a crate from the board well. They are less good at telling two that touch from one.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.board.colours import colour_of
from vision.board.detections import Detection
from vision.board.figures import extent
from vision.board.plastic import FEWEST, tint_of
from vision.board.segmentation import BLOCK, CRATE, HEAP, Segmentation, block_centres
from vision.scenes.observations import Frame

_OTHER_HUE, _OTHER_HUE_IN_PICTURE = (20, 35), (10, 22)
"""In degrees from the usual: from the first a thing is less likely a crate, and by the second hardly at all."""
_SAME_HUE = 15
_VIVID = 1.9, 2.4
"""A lone thing that the picture has too is a crate only if it is as saturated as plastic, and not as wood."""
_ON_CELL = 0.002
"""How much less likely a thing on a cell is a crate."""
_OF_THEIR_TINT = 1.5, 0.2
"""How much likelier a thing off the cells is a crate, and a token, if it has just the crates' tint."""
_FRAGMENT, _SEAM, _TOO_BIG, _TWO = 0.3, 0.62, 1.45, 1.62
"""In usual areas of a crate."""


def _of_that_tint(colours: Frame, usual: complex) -> Frame:
    """For rows of blue, green and red."""
    tints = np.array([complex(*colour_of(*colour)[:2]) for colour in colours.tolist()]) / usual
    return np.asarray((np.abs(np.angle(tints, deg=True)) < _SAME_HUE) & (np.abs(tints) > 0.6))


def weighed(things: Sequence[Detection], usual: complex, on_cells: Frame) -> list[Detection]:
    """With their chances revised by their tint, and by whether each stands on a cell."""
    revised = []
    for each, on_cell in zip(things, on_cells, strict=True):
        odds, token_odds = _ON_CELL if on_cell else 1, 1.0
        if usual:
            tint, hues = tint_of(each) / usual, _OTHER_HUE_IN_PICTURE if each.in_picture else _OTHER_HUE
            odds *= np.exp(np.interp(abs(np.angle(tint, deg=True)), hues, (0, -10)))
            odds *= np.exp(np.interp(abs(tint), (0.2, 0.5), (-10, 0)))
            if abs(tint - 1) < 0.2 and not on_cell:
                odds, token_odds = odds * _OF_THEIR_TINT[0], _OF_THEIR_TINT[1]
        elif each.in_picture:
            odds *= np.exp(np.interp(abs(tint_of(each)), _VIVID, (-10, 0)))
        whole = 1 - each.confidence + odds * each.crate + token_odds * each.token + 1e-9
        token = token_odds * each.token / (1 if each.in_picture else whole)
        revised.append(replace(each, crate=float(odds * each.crate / whole), token=float(token)))
    return revised


def single_crates(
    things: Sequence[Detection], maps: Segmentation, nearer: complex, view: Frame, tint: complex
) -> list[Detection]:
    """A crate of twice the usual area becomes two. `nearer` is as for `whole_figures`."""
    if sum(each.crate > 0.8 for each in things) < FEWEST:
        return list(things)
    likely = [each for each in things if each.crate > 0.5]
    width = float(np.median([each.width for each in likely]))
    crates, areas = _with_their_blocks(likely, maps, nearer)
    # The seam between two that touch can pass for a third, which then has little area of its own.
    while seams := [
        n for n, each in enumerate(crates) if areas[n] < _SEAM and _near(each, crates, 0.8 * width)
    ]:
        del crates[min(seams, key=lambda number: areas[number])]
        crates, areas = _with_their_blocks(crates, maps, nearer)
    sized = [
        part
        for each, area in zip(crates, areas, strict=True)
        for part in _judged_by_area(each, area, view, tint)
    ]
    others = [each for each in things if each.crate <= 0.5]
    return [each for each in others if each.token > 0.5 or not _near(each, sized, 0.75 * width)] + sized


def _near(thing: Detection, crates: list[Detection], reach: float) -> bool:
    return any(0 < abs(thing.middle - crate.middle) < reach for crate in crates)


def _with_their_blocks(
    crates: list[Detection], maps: Segmentation, nearer: complex
) -> tuple[list[Detection], Frame]:
    """Each block of crate goes to the nearest. Also gives their areas over the usual one, allowing for perspective."""
    centres, middles = block_centres(*maps.heat.shape), np.array([each.middle for each in crates])
    blocks = centres[maps.kinds[CRATE] + maps.kinds[HEAP] > 0.5]
    gaps = np.abs(blocks[:, None] - middles)
    owners = np.where(gaps.min(1) < 1.5 * np.median([each.width for each in crates]), gaps.argmin(1), -1)
    crates = [replace(each, blocks=blocks[owners == number]) for number, each in enumerate(crates)]
    places = (middles - centres.mean()) / (BLOCK * np.sqrt(centres.size))
    areas = np.array([len(each.blocks) for each in crates]) / (1 + (places * nearer.conjugate()).real) ** 2
    return crates, areas / max(1.0, float(np.median(areas)))


def _judged_by_area(crate: Detection, area: float, view: Frame, tint: complex) -> list[Detection]:
    if area < _FRAGMENT or (area >= _TOO_BIG and crate.crate < 0.8):
        return [replace(crate, crate=0.4)]
    if area < _TOO_BIG:
        return [replace(crate, area=float(area))]
    axis, length, breadth = extent(crate.blocks)
    centre = complex(crate.blocks.mean())
    halves = [crate.blocks[side * ((crate.blocks - centre) / axis).real > 0] for side in (-1, 1)]
    if not _TWO < area < 1.5 * _TWO or length < 1.2 * breadth or not _of_one_plastic(halves, view, tint):
        return [replace(crate, heaped=1)]
    shifts = (complex(half.mean()) - crate.middle for half in halves)
    # The halves keep the whole area, so that a shop that is not full stays in doubt.
    return [
        replace(crate, middle=crate.middle + shift, foot=crate.foot + shift, area=area) for shift in shifts
    ]


def _of_one_plastic(halves: list[Frame], view: Frame, tint: complex) -> bool:
    """Not if one half is brown or orange print beside a single crate."""
    colours = [view[half.imag.astype(int), half.real.astype(int)] for half in halves]
    dimmer, brighter = sorted(float(np.median(each.max(1))) for each in colours)
    return dimmer > 0.7 * brighter and (
        not tint or all(_of_that_tint(each, tint).mean() > 0.7 for each in colours)
    )
