import math
from functools import partial

import cv2
import numpy as np
import pytest

from companion.simulator.arms import Arm, Lamp, Limb
from companion.simulator.card_art import card_back, poker_card
from companion.simulator.stage import Stage, edge_point
from companion.simulator.tabletop import Thing
from companion.storage.preferences import DEFAULT_AREA
from vision.imaging.rests import ARM_PATIENCE, RestDetector
from vision.process.messages import apart

MIDDLE = (960, 540)


class Watched:
    """A stage with a few cards on it, under a detector that has seen its first rest."""

    def __init__(self):
        self.stage = Stage(3)
        self.stage.put(*(Thing(poker_card(rank, 0), (130 * rank, 380), 20) for rank in (4, 6, 11)))
        self.detector = RestDetector(DEFAULT_AREA)
        self.spoil = lambda glance: glance
        assert len(self.wait(1)) == 1

    def wait(self, seconds):
        rests, until = [], self.stage.now + seconds
        while self.stage.now < until:
            glance = self.spoil(self.stage.glance(0.1 if self.detector.alert else 0.2))
            if rest := self.detector.feed(glance, self.stage.now):
                rests.append(rest)
                self.noticed = self.stage.now
        return rests

    def reach(self, bearing, target=MIDDLE, after=0.0, lasts=1.2, lays=(), **looks):
        began = self.stage.now + after
        self.stage.arms.append(Arm(edge_point(bearing, 190), target, began, lasts, Limb(**looks)))
        self.stage.at(began + lasts / 2, partial(self.stage.put, *lays))
        return began + lasts

    def hold(self, bearing, target):
        self.stage.arms = [Arm(edge_point(bearing, 190), target, self.stage.now - 1e6, 2e6)]


@pytest.fixture
def table():
    return Watched()


def card(place=MIDDLE):
    return Thing(poker_card(5, 0), place)


def assert_bearings(rests, *bearings):
    seen = [visit.bearing for rest in rests for visit in rest.visits]
    assert len(seen) == len(bearings) and max(map(apart, seen, bearings)) < 20


def test_drifting_light_and_soft_shadows_are_no_movement(table):
    assert table.wait(40) == []


@pytest.mark.parametrize("bearing", [0, 75, 180, 300])
def test_a_reach_is_traced_to_its_side_and_the_rest_follows_at_once(table, bearing):
    left = table.reach(bearing, lays=[card()], sleeve=(200, 60, 20))
    (rest,) = table.wait(2.5)
    assert_bearings([rest], bearing)
    (visit,) = rest.visits
    assert math.dist(visit.tip, (0.5, 0.5)) < 0.1 and visit.deepest == pytest.approx(left - 0.6, abs=0.2)
    assert visit.sleeve[0] > 2 * visit.sleeve[1] > 2 * visit.sleeve[2] and visit.confidence > 0.8
    assert table.noticed - left < 0.4


@pytest.mark.parametrize(
    "sleeve", [(115, 62, 55), (55, 50, 115), (10, 10, 10)], ids=["as bright", "the same", "black"]
)
def test_a_sleeve_of_any_colour_is_traced(table, sleeve):
    assert table.stage.cloth == (55, 50, 115)
    table.reach(90, lasts=1.4, sleeve=sleeve)
    assert_bearings(table.wait(2), 90)


@pytest.mark.parametrize("darkness", [0.25, 0.6])
def test_a_sharp_shadow_is_no_arm(table, darkness):
    table.stage.lamp = Lamp((0, -900), darkness, 8)
    table.stage.arms.append(Arm((-190, 1300), (900, 1300), table.stage.now, 1.5))
    assert not any(rest.visits for rest in table.wait(3))


def test_a_trembling_stand_and_a_flickering_lamp_hide_nothing(table):
    table.stage.tremble, table.stage.flicker = 4, 0.1
    assert table.wait(4) == []
    table.reach(200, lays=[card()])
    assert_bearings(table.wait(2.5), 200)


def test_a_swing_of_exposure_and_white_balance_as_the_arm_comes_in_is_no_second_arm(table):
    table.reach(270, lays=[card()])
    table.wait(0.4)
    table.spoil = lambda glance: cv2.multiply(glance, (0.55, 0.7, 0.8, 0))
    assert_bearings(table.wait(2), 270)


def test_the_noise_of_a_dim_room_is_no_movement(table):
    noise = np.random.default_rng(1)
    table.spoil = lambda glance: np.clip(noise.normal(glance * 0.4, 4), 0, 255).astype(np.uint8)
    table.wait(2)
    assert table.wait(4) == [] and not table.detector.busy
    table.reach(270, lays=[card()])
    assert_bearings(table.wait(2.5), 270)


def test_a_rest_of_less_than_half_a_second_is_seen(table):
    table.reach(90, lays=[card()])
    table.reach(210, (700, 700), after=1.6, lays=[card((700, 700))])
    assert [len(rest.visits) for rest in table.wait(4)] == [1, 1]


def test_arms_that_overlap_are_told_apart_and_put_in_order(table):
    table.reach(90, (1100, 600), lasts=2)
    table.reach(210, (800, 650), after=1.2, lasts=1.4)
    (rest,) = table.wait(4)
    assert_bearings([rest], 90, 210)


def test_nothing_is_read_under_a_resting_arm_until_it_has_rested_long(table):
    for x in (1540, 1340, 1150, 960):
        table.hold(90, (x, 600))
        table.wait(0.1)
    assert table.wait(ARM_PATIENCE - 0.5) == []
    assert [rest.obscured for rest in table.wait(1.5)] == [True]
    table.stage.arms = []
    assert [rest.obscured for rest in table.wait(1)] == [False]


def test_an_arm_that_comes_and_goes_between_two_glances_is_traced_all_the_same(table):
    table.hold(90, MIDDLE)
    assert table.wait(0.6) == []
    table.stage.arms = []
    assert_bearings(table.wait(1), 90)


def test_one_repeated_frame_is_not_the_still_glance_that_makes_a_rest(table):
    for x in (1540, 1340, 960, 1340):
        table.hold(90, (x, 600))
        table.wait(0.1)
    table.stage.arms = []
    glance = table.stage.glance(0.1)
    rests = [table.detector.feed(glance, table.stage.now + late) for late in (0, 0.1, 0.2)]
    assert [rest is not None for rest in rests] == [False, False, True]


def test_a_cut_to_another_table_is_read_within_a_second(table):
    table.stage.put(*(card((x, 600)) for x in range(0, 900, 100)))
    assert [rest.obscured for rest in table.wait(1.1)] == [False]


def test_someone_who_fidgets_at_the_edge_hides_no_card_laid_outside_the_area(table):
    for number in range(12):
        table.reach(90, (1940, 400 + 150 * (number % 2)), after=0.4 * number, lasts=0.5)
    table.reach(270, (130, 700), lays=[card((150, 700))])
    assert len(table.wait(3)) == 1


def test_cards_that_touch_a_pile_at_the_edge_are_no_arm(table):
    table.reach(180, lays=[card((1200, y)) for y in (1040, 880, 720)])
    assert [rest.obscured for rest in table.wait(2)] == [False]


def test_a_pile_that_grows_outside_the_area_is_reported_with_the_rest(table):
    table.reach(90, lays=[Thing(card_back(0), (1800, 500))])
    ((bearing,),) = (rest.set_down for rest in table.wait(2.5))
    assert apart(bearing, 90) < 10


def test_a_card_laid_outside_the_area_gives_a_rest_but_a_hand_that_strays_there_does_not(table):
    table.reach(270, (130, 700))
    assert table.wait(3) == []
    table.reach(270, (130, 700), lays=[card((150, 700))])
    (rest,) = table.wait(3)
    assert apart(rest.set_down[0], 260) < 10


@pytest.mark.parametrize(
    ("trouble", "spoil"),
    [
        ("dark", lambda glance, chance: glance // 16),
        ("dazzled", lambda glance, chance: np.full_like(glance, 255)),
        ("restless", lambda glance, chance: np.roll(glance, chance.integers(-4, 5, 2), (0, 1))),
    ],
)
def test_a_camera_that_cannot_see_says_why_within_ten_seconds_and_recovers(table, trouble, spoil):
    table.spoil = partial(spoil, chance=np.random.default_rng(1))
    assert table.wait(9.5) == [] and table.detector.trouble == trouble
    table.spoil = lambda glance: glance
    assert len(table.wait(1)) == 1 and table.detector.trouble is None


def test_a_long_deal_is_no_trouble(table):
    for number in range(14):
        table.reach(90 + 120 * (number % 2), (700 + 30 * number, 700), after=0.8 * number, lasts=1.1)
    for _second in range(9):
        assert table.wait(1) == [] and table.detector.trouble is None
