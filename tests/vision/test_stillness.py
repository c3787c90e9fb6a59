import pytest

from companion.simulator.arms import Arm
from companion.simulator.card_art import poker_card
from companion.simulator.stage import Stage, edge_point
from companion.simulator.tabletop import Thing
from companion.storage.preferences import DEFAULT_AREA
from vision.imaging.stillness import ARM_PATIENCE, Stillness
from vision.process.messages import apart

MIDDLE = (960, 540)


@pytest.fixture
def stage():
    return Stage(3)


@pytest.fixture
def watch(stage):
    stillness = Stillness(DEFAULT_AREA)

    def watch(seconds):
        settled = (stillness.feed(stage.glance(0.1), stage.now) for _ in range(round(seconds * 10)))
        return [one for one in settled if one]

    assert len(watch(1)) == 1
    return watch


def test_drifting_light_and_shadows_are_no_movement(watch):
    assert watch(40) == []


def test_movement_outside_the_play_area_does_not_count(stage, watch):
    stage.put(Thing(poker_card(5, 0), (90, 540)))
    assert watch(2) == []


@pytest.mark.parametrize("bearing", [0, 75, 180, 300])
def test_an_arm_is_traced_to_its_side_of_the_table(stage, watch, bearing):
    stage.arms.append(Arm(edge_point(bearing, 150), MIDDLE, stage.now, 1.2))
    ((visit,),) = (settled.visits for settled in watch(2.5))
    assert apart(visit.bearing, bearing) < 10
    assert visit.tip == pytest.approx((0.5, 0.5), abs=0.12)


def test_nothing_is_read_under_a_resting_arm_until_it_has_rested_long(stage, watch):
    for reach in (1.6, 1.4, 1.2, 1.0):
        stage.arms = [Arm(edge_point(90, 150), (MIDDLE[0] * reach, MIDDLE[1]), stage.now - 1e6, 2e6)]
        watch(0.1)
    assert watch(ARM_PATIENCE - 2) == []
    assert [settled.obscured for settled in watch(3)] == [True]


def test_cards_that_touch_a_pile_at_the_edge_are_no_arm(stage, watch):
    stage.arms.append(Arm(edge_point(180, 150), MIDDLE, stage.now, 1.2))
    watch(0.6)
    stage.put(*(Thing(poker_card(5, 0), (1200, y)) for y in (1040, 880, 720)))
    assert [settled.obscured for settled in watch(1.5)] == [False]
