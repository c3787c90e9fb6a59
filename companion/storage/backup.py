"""Everything that a table has stored, as one zip file. Restoring adds to what is there and removes nothing."""

import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games import GAMES
from companion.station import Station
from companion.storage.disk import write_atomically
from companion.storage.entries import FORMAT, UNREADABLE, StoredGame
from companion.storage.merging import Fate, GameMerge
from companion.table.lineup import clean_name
from companion.table.table import Table

LARGEST_BACKUP = 100_000_000
_LARGEST_JSON = 8_000_000
_LARGEST_MEMBER = 64_000_000
_LARGEST_TOTAL = 1_000_000_000
_MANIFEST = "table-companion.json"
_FOLDERS = ("decks", "boards")
_KEPT_FILE = re.compile(r"(decks|boards)(/[\w%~ -][\w%~ .-]{0,235}){1,2}(?<!\.old)", re.ASCII)
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, *UNREADABLE)


def make_backup(station: Station) -> bytes:
    packed, journal = io.BytesIO(), station.table.journal
    with zipfile.ZipFile(packed, "w") as archive:

        def add(name: str, data: str | bytes) -> None:
            # Undated, because a zip cannot hold the 1970 of a Pi that has no clock.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        add(_MANIFEST, json.dumps({"format": FORMAT, "preferences": station.preferences.values}))
        for number, summary in enumerate(reversed(journal.summaries()), 1):
            add(f"games/{number:06}.json", json.dumps(journal.load(summary.id).as_json()))
        for path in sorted(path for folder in _FOLDERS for path in (station.data / folder).rglob("*")):
            name = path.relative_to(station.data).as_posix()
            if path.is_file() and _KEPT_FILE.fullmatch(name):
                add(name, _read(path))
    return packed.getvalue()


def restore_backup(station: Station, backup: bytes) -> int:
    """Returns how many games were added or lengthened. A bad file changes nothing."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(backup))
        sizes = [member.file_size for member in archive.infolist()]
        if max(sizes) > _LARGEST_MEMBER or sum(sizes) > _LARGEST_TOTAL or archive.testzip():
            raise Malformed("not_a_backup")
        manifest = _json(archive, _MANIFEST)
        if manifest["format"] > FORMAT:
            raise Refusal("newer_format")
        preferences = {**manifest["preferences"]}
        for game in _games(archive):
            _check(game)
    except (Malformed, *_BAD_ZIP) as error:
        raise Malformed("not_a_backup") from error
    for name in filter(_KEPT_FILE.fullmatch, archive.namelist()):
        _put(station.data / name, archive.read(name))
    station.preferences.change(**preferences | station.preferences.values)
    return _restore_games(station.table, _games(archive))


def _json(archive: zipfile.ZipFile, name: str) -> Any:
    if archive.getinfo(name).file_size > _LARGEST_JSON:
        raise ValueError(f"{name} is too long")
    value = json.loads(archive.read(name))
    json.dumps(value, ensure_ascii=False, allow_nan=False).encode()  # refuses NaN and half a surrogate pair
    return value


def _games(archive: zipfile.ZipFile) -> Iterator[StoredGame]:
    for name in sorted(archive.namelist()):
        if name.startswith("games/") and name.endswith(".json"):
            yield StoredGame.from_json(_json(archive, name))


def _check(game: StoredGame) -> None:
    lineup = game.header.lineup
    if lineup.game not in GAMES:
        raise Refusal("newer_format")
    if len(lineup.names) not in lineup.rules.seats or any(clean_name(name) != name for name in lineup.names):
        raise ValueError("these players could not have started a game")


def _restore_games(table: Table, games: Iterator[StoredGame]) -> int:
    merge, rank = GameMerge(table.journal), 0
    for rank, game in enumerate(games, 1):
        merge.stage(game, rank, rank)
    with table.lock:
        fates = merge.commit("", rank, (), {})
        table.follow_journal()
    return fates[Fate.ADDED] + fates[Fate.LENGTHENED] + fates[Fate.FORKED]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal("unreadable_file", path=path.name, cause=error.strerror) from error


def _put(path: Path, data: bytes) -> None:
    """A different file of the same name is set aside first."""
    if path.is_file() and (old := _read(path)) != data:
        aside = next(
            spare for n in count(1) if not (spare := path.with_name(f"{path.name}.{n}.old")).exists()
        )
        write_atomically(aside, old)
    write_atomically(path, data)
