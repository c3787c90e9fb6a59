"""The pictograms as one SVG file, so that a phone shows the same ones as the printed board."""

import math
from collections.abc import Sequence
from functools import cache

from companion.games.comet_race.boards.icons import CRATE, ICONS, Stroke


@cache
def sprite() -> str:
    """A group for each kind of cell and for `crate`, with the kind as its id, centred on the origin."""
    groups = (
        f'<g id="{kind}" stroke-linecap="round" stroke-linejoin="round">{"".join(map(_element, strokes))}</g>'
        for kind, strokes in (ICONS | {"crate": CRATE}).items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(groups)}</svg>'


def _element(stroke: Stroke) -> str:
    match stroke:
        case ("box", (left, top, right, bottom), fill, *radius):
            size = f'width="{right - left}" height="{bottom - top}"'
            return f'<rect x="{left}" y="{top}" {size} rx="{sum(radius)}" fill="{fill}"/>'
        case ("dot", x, y, radius, fill):
            return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'
        case ("oval", corners, fill):
            return '<ellipse cx="{}" cy="{}" rx="{}" ry="{}" fill="{}"/>'.format(*_ellipse(corners), fill)
        case ("pie", corners, start, end, fill):
            x, y, across, down = _ellipse(corners)
            angles = map(math.radians, range(start, end + 1, 15))
            rim = [round(n) for a in angles for n in (x + across * math.cos(a), y + down * math.sin(a))]
            return _element(("shape", (x, y, *rim), fill))
        case ("shape", points, fill):
            return f'<polygon points="{" ".join(map(str, points))}" fill="{fill}"/>'
        case ("line", points, fill, width):
            path = " ".join(map(str, points))
            return f'<polyline points="{path}" fill="none" stroke="{fill}" stroke-width="{width}"/>'
    raise ValueError(f"no SVG for the stroke {stroke[0]}")


def _ellipse(corners: Sequence[float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = corners
    return (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
