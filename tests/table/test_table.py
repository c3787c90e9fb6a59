import json
import sqlite3
from contextlib import closing

import pytest

from companion.errors import Refusal
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support import NAMES, make


def reopened(table):
    return Table(Journal(table.journal.path), table.shelves)


def test_a_move_is_on_disk_before_anyone_hears_of_it(chimera):
    stored = []
    chimera.listen(lambda now: stored.append(reopened(chimera).game.status))
    make(chimera, "0 bid 20")
    assert stored == [chimera.game.status]


def test_undo_goes_back_across_hands_and_from_a_finished_game(chimera):
    views = [chimera.game.view]
    for move in ("0 bid 40", "0 play 3 3", "1 score 80 0 0", "2 bid 40", "0 score 400 0 0"):
        make(chimera, move)
        views.append(chimera.game.view)
    assert chimera.game.status.over
    for view in reversed(views[:-1]):
        seq = chimera.now.seq
        assert chimera.undo().seq > seq
        assert chimera.game.view == reopened(chimera).game.view == view
    with pytest.raises(Refusal, match="nothing_to_undo"):
        chimera.undo()


def test_moves_made_together_stand_or_fall_together(chimera):
    make(chimera, "0 bid 40", "0 play 9")
    with pytest.raises(Refusal):
        chimera.moves([(1, ("pass",)), (2, ("play", "3"))], "camera")
    assert chimera.game.status.turn == 1
    chimera.moves([(1, ("pass",)), (2, ("play", "10"))], "camera")
    assert reopened(chimera).undo().game.status.turn == 1


def test_a_stale_sequence_number_changes_nothing(chimera):
    seq = chimera.now.seq
    chimera.move(0, ("pass",), "phone", seq)
    with pytest.raises(Refusal, match="stale"):
        chimera.move(1, ("pass",), "phone", seq)
    assert len(chimera.game.moves) == 1


def test_a_paused_game_resumes_and_is_the_one_after_a_restart(chimera):
    make(chimera, "1 bid 30")
    first = chimera.game.id
    chimera.start("chimera", ("X", "Y", "Z"), {})
    chimera.resume(first)
    again = reopened(chimera)
    assert (again.game.lineup.names, again.game.status.turn, again.now.seq) == (NAMES, 2, chimera.now.seq)


def rewrite_last_entry(table, change):
    with closing(sqlite3.connect(table.journal.path)) as db, db:
        seq, body = db.execute("SELECT seq, body FROM entries ORDER BY seq DESC").fetchone()
        db.execute("UPDATE entries SET body = ? WHERE seq = ?", (json.dumps(change(json.loads(body))), seq))


@pytest.mark.parametrize(
    ("stored", "read_only"),
    [({"scores": [0, 399, 0]}, True), ({"winners": [2]}, True), ({"phase": "x"}, False)],
)
def test_a_game_that_replays_to_another_outcome_keeps_the_stored_one(chimera, stored, read_only):
    make(chimera, "0 score 0 400 0")
    rewrite_last_entry(chimera, lambda entry: entry | {"status": entry["status"] | stored})
    game = reopened(chimera).game
    assert game.read_only == read_only
    assert game.status == (chimera.journal.load(1).entries[-1].status if read_only else chimera.game.status)


def test_an_entry_is_no_longer_for_coming_late_in_a_game(table):
    table.start("chimera", NAMES, {"target": 10_000})
    make(table, *["0 tally @0 20 @0"] * 40)
    early, *_between, late = (json.dumps(entry.as_json()) for entry in table.journal.load(1).entries[1:])
    assert len(late) < len(early) + 10


def test_a_state_is_handed_over_only_as_what_it_is(chimera):
    assert chimera.game.state_as(type(chimera.game.state)) is chimera.game.state
    with pytest.raises(TypeError):
        chimera.game.state_as(int)


def test_a_game_that_no_longer_replays_opens_read_only(chimera):
    make(chimera, "0 score 80 0 0", "0 bid 40", "0 play 3")
    rewrite_last_entry(chimera, lambda entry: entry | {"move": "play 3 4"})
    again = reopened(chimera)
    assert (again.game.read_only, again.game.status.scores) == (True, (80, 0, 0))
    assert "An: play 3 4" in again.game.record()
    with pytest.raises(Refusal, match="read_only"):
        make(again, "1 pass")
