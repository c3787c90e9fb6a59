"""Matches what was found on the board with the tokens that the players showed at set-up."""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from vision.board.looks import SAME_LOOK, Look, look_distance

_FURTHEST = 1.7 * SAME_LOOK
"""Among a few known tokens, a poorer likeness will do than between any two."""
_CLEAR = 0.3 * SAME_LOOK
_FAINTNESS = 1.5
"""How much it counts against a find that it may not be a token at all."""


def identified(
    looks: Sequence[Look], confidences: Sequence[float], known: Mapping[str, Look]
) -> tuple[dict[int, str], set[int]]:
    """Which finds are which known token, each at most once, and the finds that could be named otherwise."""
    names = list(known)
    costs = np.array([[look_distance(look, known[name]) for name in names] for look in looks]).reshape(
        len(looks), len(names)
    )
    costs += _FAINTNESS * (1 - np.array(confidences))[:, None] ** 2
    chosen: dict[int, int] = {}
    for place in np.argsort(costs, axis=None).tolist():
        find, name = divmod(place, len(names))
        if costs[find, name] < _FURTHEST and find not in chosen and name not in chosen.values():
            chosen[find] = name

    def gain_of_keeping(one: int, other: int) -> float:
        kept = costs[one, chosen[one]] + costs[other, chosen[other]]
        return float(costs[one, chosen[other]] + costs[other, chosen[one]] - kept)

    for one, other in permutations(chosen, 2):
        if gain_of_keeping(one, other) < 0:
            chosen[one], chosen[other] = chosen[other], chosen[one]
    unclear = {one for one, other in permutations(chosen, 2) if gain_of_keeping(one, other) < _CLEAR}
    spare_finds = [find for find in range(len(looks)) if find not in chosen]
    spare_names = [name for name in range(len(names)) if name not in chosen.values()]
    for find, name in chosen.items():
        rivals = np.r_[costs[spare_finds, name], costs[find, spare_names]]
        if (rivals < costs[find, name] + _CLEAR).any():
            unclear.add(find)
    return {find: names[name] for find, name in chosen.items()}, unclear
