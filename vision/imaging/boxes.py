"""A little geometry on upright boxes."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from vision.scenes.observations import Box

Item = TypeVar("Item")


def centre(box: Box) -> tuple[float, float]:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def shift(box: Box, other: Box) -> float:
    """How far apart the centres are, in lengths of the larger box."""
    return math.dist(centre(box), centre(other)) / max(1, *box[2:], *other[2:])


def contains(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[0] + box[2] and box[1] <= point[1] <= box[1] + box[3]


def heaps(items: Sequence[Item], box_of: Callable[[Item], Box], step: float = 0.55) -> list[list[Item]]:
    """Groups cards that are less than `step` card lengths apart, directly or through others."""
    groups: list[list[Item]] = []
    for item in items:
        near = [
            group for group in groups if any(shift(box_of(item), box_of(other)) < step for other in group)
        ]
        groups = [group for group in groups if not any(group is joined for joined in near)]
        groups.append([*(other for group in near for other in group), item])
    return groups
