"""Matches what was found on the board with the tokens that the players showed at set-up."""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from vision.board.colours import SAME_COLOUR, TokenColour
from vision.scenes.observations import Frame

_ALIKE, _FURTHEST = 1.3 * SAME_COLOUR, 2.1 * SAME_COLOUR
"""Among a few known tokens a poor likeness will do, but between these two it is doubted."""
_CLEAR = 0.3 * SAME_COLOUR
_FAINTNESS = 1.5
"""How much it counts against a find that it may not be a token at all."""


def identified(
    looks: Sequence[TokenColour], confidences: Sequence[float], known: Mapping[str, TokenColour]
) -> tuple[dict[int, str], set[int]]:
    """Which finds are which known token, each at most once, and the finds that could be named otherwise."""
    names, shown, seen = list(known), np.array(list(known.values())), np.reshape(looks, (-1, 3))
    faintness = _FAINTNESS * (1 - np.array(confidences))[:, None] ** 2
    for _ in range(3):
        costs = np.linalg.norm(seen[:, None] - shown, axis=2) + faintness
        chosen = _paired(costs)
        if len(chosen) < 3:
            break
        shown = _in_this_light(shown, shown[list(chosen.values())], seen[list(chosen)])
    unclear = {
        one for one, other in permutations(chosen, 2) if _cost_of_swap(costs, chosen, one, other) < _CLEAR
    }
    spare_finds = [find for find in range(len(looks)) if find not in chosen]
    spare_names = [name for name in range(len(names)) if name not in chosen.values()]
    for find, name in chosen.items():
        rivals = np.r_[costs[spare_finds, name], costs[find, spare_names]]
        if costs[find, name] > _ALIKE or (rivals < costs[find, name] + _CLEAR).any():
            unclear.add(find)
    return {find: names[name] for find, name in chosen.items()}, unclear


def _paired(costs: Frame) -> dict[int, int]:
    """The cheapest pairs first, and then any swaps that help."""
    chosen: dict[int, int] = {}
    for place in np.argsort(costs, axis=None).tolist():
        find, name = divmod(place, costs.shape[1])
        if costs[find, name] < _FURTHEST and find not in chosen and name not in chosen.values():
            chosen[find] = name
    for one, other in permutations(chosen, 2):
        if _cost_of_swap(costs, chosen, one, other) < 0:
            chosen[one], chosen[other] = chosen[other], chosen[one]
    return chosen


def _cost_of_swap(costs: Frame, chosen: dict[int, int], one: int, other: int) -> float:
    kept = costs[one, chosen[one]] + costs[other, chosen[other]]
    return float(costs[one, chosen[other]] + costs[other, chosen[one]] - kept)


def _in_this_light(looks: Frame, before: Frame, now: Frame) -> Frame:
    """One lamp lights every token, so they all grow duller, darker or more tinted together."""
    strength = ((before[:, :2] * now[:, :2]).sum() + 1) / ((before[:, :2] ** 2).sum() + 1)
    scales = np.array([strength, strength, 1])
    return np.asarray(looks * scales + np.median(now - before * scales, 0) * (0.5, 0.5, 0.9))
