from dataclasses import replace

import pytest

from companion import replay_record
from companion.errors import Refusal
from companion.storage.journal import Journal
from companion.table.questions import Doubts, Question
from companion.table.table import Revision, Table
from tests.support import make

ASKED = Doubts((Question("who", {"play": 1}, (0, 1)),), provisional=(1,))


def reopened(table):
    return Table(Journal(table.journal.path), table.shelves)


def test_a_revision_replaces_moves_in_one_change_that_outlives_a_restart(chimera):
    make(chimera, "0 bid 40", "0 play 3", "1 play 5")
    heard = []
    chimera.listen(heard.append)
    game = chimera.game.before().after(1, ("play", "9"), "camera")
    chimera.revise(Revision(replace(game, doubts=ASKED), [{"t": 1}]), chimera.now.seq)
    assert [(len(now.undone), len(now.made), now.revised) for now in heard] == [(1, 1, True)]
    again = reopened(chimera)
    assert again.game.record().endswith("An: play 3\nBình: play 9\n")
    assert again.game.doubts == ASKED
    assert again.journal.tape(again.game.id) == [{"t": 1}]


def test_a_question_makes_no_tap_stale_but_a_late_revision_is(chimera):
    seq, game = chimera.now.seq, chimera.game
    assert chimera.revise(Revision(replace(game, doubts=ASKED)), seq).seq == seq
    make(chimera, "0 bid 40")
    with pytest.raises(Refusal, match="stale"):
        chimera.revise(Revision(game), seq)


def test_a_new_name_is_in_the_record_the_history_and_a_restart_until_it_is_undone(chimera):
    make(chimera, "0 bid 20", "0 set name @1 Bà Nội", "1 pass")
    assert reopened(chimera).game.lineup.names == ("An", "Bà Nội", "Chi")
    assert chimera.journal.summaries()[0].names == ("An", "Bà Nội", "Chi")
    assert list(replay_record(chimera.game.record())["scores"]) == ["An", "Bà Nội", "Chi"]
    chimera.undo()
    chimera.undo()
    assert chimera.journal.summaries()[0].names == chimera.game.lineup.names == ("An", "Bình", "Chi")


@pytest.mark.parametrize(
    ("name", "code"), [("chi", "same_name"), ("A [die 3]", "bad_new_name"), ("", "bad_form")]
)
def test_a_name_that_a_record_could_not_hold_is_refused(chimera, name, code):
    with pytest.raises(Refusal, match=code):
        make(chimera, f"0 set name @1 {name}")
