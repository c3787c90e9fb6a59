"""Whole hands of the simulated players, with no pictures."""

import pytest

from benchmarks.recordings import ENDLESS, play_back
from benchmarks.sketches import Failures, sketch
from companion.simulator.rig import Script
from companion.watch import tape


@pytest.mark.parametrize(("careless", "bids"), [(False, False), (True, True)])
def test_no_hand_is_wrong_in_silence_or_after_its_questions_and_its_tape_scores_the_same(careless, bids):
    recording = sketch(Script(1, ENDLESS, careless=careless), 2, Failures(reach_missed=0.1))
    for result, station in play_back(recording, bids=bids):
        assert (result.silently_wrong, result.right_after) == (False, True)
        table = station.table
        text, scores = (
            tape.write_tape(table.game.lineup, table.journal.tape(table.game.id)),
            table.game.status.scores,
        )
    assert tape.replay(text, table.shelves)[0].status.scores == scores
