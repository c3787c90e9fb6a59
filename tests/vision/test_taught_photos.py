"""The taught-deck reader on real photos, where they are at hand."""

from benchmarks.photos import Score, photos, score, sources
from benchmarks.taught import photo_trial
from vision.imaging.pictures import load_picture
from vision.taught import TaughtReader


def test_real_cards_are_named_and_untaught_ones_and_other_things_are_not(shared_data):
    trial = photo_trial(shared_data / "photos" / "custom-schnapsen")
    reader = TaughtReader(trial.deck)
    total = sum((score(scene.cards, reader.read(scene.frame)) for scene in trial.scenes[::3]), Score())
    assert total.right == total.reported >= 0.8 * total.cards
    assert total.sure_but_wrong == 0

    for scene in trial.scenes[:2]:
        reading = TaughtReader(trial.deck.without(scene.cards[0])).read(scene.frame)
        assert {card.face for card in reading.cards} <= set(scene.cards[1:])
        assert not reading.sure

    others = [photo for source in sources(shared_data / "photos", "[dt]*") for photo in photos(source)]
    assert len(others) > 30
    assert not any(reader.read(load_picture(photo.path).frame).cards for photo in others[::12])
