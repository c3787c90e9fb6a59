"""What format 2 stored must open in every later version, so `format_2/` is never rewritten once it is released."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion import replay_record
from companion.storage.folder import open_table
from companion.storage.preferences import Preferences
from companion.storage.restore import restore_backup

STORED = Path(__file__).with_name("format_2")
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
ON_TABLE, IN_DOUBT = 3, 4


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_games_questions_merged_names_and_deletions_are_all_there(tmp_path, source):
    data = tmp_path / "old"
    if source == "data folder":
        shutil.copytree(STORED / "data", data)
    with closing(open_table(data)) as table:
        if source == "backup":
            with (STORED / "backup.zip").open("rb") as packed:
                restore_backup(data, table, Preferences(data), packed)
        found = {
            str(game.id): [list(game.names), list(game.status.scores), list(game.status.winners)]
            for game in table.journal.summaries()
        }
        assert found == EXPECTED and table.game.id == ON_TABLE
        assert not any(table.stored(int(number)).read_only for number in EXPECTED)
        assert table.stored(IN_DOUBT).doubts.about_score
        assert bool(table.journal.tape(IN_DOUBT)) == (source == "data folder")
        with table.journal.reading() as db:
            assert db.execute("SELECT count(*) FROM deleted").fetchone() == (1,)


@pytest.mark.parametrize("number", EXPECTED)
def test_the_records_replay(number):
    replayed = replay_record((STORED / "records" / f"{number}.txt").read_text("utf-8"))
    assert replayed["ok"] and list(replayed["scores"].values()) == EXPECTED[number][1]
