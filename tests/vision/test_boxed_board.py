"""The board reader on the boxed game's kind of board and pieces: rendered, and in the one real photo."""

import math

import numpy as np
import pytest

from benchmarks.boxed_board import real, set_up
from benchmarks.boxed_table import BoxedTable
from training.common.paint import projected
from vision.board import BoardReader, contents
from vision.dice import DiceReader


def places(reading):
    return {token.known: token.cell for token in reading.tokens}


@pytest.fixture(params=[False, True], ids=["bare", "photographed with crates"])
def race(request):
    table = BoxedTable(np.random.default_rng(int(request.param)), tilts=(30, 40))
    photo = table.photo(crates_on=request.param)
    reader = BoardReader(*photo)
    return table, reader, *set_up(table, reader)


def test_figures_shops_and_the_die_are_read_as_crates_leave(race):
    table, reader, known, layout = race
    for _ in range(len(table.crates) // 2):
        table.take_crate()
    table.scatter(crowded=False)
    scene = table.shot()
    reading, dice = reader.read_with_dice(scene.frame, DiceReader().read(scene.frame), known)
    assert places(reading) == {token.name: token.cell for token in scene.tokens}
    assert [die.pips for die in dice.dice] == [scene.pips]
    counts = {shop: count for shop, count in layout.count(reading).items() if count is not None}
    assert counts.items() <= scene.counts.items()
    assert len(counts) > 2 * len(scene.counts) / 3
    on_cells = [token for token in reader.read_with_dice(scene.frame, dice)[0].tokens if token.cell]
    assert len(on_cells) == 6, "no head and no crate is a token"


def test_a_turn_is_read_only_where_it_changed_the_board(monkeypatch):
    table = BoxedTable(np.random.default_rng(2))
    reader = BoardReader(*table.photo(crates_on=False))
    known, _ = set_up(table, reader)
    reader.read(table.shot().frame, known)
    areas, prepared = [], contents.prepared
    monkeypatch.setattr(
        contents, "prepared", lambda pair: areas.append(pair.seen[..., 0].size) or prepared(pair)
    )
    before = list(table.crates)
    table.move("black")
    table.take_crate()
    scene = table.shot()
    reading = reader.read(scene.frame, known)
    assert 0 < sum(areas) <= 6 * 128**2
    assert places(reading) == {token.name: token.cell for token in scene.tokens}
    assert sum(not crate.in_picture for crate in reading.crates) == len(before) - 1, "the rest is print"
    for crate in table.crates:
        lies = projected(table.homography, crate.place)
        assert min(math.dist(lies, reading.to_frame(*seen.place)) for seen in reading.crates) < 12


def test_the_real_photo_at_half_size_turned_and_mirrored(shared_data):
    (_, whole), (_, half) = real(shared_data / "photos" / "comet-race-box", [(1, False, 0), (0.5, True, 1)])
    assert all(seen["dice"] == [5] and seen["crates"] >= 8 for seen in (whole, half))
    assert whole["tokens"] == half["tokens"] == [True]
