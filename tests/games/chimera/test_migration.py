"""Stored games and records of format 1. Each expected score is what the release made of the moves."""

import pytest

from companion import replay_record
from companion.games.base import Event, Status
from companion.games.chimera.migration import migrate
from companion.storage.entries import Entry
from companion.table.records import Move
from tests.games.chimera.playing import parsed, played

PLAYERS = "game: chimera\nplayers: An, Bo, Chi\n"
RELEASED = f"{PLAYERS}target: 400\npoker_order: ace_low\n"
RUNS = "An: play 3 4 5 6 7 8 9 10; Bo: pass; Chi: pass; " * 2


def stored(move, hand=None, points=None, **tally):
    """An entry as the first release wrote it, with the score that it gave a hand."""
    events = (Event("hand_scored", {"hand": hand, "points": points, **tally}),) if hand else ()
    return Entry("move", Status("play", 0, (0, 0, 0)), Move(*next(parsed(move))), events)


def migrated(entries):
    game = played()
    for move in migrate(game.lineup, entries):
        game = game.after(move.seat, move.words)
    return game


def test_hands_keep_the_scores_that_the_table_saw():
    entries = [
        stored("0 tally @0 20 @0 idle 2 twos 0 1 0", 1, [90, 10, 0]),
        *map(stored, ("0 bid 40", "0 play 2 2 2 2")),
        stored("0 tally @0 40 @0", 2, [80, 0, 0]),
        *map(stored, ("1 bid 40", "1 play 5")),
    ]
    status = migrated(entries).status
    assert (status.scores, status.turn) == ((170, 10, 0), 2)


def test_a_hand_that_now_scores_otherwise_keeps_its_bid_in_history():
    runs = ["0 play 3 4 5 6 7 8 9 10", "1 pass", "2 pass"] * 2
    items = [{"code": "twos", "seat": 2, "count": 2}, {"code": "traps", "seat": 0, "count": 1}]
    last = stored("0 play 1 1 1 1", 1, [105, 0, 20], chimera=0, bid=40, out=0, items=items)
    status = migrated([*map(stored, ("0 bid 40", *runs)), last]).after(0, ("finish",)).status
    assert (status.scores, status.attempts) == ((105, 0, 20), ((0, 40, True),))


@pytest.mark.parametrize(
    ("moves", "then", "now"),
    [
        ("An: play 2 2 2 2; An: tally @0 40 @0", [80, 0, 0], [145, 0, 0]),
        (f"{RUNS}An: play 1 1; Bo: play 2 2; Chi: play 11 11; An: give 4 @0", [105, 0, 30], [150, 0, 0]),
        (
            f"{RUNS}An: play 1 1; Bo: play 2 2; Chi: play 11 11; An: stand edit 3 12 12 12 12",
            [105, 0, 30],
            [155, 0, 0],
        ),
        (
            f"An: play 2; Bo: pass; Chi: pass; An: play 11; An: give 1 @1; Bo: pass; Chi: pass; {RUNS}An: play 1 1 1",
            [110, 10, 0],
            [120, 0, 0],
        ),
    ],
    ids=["a bare tally", "plays after the last card", "an edit that ends the hand", "a lead given away"],
)
def test_a_record_of_the_release_means_what_it_meant_and_todays_what_it_means(moves, then, now):
    lines = f"An: bid 40; {moves}".replace("; ", "\n")
    for header, scores in ((RELEASED, then), (f"{RELEASED}poker_faces: no\n", now), (PLAYERS, now)):
        assert list(replay_record(header + lines)["scores"].values()) == scores


def test_a_contradictory_tally_keeps_its_points_only_in_a_record_of_the_release():
    move = "An: tally @0 20 @0 idle 2 twos 0 1 0"
    assert replay_record(PLAYERS + move)["error"]["code"] == "idle_but_scored"
    assert replay_record(RELEASED + move)["scores"] == {"An": 90, "Bo": 10, "Chi": 0}


@pytest.mark.parametrize(
    ("move", "code"), [("give 2 @0", "no_such_play"), ("edit 1 3 5", "not_a_combination")]
)
def test_a_record_of_the_release_is_still_refereed(move, code):
    assert replay_record(f"{RELEASED}An: bid 40\nAn: play 3\nAn: {move}")["error"]["code"] == code
