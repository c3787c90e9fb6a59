"""Learning where the shops' crates lie, and counting them, from readings that are made up here."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from vision.board import BoardReading, SeenCrate, ShopLayout, ShopStock
from vision.board.shops import _cheapest_assignment

ORANGE, BLUE = (2.4, 1.5, 7.0), (-2.0, -2.0, 6.5)
STOCKS = {"fish": ShopStock(["1"], 1), "wood": ShopStock(["2", "3"], 2)}


def crate(x, *distances, **more):
    """It is 20 wide, and the distances are from cells 1, 2 and 3."""
    return SeenCrate(x, 0, (x, 0), 20, ORANGE, paths=tuple(zip("123", distances, strict=False)), **more)


def seeing(*crates, **more):
    return BoardReading(homography=(1, 0, 0, 0, 1, 0, 0, 0, 1), crates=crates, **more)


FISH, WOOD, MORE_WOOD = crate(0, 1, 0.9, 5), crate(100, 3, 1, 1), crate(122, 3, 1.2, 1)
LAYOUT = ShopLayout.learn(seeing(FISH, WOOD, MORE_WOOD), STOCKS)


def test_the_stocks_settle_whose_crate_lies_nearer_to_another_shops_door():
    assert (LAYOUT.spots["fish"], list(LAYOUT.unclear)) == ([(0, 0)], [])


def test_crates_that_could_be_either_shops_or_were_not_seen_leave_those_shops_unclear():
    assert ShopLayout.learn(seeing(FISH, crate(100, 1, 1, 1), MORE_WOOD), STOCKS).unclear == ["fish", "wood"]
    layout = ShopLayout.learn(
        seeing(FISH, WOOD, crate(900)), {"wood": ShopStock(["3"], 2)} | {"fish": STOCKS["fish"]}
    )
    assert layout.count(seeing(FISH, WOOD)) == {"fish": 1, "wood": None}
    assert ShopLayout.learn(seeing(), STOCKS) is None


def test_a_shop_that_was_unclear_at_set_up_is_learnt_once_it_shows_its_stock():
    layout = ShopLayout.learn(seeing(crate(0, 1, 4, 5), WOOD), STOCKS)
    assert layout.improved(seeing(FISH, MORE_WOOD), STOCKS).unclear == ["wood"], "Fish's crate is not Wood's"
    assert layout.improved(seeing(FISH, WOOD, MORE_WOOD), STOCKS) == LAYOUT
    one_left = STOCKS | {"wood": ShopStock(["2", "3"], 1)}
    assert layout.improved(seeing(WOOD, MORE_WOOD), one_left).unclear == ["wood"]
    assert layout.improved(seeing(MORE_WOOD), one_left).count(seeing(FISH)) == {"fish": 1, "wood": 0}


@pytest.mark.parametrize(
    ("reading", "counts"),
    [
        (seeing(FISH, WOOD, MORE_WOOD), (1, 2)),
        (seeing(crate(110)), (0, 1)),
        (seeing(FISH, crate(400)), (1, 0)),
        (seeing(crate(50)), (None, None)),
        (seeing(FISH, replace(WOOD, heaped=True)), (1, None)),
        (seeing(WOOD, blind_spots=((5, 5),)), (None, 1)),
        (seeing(FISH, WOOD, blind_spots=((5, 5),)), (1, 1)),
        (seeing(FISH, crate_doubts=(crate(115, confidence=0.3),)), (1, None)),
        (seeing(FISH, crate_doubts=(crate(115, confidence=0.3, fill=0.1),)), (1, 0)),
        (seeing(FISH, crate_traces=(crate(115, confidence=0, fill=1),)), (1, 1)),
        (seeing(FISH, crate_traces=(crate(140, confidence=0, fill=1),)), (1, 0)),
        (seeing(FISH, crate_doubts=(replace(crate(145, confidence=0.3), look=BLUE),)), (1, 0)),
        (seeing(replace(FISH, in_picture=True), crate(-25, in_picture=True)), (1, 0)),
        (seeing(replace(FISH, area=1.4), replace(WOOD, area=1.4)), (1, None)),
        (seeing(FISH, crate(20)), (None, 0)),
        (BoardReading(), (None, None)),
    ],
    ids="full moved astray between heaped hidden full-hidden faint ghost trace stray-trace other-colour printed bulky "
    "surplus no-board".split(),
)
def test_a_count_is_a_number_only_if_it_is_plain(reading, counts):
    assert tuple(LAYOUT.count(reading).values()) == counts


@pytest.mark.parametrize("seed", range(20))
def test_the_assignment_is_the_cheapest(seed):
    costs = np.random.default_rng(seed).integers(0, 9, (4, 6)).astype(float)
    chosen = _cheapest_assignment(costs)
    assert len(set(chosen)) == 4
    assert costs[range(4), chosen].sum() == min(
        costs[range(4), way].sum() for way in permutations(range(6), 4)
    )
