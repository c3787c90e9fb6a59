"""The taught and the numbered readers on the tuning half of real photos, where they are at hand."""

from benchmarks.cards import UNO, as_taken, numbered_trial, taught_trial
from benchmarks.photos import Score, photos, score, sources
from vision.taught import TaughtReader


def measured(trial, every):
    scenes = trial.scenes["tuning"][::every]
    return sum((score(photo.cards, trial.reader.read(as_taken(photo))) for photo in scenes), Score())


def test_real_cards_are_named_and_untaught_ones_and_other_things_are_not(shared_data):
    trial = taught_trial(shared_data / "photos" / "custom-schnapsen")
    total = measured(trial, 3)
    assert total.right == total.reported >= 0.9 * total.cards
    assert total.sure_but_wrong == 0

    scene = trial.scenes["tuning"][0]
    reading = TaughtReader(trial.deck.without(scene.cards[0])).read(as_taken(scene))
    assert {card.face for card in reading.cards} <= set(scene.cards[1:])
    assert not reading.sure

    others = [photo for source in sources(shared_data / "photos", "[dt]*") for photo in photos(source)]
    assert len(others) > 30
    assert not any(trial.reader.read(as_taken(photo)).cards for photo in others[::12])


def test_light_numerals_on_colour_are_read_with_no_lesson(shared_data):
    total = measured(numbered_trial(shared_data / "photos" / UNO), 4)
    assert total.cards > 20
    assert total.right >= 0.8 * total.cards
    assert total.right >= 0.95 * total.reported
