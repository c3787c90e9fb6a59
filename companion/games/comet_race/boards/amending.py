"""Carries the editing of a map over to a game that was started on it."""

from companion.games.base import Words
from companion.games.comet_race.boards.photos import fit_map
from companion.games.comet_race.rules.board import LANDMARKS, Board
from companion.games.comet_race.rules.corrections import SET


def amendments(played: Board, edited: Board) -> list[Words]:
    """The corrections that turn the map of a game into the edited one."""
    old, new = played.cells, fit_map(edited, played.size or (1, 1)).cells
    spots = [
        ("spot", name, str(cell.x), str(cell.y))
        for name, cell in new.items()
        if name not in old or (round(old[name].x), round(old[name].y)) != (cell.x, cell.y)
    ]
    # Landmarks move first, since a board may never be without one.
    kinds = [
        ("cell", name, new[name].kind)
        for name in sorted(new, key=lambda name: new[name].kind not in LANDMARKS)
        if new[name].kind != (old[name].kind if name in old else "plain")
    ]
    before, after = _links(played), _links(edited)
    links = [
        ("link", *pair, "yes" if pair in after else "no")
        for pair in sorted(before ^ after)
        if set(pair) <= new.keys()
    ]
    erased = [("erased", name) for name in old if name not in new]
    return [(SET, *words) for words in (*spots, *kinds, *links, *erased)]


def _links(board: Board) -> set[tuple[str, str]]:
    return {(name, other) for name, cell in board.cells.items() for other in cell.links if name < other}
