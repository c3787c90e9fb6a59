import json
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli.demo import demo
from companion.games.chimera.simulator import party, trial
from companion.games.chimera.simulator.party import Party
from companion.games.chimera.watch import KINDS
from companion.games.chimera.watch.watched_game import WatchedGame
from companion.games.chimera.watch.won_cards import laid_out
from companion.settings import Settings
from companion.simulator.rig import Rig, Script
from companion.simulator.stage import Stage
from companion.watch import tape


class BlindStage:
    """Keeps time, and draws nothing."""

    cloth = (70, 105, 40)

    def __init__(self):
        self.now = 0.0
        self.arms = []

    def wait(self, seconds):
        self.now += seconds

    def at(self, time, act):
        assert time >= self.now

    def put(self, *things):
        pass

    take = clear = put


@pytest.fixture
def hands(monkeypatch):
    monkeypatch.setattr(party, "Load", list)

    def hands(count, **script):
        played = []
        for seed in range(count):
            stage = BlindStage()
            played.append(Party(stage, Script(seed, **script), stage.wait, lambda *bid: None).play_hand())
        return played

    return hands


def test_careless_players_have_their_habits_at_the_stated_rates(hands):
    deeds = [deed for hand in hands(50, careless=True) for deed in hand.deeds]
    habits = Counter(habit for deed in deeds for habit in deed.habits)
    laid = [deed for deed in deeds if deed.kind in ("play", "tried")]
    assert habits["squared"] / sum(len(deed.cards) > 1 for deed in laid) == pytest.approx(0.12, abs=0.03)
    assert habits["quick"] / len(laid) == pytest.approx(0.12, abs=0.02)
    assert habits["take_back"] / len(laid) == pytest.approx(0.05, abs=0.015)
    assert habits["face_up"] / sum(deed.kind == "sweep" for deed in deeds) == pytest.approx(0.25, abs=0.07)
    assert all(0.6 <= deed.ended - deed.began <= 2.5 for deed in deeds)


def test_tidy_players_have_no_habits_and_lay_just_their_plays(hands):
    for played in hands(10):
        assert not played.habits
        laid = [(deed.seat, deed.cards) for deed in played.deeds if deed.kind == "play"]
        assert laid == [(play.seat, tuple(sorted(play.cards))) for play in played.hand.plays]


def test_the_camera_counts_the_2s_and_11s_that_are_laid_out(tmp_path):
    script = Script(6, target=10_000)
    with closing(Rig(tmp_path, Settings(camera="none"), Stage(script.seed))) as rig:
        rig.drives_panel = False
        trial.set_up(rig, script)
        players = Party(rig.stage, script, rig.wait, lambda *bid: rig.table.move(*bid, "panel"))
        truth = players.play_hand().sheet.tally
        players.lay_out()
        changes = [tape.from_json(value, KINDS) for value in rig.table.journal.tape(rig.table.game.id)]
        hand = WatchedGame.resumed(rig.table.game, changes).estimate.hands[0]
    counts = laid_out(hand, changes)
    assert list(counts.values()) == [won[seat] for seat in range(3) for won in (truth.twos, truth.elevens)]


def test_the_demo_plays_a_game_through_the_camera():
    result = json.loads(CliRunner().invoke(demo, ["--json", "--target", "1", "--careless"]).stdout)
    assert list(result) == ["game", "over", "plays", "seen", "asked", "wrong", "presses"]
    assert result["over"] and result["plays"] > 0
