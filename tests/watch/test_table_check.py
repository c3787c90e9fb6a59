import numpy as np
import pytest

from companion.games.chimera.trials import TRIALS
from companion.simulator.card_art import box_card, poker_card
from companion.simulator.stage import Stage
from companion.simulator.tabletop import Thing, fan


def table_with_fan(trial, centre, art):
    cards = [Thing(art(int(card), suit % 4), centre) for suit, card in enumerate(trial.laid.cards)]
    fan(cards, centre, 10, 42, 4)
    stage = Stage(1)
    stage.put(*cards)
    return stage.grab()


def checked(guest, station, steps, change=lambda frame: frame, centre=(960, 540), art=poker_card):
    guest.post("/page/camera/check/begin")
    for step, trial in enumerate(TRIALS[:steps], 1):
        station.vision.frame = np.ascontiguousarray(change(table_with_fan(trial, centre, art)))
        check = guest.post("/page/camera/check/look", json={"step": step}).json["check"]
    return check


def test_a_good_table_passes_and_the_game_is_not_watched_meanwhile(guest, station, chimera):
    check = checked(guest, station, len(TRIALS))
    assert check["text"] == "The camera read everything. This table is ready"
    assert check["results"][0].startswith("✓ Read: 2 6 7 9 10 (")
    assert station.vision.orders.assignment is None
    chimera.move(0, ("bid", "20"), "panel")
    assert station.duty.check is None and station.vision.orders.assignment is not None


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ({"change": lambda frame: frame[:, ::-1]}, "mirrored"),
        ({"change": lambda frame: frame // 80}, "Too dark"),
        ({"art": box_card}, "cannot read these cards"),
        ({"centre": (150, 540)}, "outside the play area"),
    ],
)
def test_it_says_what_was_missed_and_what_to_change(guest, station, fault, advice):
    check = checked(guest, station, 1, **fault)
    assert "Missed:" in check["results"][0] and advice in " ".join(check["advice"])
