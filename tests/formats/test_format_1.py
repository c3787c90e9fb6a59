"""What format 1 stored must open in every later version. Never rewrite `stored/`: a new format gets a new folder."""

import io
import json
import random
import shutil
from contextlib import closing
from pathlib import Path

import cv2
import pytest
from PIL import Image

from benchmarks.service_parts import play
from companion import replay_record
from companion.access.credentials import Access
from companion.settings import Settings
from companion.station import open_station
from companion.storage.restore import restore_backup
from companion.table.game import Game
from companion.table.news import told
from tests.pictures import table_with
from tests.support import StillCamera
from vision.imaging.pictures import to_jpeg
from vision.process import jobs
from vision.taught import Deck

STORED = Path(__file__).with_name("stored")
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
DECK, BOARD = "Bộ bài", "我們的"


@pytest.fixture(params=["data folder", "backup"])
def old(request, tmp_path):
    if request.param == "data folder":
        shutil.copytree(STORED / "data", tmp_path / "old")
    with closing(open_station(tmp_path / "old", Settings(camera="none"), StillCamera)) as station:
        if request.param == "backup":
            with (STORED / "backup.zip").open("rb") as packed:
                restore_backup(station.data, station.table, station.preferences, packed)
        station.table.check_storage()
        assert not station.table.now.problems
        yield station


def test_both_games_open_and_the_unfinished_one_goes_on(old):
    for number, expected in enumerate(EXPECTED, 1):
        game = Game.replayed(number, old.table.journal.load(number))
        status = game.status
        assert expected == {
            "game": game.lineup.game,
            "players": list(game.lineup.names),
            "moves": len(game.moves),
            "scores": list(status.scores),
            "winners": list(status.winners),
            "turn": status.turn,
        }
        assert not game.read_only and all(told(game, entry) for entry in game.moves)
    play(old.table, random.Random(1), 5)
    assert len(old.table.game.moves) == EXPECTED[-1]["moves"] + 5


def test_the_deck_is_still_chosen_and_names_its_cards(old):
    assert (old.preferences.deck, old.preferences.language, old.preferences.area) == (
        DECK,
        "vi",
        (0.1, 0.1, 0.9, 0.9),
    )
    deck = Deck.from_bytes(old.decks.read(DECK))
    cards = [cv2.resize(deck.pictures(label)[0], (130, 190)) for label in deck.labels]
    photo = to_jpeg(table_with([cv2.cvtColor(card, cv2.COLOR_BGR2BGRA) for card in cards]))
    look = old.vision.call(jobs.read_photo, old.decks.assignment(DECK, old.preferences), photo)
    assert sorted(card.face for card in look.scene.cards) == ["3", "7", "hero"]


def test_the_board_has_its_photo_and_takes_a_new_game(old):
    assert Image.open(io.BytesIO(old.table.shelves["board"].photo(BOARD))).size == (280, 198)
    game = old.table.start("comet-race", ["A", "B"], {"board": BOARD}).game
    assert game.lineup.options["board"]["name"] == BOARD


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["game"])
def test_the_records_replay(expected):
    replayed = replay_record((STORED / f"{expected['game']}.txt").read_text("utf-8"))
    assert replayed["ok"] and replayed["scores"] == dict(
        zip(expected["players"], expected["scores"], strict=True)
    )


def test_the_pin_is_still_the_owners(tmp_path):
    shutil.copy(STORED / "data" / "access.json", tmp_path)
    access = Access(tmp_path)
    access.check_pin("2468", "the owner")
    assert access.has_pin
