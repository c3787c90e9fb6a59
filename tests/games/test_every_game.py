"""What every game must do, whichever games are installed."""

import io
import json
import random
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion import replay_record
from companion.cli import cli
from companion.games import GAMES, rules_for
from companion.games.setup import setup_for
from companion.i18n import LANGUAGES, speaking
from companion.panel import Panel
from companion.panel.font import glyph
from companion.settings import Settings
from companion.station import open_station
from companion.table.game import Game
from companion.table.news import told
from tests.support import PIN, Guest, StillCamera
from web import create_app

NAMES = ("An", "Bình", "Chi", "大明", "Éva", "Giang")
MOVES = 60

pytestmark = pytest.mark.parametrize("game", GAMES)


def offered_move(game, luck):
    """Walks the offers to a whole move. They never lead to a dead end."""
    seat = luck.choice([seat for seat in range(len(game.lineup.names)) if game.offers(seat).next])
    words = ()
    while True:
        offers = game.offers(seat, words)
        if offers.complete and (not offers.next or luck.random() < 0.5):
            return seat, words
        words = (*words, luck.choice(offers.next))


def play(station, game, seed):
    """Starts with one of the game's own openings and presets, and yields after each move."""
    luck, setup, table = random.Random(seed), setup_for(game), station.table
    openings = setup.openings(station)
    options = dict(openings[seed % len(openings)].options) if openings else {}
    options |= luck.choice(setup.presets).options if setup.presets else {}
    table.start(game, NAMES[: luck.choice(rules_for(game).seats)], options, secret=bytes([seed + 1]))
    while len(table.game.moves) < MOVES and not table.game.status.over:
        table.move(*offered_move(table.game, luck), "phone")
        yield table.game


def played(station, game, seed=0):
    return list(play(station, game, seed))[-1]


@pytest.mark.parametrize("seed", range(3))
def test_offered_moves_are_legal_and_replay_from_the_journal_and_the_record(station, game, seed):
    last = played(station, game, seed)
    stored = Game.replayed(last.id, station.table.journal.load(last.id))
    assert (stored.status, stored.view) == (last.status, last.view) and not stored.read_only
    result = replay_record(last.record())
    assert (result["error"], result["over"]) == (None, last.status.over)
    assert tuple(result["scores"].values()) == last.status.scores


def test_undo_retraces_the_game_and_brings_the_same_luck(station, game):
    table, steps = station.table, list(play(station, game, 1))
    for earlier in reversed(steps[:-1]):
        assert (table.undo().game.status, table.game.view) == (earlier.status, earlier.view)
    for later in steps[1:]:
        move = later.moves[-1].move
        assert table.move(move.seat, move.words, "phone").game.moves[-1].move == move


def test_a_game_can_be_finished_at_any_point_and_keeps_its_players_new_names(station, game):
    table = station.table
    next(play(station, game, 1))
    table.move(0, ("set", "name", "@0", "Bà", "Nội"), "phone")
    table.move(0, ("finish",), "phone")
    assert table.game.status.over or "final" in table.game.status.phase
    assert next(iter(replay_record(table.game.record())["scores"])) == "Bà Nội"


def test_a_backup_carries_the_game_to_another_table(station, owner, game, tmp_path):
    last, backup = played(station, game), owner.get("/page/owner/backup.zip").data
    with closing(open_station(tmp_path / "other", Settings(camera="none"), StillCamera)) as other:
        other.access.set_pin(PIN)
        there = Guest(create_app(other, None).test_client())
        sent = {"backup": (io.BytesIO(backup), "backup.zip")}
        assert there.post("/page/owner/restore", data=sent, headers={"X-Owner-Pin": PIN}).status_code == 200
        assert (other.table.game.record(), other.table.game.view) == (last.record(), last.view)


@pytest.mark.parametrize(("seed", "language"), list(enumerate(LANGUAGES)))
def test_every_move_has_words_and_a_screen_that_the_oled_can_draw(station, panel, game, seed, language):
    station.preferences.change(language=language)
    for now in play(station, game, seed):
        entry, screen = now.moves[-1], panel.screen()
        with speaking(language):
            sentences = told(now, entry)
        assert not any(sentence.endswith(": " + " ".join(entry.move.words)) for sentence in sentences), (
            sentences
        )
        text = "".join([screen.title, *screen.lines, *(key.label for key in screen.keys if key)])
        assert "{" not in text + "".join(sentences) and all(map(glyph, text.replace("\n", "")))
        json.dumps(now.view, allow_nan=False)


def test_no_run_of_keys_breaks_the_panel(station, game, clock):
    luck, panel = random.Random(2), Panel(station, clock)
    next(play(station, game, 1))
    seq = station.table.now.seq
    for _press in range(250):
        panel.press(luck.randrange(4), hold=luck.random() < 0.04)
        if panel.worker:
            panel.worker.join()
        assert panel.picture()[0].size == (128, 64)
    assert station.table.now.seq > seq


def test_it_is_served_to_phones_and_the_commands_load(guest, game):
    assert game in [listed["id"] for listed in guest.get("/page/about").json["games"]]
    assert guest.start(game, NAMES[: rules_for(game).seats[0]]).json["game"] == game
    for path in (
        f"/static/games/{game}/index.js",
        f"/static/games/{game}/style.css",
        "/page/camera",
        "/panel.png",
    ):
        assert guest.get(path).status_code == 200, path
    assert CliRunner().invoke(cli, ["--help"]).exit_code == 0
