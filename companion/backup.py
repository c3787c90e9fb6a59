"""Everything that a table has stored, as one zip file. Restoring adds to what is there and removes nothing."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.disk import write_atomically
from companion.games.base import Malformed, Refusal
from companion.station import Station
from companion.table.entries import FORMAT, StoredGame
from companion.table.journal import UNREADABLE

LARGEST_BACKUP = 100_000_000
_LARGEST_MEMBER = 64_000_000
_LARGEST_TOTAL = 1_000_000_000
_MANIFEST = "table-companion.json"
_FOLDERS = ("decks", "boards")
_KEPT_FILE = re.compile(r"(decks|boards)(/[^/\\:\0.][^/\\:\0]*){1,2}")


def make_backup(station: Station) -> bytes:
    packed, journal = io.BytesIO(), station.table.journal
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, "preferences": station.preferences.values}))
        for number, summary in enumerate(reversed(journal.summaries()), 1):
            archive.writestr(f"games/{number:06}.json", json.dumps(journal.load(summary.id).as_json()))
        for path in sorted(path for folder in _FOLDERS for path in (station.data / folder).rglob("*")):
            name = path.relative_to(station.data).as_posix()
            if path.is_file() and _KEPT_FILE.fullmatch(name):
                archive.writestr(name, path.read_bytes())
    return packed.getvalue()


def restore_backup(station: Station, backup: bytes) -> int:
    """Returns how many games were added or lengthened. A bad file changes nothing."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(backup))
        sizes = [member.file_size for member in archive.infolist()]
        if max(sizes) > _LARGEST_MEMBER or sum(sizes) > _LARGEST_TOTAL or archive.testzip():
            raise Malformed("not_a_backup")
        manifest = json.loads(archive.read(_MANIFEST))
        if manifest["format"] > FORMAT:
            raise Refusal("newer_format")
        preferences = dict(manifest["preferences"])
        for _game in _games(archive):
            pass
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, *UNREADABLE) as error:
        raise Malformed("not_a_backup") from error
    for name in filter(_KEPT_FILE.fullmatch, archive.namelist()):
        _put(station.data / name, archive.read(name))
    station.preferences.change(**preferences | station.preferences.values)
    return station.table.restore(_games(archive))


def _games(archive: zipfile.ZipFile) -> Iterator[StoredGame]:
    for name in sorted(archive.namelist()):
        if name.startswith("games/") and name.endswith(".json"):
            yield StoredGame.from_json(json.loads(archive.read(name)))


def _put(path: Path, data: bytes) -> None:
    """A different file of the same name is set aside first."""
    if path.is_file() and (old := path.read_bytes()) != data:
        aside = next(
            spare for n in count(1) if not (spare := path.with_name(f"{path.name}.{n}.old")).exists()
        )
        write_atomically(aside, old)
    write_atomically(path, data)
