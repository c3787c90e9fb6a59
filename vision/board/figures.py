"""Makes one token of a tall figure's parts, and puts its foot at the near end of its outline.

From the side, a head looks much like a disc and a foot like a head, so the nets alone may place a figure
twice, or upside down. The outline gives its axis, and the board's perspective says which end is down.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.board.colours import SAME_COLOUR, colour_distance, colour_of
from vision.board.detections import Detection
from vision.board.segmentation import BLOCK
from vision.scenes.observations import Frame

_TALL, _TALLEST = 1.45, 3.6
"""The length of an outline over its breadth."""
_LEANING = 0.2
"""In widths, from the middle to the foot."""
_CLEAR_PERSPECTIVE = 0.1


def whole_figures(things: Sequence[Detection], nearer: complex, one_of_each: bool) -> list[Detection]:
    """`things` come most confident first. `one_of_each` says that no two tokens have the same colour.

    `nearer` points towards the camera, and its length is the share by which the board's scale grows that way.
    """
    groups: list[list[Detection]] = []
    others = []
    for thing in sorted(things, key=lambda thing: not _is_token(thing)):
        group = next((group for group in groups if _belongs(thing, group, one_of_each)), None)
        if group:
            group.append(thing)
        elif _is_token(thing):
            groups.append([thing])
        else:
            others.append(thing)
    return [stood_up(group[0], group, nearer) for group in groups] + others


def _is_token(thing: Detection) -> bool:
    return thing.token > max(thing.crate, 0.1)


def _belongs(part: Detection, group: list[Detection], one_of_each: bool) -> bool:
    first = group[0]
    width, way = max(part.width, first.width), part.middle - first.middle
    if abs(way) > 2.6 * width:
        return False
    leans = [(each.foot - each.middle) / each.width for each in (part, first)]
    in_line = any(abs((lean * way.conjugate()).real) > _LEANING * abs(way) for lean in leans)
    # A yellow head can pass for a crate, but then it has just the colour of its body.
    # A faint part's colour is mixed with the board's.
    tolerance = (
        (min(1.3, 2.9 - 2 * part.token) if in_line else 0.65) if _is_token(part) else 0.35 * one_of_each
    )
    if colour_distance(colour_of(*part.colour), colour_of(*first.colour)) >= tolerance * SAME_COLOUR:
        return False
    outline = np.concatenate([each.blocks for each in group])
    if np.abs(part.blocks[:, None] - outline).min() > 2.1 * BLOCK:
        return False
    _, length, breadth = extent(np.r_[outline, part.blocks])
    return length < _TALLEST * breadth and (one_of_each or in_line or abs(way) < 0.65 * width)


def extent(blocks: Frame) -> tuple[complex, float, float]:
    """The principal axis, and the length and breadth of an even bar with the same moments."""
    offsets = blocks - blocks.mean()
    spread, stretch = np.mean(np.abs(offsets) ** 2) + BLOCK**2 / 6, np.mean(offsets**2)
    length, breadth = np.sqrt(6 * (spread + np.array([1, -1]) * abs(stretch)))
    return complex(np.exp(0.5j * np.angle(stretch))), float(length), float(breadth)


def stood_up(figure: Detection, parts: list[Detection], nearer: complex) -> Detection:
    """The figure, with the foot and outline of its parts if together they are tall."""
    blocks = np.concatenate([part.blocks for part in parts])
    middle, (axis, length, breadth) = complex(blocks.mean()), extent(blocks)
    by_nets = np.average(
        [part.foot - part.middle for part in parts], weights=[len(part.blocks) for part in parts]
    )
    # A figure that is half hidden has a narrow outline, so it must be long for its foot too.
    if length < _TALL * max(breadth, 0.85 * figure.width):
        return figure
    votes = np.clip((nearer / axis).real / _CLEAR_PERSPECTIVE, -2, 2)
    votes += np.clip((by_nets / axis).real / (_LEANING * breadth), -1, 1)
    down = axis if votes > 0 else -axis
    foot = middle + down * (np.percentile(((blocks - middle) / down).real, 98) - 0.3 * breadth)
    return replace(figure, foot=complex(foot), middle=middle, blocks=blocks)
