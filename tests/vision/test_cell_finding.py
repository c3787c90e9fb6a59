"""Finding ringed cells and their dashes, on rendered boards."""

import math

import cv2
import numpy as np
import pytest

from training.board.ringed import ringed_board
from training.common.camera import viewpoint
from training.common.paint import filled, placement, projected
from vision.board.cell_finding import find_cells


def photographed_board(seed):
    """A photo at up to 20° of tilt and in uneven light, with its true cells and links."""
    rng = np.random.default_rng(seed)
    board = ringed_board(rng, 100)
    height, width = board.picture.shape[:2]
    matrix = (
        viewpoint(rng, 1000, 1300, 20)
        @ placement(0, 0, rng.normal(0, 0.04))
        @ placement(-width / 2, -height / 2)
    )
    photo = cv2.warpPerspective(board.picture, matrix, (1300, 1000), borderValue=(90, 130, 170))
    lit = cv2.GaussianBlur(photo, (0, 0), 1) * np.linspace(0.55, 1, 1300)[:, None] + rng.normal(
        0, 3, photo.shape
    )
    places = {name: tuple(projected(matrix, place)) for name, place in board.cells.items()}
    return np.clip(lit, 0, 255).astype(np.uint8), places, board.links


@pytest.mark.parametrize("seed", [1, 2])
def test_cells_and_links_are_found_and_listed_along_the_roads(seed):
    photo, places, links = photographed_board(seed)
    found = find_cells(photo)
    names = [next(name for name, place in places.items() if math.dist(place, cell[:2]) < 5) for cell in found]
    assert sorted(names) == sorted(places)
    joined = {
        frozenset((name, names[to])) for name, cell in zip(names, found, strict=True) for to in cell.links
    }
    assert len(joined ^ links) <= 1
    assert sum(number + 1 in cell.links for number, cell in enumerate(found)) > 45


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (400, 500)])
def test_a_blank_or_tiny_picture_has_none(shape):
    assert find_cells(filled(*shape, (40, 40, 40))) == []
