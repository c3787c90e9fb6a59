import pytest

from companion.watch.changes import Reach
from companion.watch.seating import Cues, Seating


def likeliest(seating, **cues):
    costs = seating.costs(Cues(0, **cues))
    return costs.index(min(costs))


def learnt(places, cues_of):
    return Seating(places).learnt((n % places, Cues(n + 1, **cues_of(n % places))) for n in range(5 * places))


@pytest.mark.parametrize(("places", "bearing", "place"), [(3, 140, 1), (3, 260, 2), (5, 165, 2), (5, 300, 4)])
def test_places_that_have_not_acted_are_expected_clockwise(places, bearing, place):
    seating = Seating(places).learnt([(0, Cues(1, Reach(0, 20)))])
    assert likeliest(seating, reach=Reach(1, bearing)) == place


def test_each_cue_is_enough_by_itself():
    sleeves, spots = [(200, 0, 0), (0, 200, 0), (0, 0, 200)], [(0, -0.2), (0.2, 0.1), (-0.2, 0.1)]
    for cues_of in (
        lambda place: {"reach": Reach(0, 100 * place)},
        lambda place: {"spot": spots[place]},
        lambda place: {"spot": (0, 0), "angle": 60 * place},
    ):
        assert [likeliest(learnt(3, cues_of), **cues_of(place)) for place in range(3)] == [0, 1, 2]
    seating = learnt(3, lambda place: {"reach": Reach(0, 60 * place, sleeve=sleeves[place])})
    assert [likeliest(seating, reach=Reach(0, 30, sleeve=sleeve)) for sleeve in sleeves[:2]] == [0, 1]


def test_a_cue_that_is_the_same_for_everyone_counts_for_nothing():
    seating = learnt(3, lambda place: {"spot": (0.1, 0.1), "angle": 40})
    assert seating.costs(Cues(0, spot=(0.1, 0.1), angle=40)) == pytest.approx((0, 0, 0))


def test_a_shadow_counts_for_less_than_an_arm():
    seating = learnt(3, lambda place: {"reach": Reach(0, 120 * place)})
    arm, shadow = (seating.costs(Cues(0, Reach(0, 120, confidence))) for confidence in (1, 0.3))
    assert arm[0] - arm[1] > shadow[0] - shadow[1] > 0
