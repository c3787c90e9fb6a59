from companion import replay_record
from companion.games.base import Event, Status
from companion.games.chimera.migration import migrate
from companion.storage.entries import Entry
from companion.table.records import Move
from tests.games.chimera.playing import parsed, played


def stored(move, hand=None, points=None):
    """An entry as the first release wrote it, with the score that it gave a hand."""
    events = (Event("hand_scored", {"hand": hand, "points": points}),) if hand else ()
    return Entry("move", Status("play", 0, (0, 0, 0)), Move(*next(parsed(move))), events)


def test_hands_keep_the_scores_that_the_table_saw():
    entries = [
        stored("0 tally @0 20 @0 idle 2 twos 0 1 0", 1, [90, 10, 0]),
        *map(stored, ("0 bid 40", "0 play 2 2 2 2")),
        stored("0 tally @0 40 @0", 2, [80, 0, 0]),
        *map(stored, ("1 bid 40", "1 play 5")),
    ]
    game = played()
    for move in migrate(game.lineup, entries):
        game = game.after(move.seat, move.words)
    assert (game.status.scores, game.status.turn) == ((170, 10, 0), 2)


def test_a_contradictory_tally_keeps_its_points_only_in_a_record_that_a_table_wrote():
    header, move = "game: chimera\nplayers: An, Bo, Chi\n", "An: tally @0 20 @0 idle 2 twos 0 1 0"
    assert replay_record(header + move)["error"]["code"] == "idle_but_scored"
    written = replay_record(f"{header}target: 400\npoker_order: ace_low\n{move}")
    assert written["scores"] == {"An": 90, "Bo": 10, "Chi": 0}


def test_a_bare_tally_in_a_record_that_a_table_wrote_takes_nothing_from_the_plays():
    header = "game: chimera\nplayers: An, Bo, Chi\ntarget: 400\npoker_order: ace_low\n"
    assert replay_record(f"{header}An: bid 40\nAn: play 2 2 2 2\nAn: tally @0 40 @0")["scores"]["An"] == 80
