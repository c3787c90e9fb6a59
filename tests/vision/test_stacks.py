import random

import cv2

from benchmarks.photos import photos
from companion.games.chimera.simulator import layout
from companion.simulator.card_art import box_card, poker_card
from companion.simulator.stage import Stage
from companion.simulator.tabletop import Thing
from vision.imaging.stacks import StackSpotter
from vision.numbered import NumberedReader
from vision.poker import PokerReader

SPOTS = [(x, y) for x in (400, 780, 1160, 1540) for y in (300, 760)]


def spotted(arts_at_each_spot, reader=PokerReader):
    stage, chance = Stage(3), random.Random(3)
    for spot, arts in zip(SPOTS, arts_at_each_spot, strict=True):
        cards = [Thing(art, spot) for art in arts]
        layout.stack(cards, spot, chance.uniform(0, 360), chance, slip=2)
        stage.put(*cards)
    frame = stage.grab()
    cards = StackSpotter().marked(frame, reader().read(frame).cards)
    assert len(cards) == len(SPOTS)
    return {card.face for card in cards if card.stacked}


def test_stacks_are_told_from_single_cards():
    found = spotted([poker_card(rank, 0)] * (8 if rank in (3, 6, 9) else 1) for rank in range(2, 10))
    assert len(found) >= 2 and found <= {"3", "6", "9"}


def test_a_line_that_is_printed_near_every_edge_makes_no_stack():
    def bordered(art):
        return cv2.rectangle(art.copy(), (4, 4), (art.shape[1] - 5, art.shape[0] - 5), (90, 90, 90, 255))

    assert spotted([bordered(poker_card(rank, 0))] for rank in range(2, 10)) == set()


def test_badges_near_the_edges_make_no_stack():
    assert spotted(([box_card(rank, 2)] for rank in range(5, 13)), NumberedReader) == set()


def test_real_single_cards_are_hardly_ever_stacks(shared_data):
    reader, spotter, cards = PokerReader(), StackSpotter(), []
    for photo in [photo for photo in photos(shared_data / "photos" / "poker-edje") if not photo.overlapping][
        :10
    ]:
        frame = cv2.imread(str(photo.path))
        cards += spotter.marked(frame, reader.read(frame).cards)
    assert len(cards) > 20 and sum(bool(card.stacked) for card in cards) <= len(cards) / 20
