"""The poker reader on real photos, where they are at hand, and the scoring of its readings."""

from pathlib import Path

import pytest

from benchmarks.photos import Score, halves, mistakes, photos, score, sources
from vision.imaging.pictures import load_picture
from vision.poker import PokerReader
from vision.scenes.observations import CardReading, Doubt, SeenCard

PHOTOS = Path(__file__).resolve().parents[3] / "shared/data/photos"
needs_photos = pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photos in ../shared/data are absent")


def measured(pattern: str, every: int = 1) -> Score:
    reader = PokerReader()
    chosen = [photo for source in sources(PHOTOS, pattern) for photo in halves(photos(source))["tuning"]][
        ::every
    ]
    return sum((score(photo.cards, reader.read(load_picture(photo.path).frame)) for photo in chosen), Score())


@needs_photos
def test_real_cards_are_found_and_none_is_invented():
    total = measured("poker-[!t]*", every=2)
    assert total.cards > 100
    assert total.right >= 0.98 * total.cards
    assert total.right >= 0.99 * total.reported
    assert total.sure >= 0.85 * total.pictures
    assert total.sure_but_wrong == 0


@needs_photos
def test_a_blackletter_jack_is_a_doubt_and_no_three():
    total = measured("poker-tongjintao")
    assert total.right == total.reported >= 10
    assert total.sure_but_wrong == 0


@needs_photos
@pytest.mark.parametrize("pattern", ["dice-*", "tokens-*"])
def test_dice_and_boards_are_not_cards(pattern):
    total = measured(pattern, every=2)
    assert total.pictures > 3
    assert total.reported == 0


def test_scoring_counts_copies_and_catches_a_sure_mistake():
    box = (0, 0, 1, 1)
    cards = tuple(SeenCard(face, 1, box) for face in "QQ5")
    assert score("QKQ", CardReading(cards)) == Score(3, 3, 2, pictures=1, sure=1, sure_but_wrong=1)
    unsure = CardReading(cards, (Doubt(box, ("K", "A")),))
    assert score("QKQ", unsure) == Score(3, 3, 2, pictures=1)
    assert mistakes("QKQ", unsure) == "missed K; extra 5; doubts K/A"
