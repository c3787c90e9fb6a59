import cv2
import numpy as np

from companion.simulator.card_art import poker_card
from tests.pictures import table_with
from vision.imaging.quality import advice
from vision.scenes.card_scene import CardScene
from vision.scenes.observations import CardReading, Doubt, SeenCard

WHOLE = (0, 0, 1, 1)
FIVE, SIX = SeenCard("5", 1, (400, 400, 100, 150)), SeenCard("6", 1, (430, 400, 100, 150))
UNSURE = CardReading((FIVE,), (Doubt(SIX.box),))


class Scripted:
    def __init__(self, *readings):
        self.readings = list(readings)

    def read(self, frame):
        return self.readings.pop(0)


def look(*readings, area=WHOLE):
    return CardScene(Scripted(*readings)).look(lambda: np.zeros((1000, 1000, 3), np.uint8), area)[0]


def test_a_later_frame_can_name_a_doubtful_card():
    assert look(UNSURE, CardReading((FIVE, SIX))) == CardReading((FIVE, SIX))


def test_one_frame_in_which_a_doubt_vanishes_does_not_settle_it():
    assert look(UNSURE, CardReading((FIVE,)), UNSURE) == UNSURE


def test_a_fan_across_the_edge_counts_whole_and_a_pile_outside_does_not():
    pile = SeenCard("K", 1, (470, 50, 100, 150))
    assert look(CardReading((FIVE,)), CardReading((FIVE, SIX, pile)), area=(0, 0, 0.46, 1)).cards == (
        FIVE,
        SIX,
    )


def test_a_card_just_outside_the_area_is_reported_apart():
    stray = SeenCard("K", 1, (470, 50, 100, 150))
    reading = look(CardReading((stray,)), CardReading((stray,)), area=(0, 0, 0.46, 1))
    assert (reading.cards, reading.outside) == ((), (stray,))


def test_the_whole_frame_is_read_when_nothing_changed_in_the_area():
    far = SeenCard("K", 1, (850, 50, 100, 150))
    scene = CardScene(Scripted(CardReading((FIVE,)), CardReading((FIVE,)), CardReading((FIVE, far))))
    looks = [scene.look(lambda: np.zeros((1000, 1000, 3), np.uint8), (0, 0, 0.6, 1))[0] for _ in range(2)]
    assert [(reading.cards, reading.outside) for reading in looks] == [((FIVE,), ()), ((FIVE,), (far,))]


def test_the_set_up_page_says_what_is_wrong():
    frame, boxes = table_with([poker_card(7, 1)]), [(895, 445, 130, 190)]
    assert advice(frame, WHOLE, boxes) == ()
    assert "dark" in advice(frame // 8, WHOLE, boxes)
    assert "blurred" in advice(cv2.blur(frame, (15, 15)), WHOLE, boxes)
    assert "small" in advice(frame, WHOLE, [(930, 500, 45, 65)])
