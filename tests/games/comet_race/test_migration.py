"""Records and unfinished games of format 1. Each expected score is what the release made of the moves."""

import pytest

from benchmarks.comet_race import SHELVES
from companion.games.comet_race.migration import migrate
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.shops import SHOPS
from companion.storage.entries import Entry
from companion.table.lineup import line_up
from companion.table.records import Move, replay

HEAD = """game: comet-race
players: An, Bình
board: {board}
team_size: 1
die: real
comets: companion
draw: 1
hand_limit: 0
school_exit: test

An: first @0
"""
ONLY_FISH = "; ".join(f"An: set shop {shop} 0" for shop in SHOPS if shop != "fish")
TIED = f"{ONLY_FISH}; An: set crates @1 1; An: go fish [prize wood]"

OLD_GAMES = [
    ("comet-town", "An: roll 2; An: go 33; An: use class_monitor @0 @1", (1, 0), False),
    ("no-map", "Bình: take wood; An: go lose_crate; An: steal @1", (1, 0), False),
    ("no-map", "An: take glue; An: take glue; An: go lose_crate; An: moved lose_crate", (1, 0), False),
    (
        "no-map",
        "An: go shop_blast; An: roll 1 [comet ore]; An: moved shop_blast; Bình: go wood",
        (0, 1),
        False,
    ),
    ("no-map", "An: set ruin wood yes; An: set ruin wood no; An: go wood", (0, 0), False),
    ("no-map", "An: done; Bình: go wood; An: set turn @0; An: go wood", (1, 1), False),
    ("no-map", f"An: take wood; {ONLY_FISH}; An: set shop fish 0", (1, 0), True),
    ("no-map", f"{ONLY_FISH}; An: set shop fish 0 [prize wood]; Bình: go wood", (0, 1), True),
    ("no-map", f"{TIED}; An: set crates @0 1", (1, 0), True),
    ("no-map", f"{TIED}; An: set crates @1 3; An: set cards @0 2", (0, 3), True),
    ("no-map", f"{TIED}; An: set crates @1 1; An: set crates @0 2", (2, 1), True),
    ("no-map", f"{TIED}; An: set crates @0 0; Bình: go plain", (0, 0), False),
]


def record(board, moves):
    return HEAD.format(board=board) + moves.replace("; ", "\n")


@pytest.mark.parametrize(("board", "moves", "scores", "over"), OLD_GAMES, ids=range(len(OLD_GAMES)))
def test_a_record_of_the_release_means_what_it_meant(board, moves, scores, over):
    result = replay(record(board, moves), SHELVES)
    assert (result.error, result.status.scores, result.status.over) == (None, scores, over)


def test_a_record_of_today_is_taken_as_it_is():
    text = record("no-map", OLD_GAMES[1][1]).replace("team_size", "mode: referee\nteam_size")
    assert replay(text, SHELVES).status.scores == (0, 0)


def test_a_stored_game_keeps_the_moves_that_need_no_change():
    lineup = line_up(RULES.id, ("An", "Bình"), {}, SHELVES)
    old = [
        Move(0, tuple(words.split())) for words in ("first @0", "roll 2", "go 33", "use class_monitor @0 @1")
    ]
    new = migrate(lineup, [Entry("move", RULES.status(lineup.opening()), move) for move in old])
    assert new == [*old[:3], Move(0, ("stand", *old[3].words))] and new[0] is old[0]
