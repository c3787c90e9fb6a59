"""A backup: everything that a table has stored, as one zip file. `restore.py` puts one back."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from companion.errors import Malformed, Refusal
from companion.games import GAMES
from companion.storage import database, migration
from companion.storage.dates import CLOCK_SET_AFTER, now
from companion.storage.disk import disk_errors
from companion.storage.entries import FORMAT, UNREADABLE, StoredGame
from companion.storage.journal import Journal
from companion.storage.preferences import Preferences
from companion.storage.shelves import Collection, open_shelves
from companion.storage.staging import UNCLAIMED
from companion.storage.textfiles import parse_json, read_bytes
from companion.watch.decks import Decks

LARGEST_BACKUP = 4_000_000_000
MANIFEST = "table-companion.json"

_IN_MEMORY = 100_000_000
"""A backup up to this size needs no disk, which may be the very thing that is failing."""
_LARGEST_MEMBER = 100_000_000
_MOST_MEMBERS = 200_000
_MOST_VALUES = 3_000_000
"""In one JSON file, which is a game of some 100,000 moves. Parsed, each value takes up to 80 bytes."""
_DIRECTORY_ENTRY = b"PK\x01\x02"
_GAME = re.compile(r"games/\w+\.json")
_FILE = re.compile(r"(?!games/)[a-z][a-z_-]{0,30}(/[\w%~ -][\w%~ .-]{0,235}){1,2}(?<!\.old)", re.ASCII)
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)|/$")
_REPEATED_ATTEMPTS = re.compile(
    rb'("winners": \[\]), "attempts": \[(?:\[\d+, \d+, (?:true|false)\](?:, )?)*+\]'
)
"""Format 1 repeated them in every entry, which is nearly all of a long game."""
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, *UNREADABLE)


def open_collections(data: Path) -> list[Collection]:
    """The decks, and what the installed games keep."""
    return [Decks(data), *(shelf for shelf in open_shelves(data).values() if isinstance(shelf, Collection))]


def backup_name(table_name: str) -> str:
    today = now()[:10]
    parts = [
        "table-companion",
        *re.findall(r"\w+", table_name),
        today if today >= CLOCK_SET_AFTER else "backup",
    ]
    return f"{'-'.join(parts)}.zip"


def make_backup(data: Path, journal: Journal, preferences: Preferences) -> IO[bytes]:
    """A temporary file, for the caller to read and close."""
    packed = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    with disk_errors():
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in _contents(data, journal, preferences):
                # Undated, because a zip cannot hold the 1970 of a Pi that has no clock.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        packed.seek(0)
    return packed


def _contents(data: Path, journal: Journal, preferences: Preferences) -> Iterator[tuple[str, str | bytes]]:
    """What does not open here goes in as well, and is named as such, so that it cannot spoil the restore."""
    with journal.reading() as db:
        stored_format = database.format_of(db)  # a disk that takes nothing cannot have been upgraded
        deleted = [mark for (mark,) in db.execute("SELECT mark FROM deleted")]
    unopened = []
    for rank, (game_id, game) in enumerate(_games(journal), 1):
        yield (name := f"games/{rank:06}.json"), json.dumps({"id": game_id} | game.as_json())
        unopened += [] if opens(game) else [name]
    collections = open_collections(data)
    for name, path in _files(data, collections).items():
        yield name, read_bytes(path, _LARGEST_MEMBER)
    for each in collections:
        unopened += [item_path(each, name) for name in each.stored() if fingerprint(each, name) is None]
    manifest = {
        "format": stored_format,
        "preferences": preferences.portable(),
        "deleted": deleted,
        "spellings": journal.merged_names(),
        "unopened": unopened,
    }
    yield MANIFEST, json.dumps(manifest)


def opens(game: StoredGame) -> bool:
    """Whether a table could have started it. A game that is not installed is given the benefit of the doubt."""
    lineup = game.header.lineup
    if lineup.game not in GAMES:
        return True
    try:
        lineup.rules.view(lineup.opening())
    except Exception:  # options that were never checked can make the rules raise anything
        return False
    return len(lineup.names) in lineup.rules.seats


def item_path(collection: Collection, name: str) -> str:
    return f"{collection.folder.name}/{name}"


def fingerprint(collection: Collection, name: str) -> bytes | None:
    """None for an item that is damaged."""
    try:
        return collection.fingerprint(name)
    except Refusal:
        return None


def _games(journal: Journal) -> Iterator[tuple[int, StoredGame]]:
    """The last played last."""
    for summary in reversed(journal.summaries()):
        try:
            yield summary.id, journal.load(summary.id)
        except Refusal as refusal:
            if refusal.code != "no_such_game":  # which is one that was deleted just now
                raise


def _files(data: Path, collections: list[Collection]) -> dict[str, Path]:
    folders = [*(data / UNCLAIMED).glob("*"), *(collection.folder for collection in collections)]
    found = {
        path.relative_to(folder.parent).as_posix(): path for folder in folders for path in folder.rglob("*")
    }
    return {name: found[name] for name in sorted(found) if _FILE.fullmatch(name) and found[name].is_file()}


class Backup:
    """A backup of any format, opened for reading. Whatever is wrong with it is raised as a `Refusal`.

    It may have been unpacked, and its folder zipped again.
    """

    def __init__(self, packed: IO[bytes]) -> None:
        try:
            entries = sum(block.count(_DIRECTORY_ENTRY) for block in iter(partial(packed.read, 2**20), b""))
            if entries > _MOST_MEMBERS:  # opening builds an object for each
                raise ValueError("too many files")
            self._archive = zipfile.ZipFile(packed)
            self._members = _members(self._archive)
        except _BAD_ZIP as error:
            raise Malformed("not_a_backup") from error
        with blaming(MANIFEST):
            manifest = self._json(MANIFEST)
            self.format: int = manifest["format"]
            if self.format > FORMAT:
                raise Refusal("newer_format")
            self.preferences: dict[str, Any] = {**manifest["preferences"]}
            self.deleted = [str(mark) for mark in manifest.get("deleted", ())]
            self.spellings = {old: str(new) for old, new in manifest.get("spellings", {}).items()}
            self.unopened = {str(name) for name in manifest.get("unopened", ())}
        self.games = sorted(filter(_GAME.fullmatch, self._members))
        """The names of the games' files, the last played last."""
        self.files = sorted(filter(_FILE.fullmatch, self._members))
        """Those of the decks, the boards and the like, as they lie in a data folder."""
        self.strays = sorted(self._members.keys() - {MANIFEST, *self.games, *self.files})
        folders = {str(folder) for name in self.files for folder in PurePosixPath(name).parents}
        if both := folders.intersection(self.files):
            raise Malformed("damaged_backup", part=min(both)[:80])

    def game(self, name: str) -> tuple[int | None, StoredGame]:
        """The id that it had, which format 1 did not keep, and the game in today's format."""
        with blaming(name):
            value = self._json(name)
            game, game_id = StoredGame.from_json(value), value.get("id")
            if game_id is not None and not (type(game_id) is int and 0 < game_id < 2**31):
                raise ValueError("not an id")
        if self.format == 1 and game.header.lineup.game in GAMES:
            game = migration.upgraded(game)
        return game_id, game

    def read(self, name: str) -> bytes:
        member = self._members[name]
        # With a size, no more is unpacked than the member claims to hold.
        with blaming(name), self._archive.open(member) as file:
            return file.read(member.file_size + 1)

    def _json(self, name: str) -> Any:
        text = _REPEATED_ATTEMPTS.sub(rb"\1", self.read(name))
        if sum(map(text.count, (b",", b"[", b"{"))) > _MOST_VALUES:
            raise ValueError("too long")
        return parse_json(text)


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Refuses the backup, naming this part of it, if what is read here is not as it was written."""
    try:
        yield
    except _BAD_ZIP as error:
        raise Malformed("damaged_backup", part=part[:80]) from error


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their names from the manifest's folder down, without what an operating system has added."""
    members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
    members = {name: info for name, info in members.items() if not _LITTER.search(name)}
    root = min((name for name in members if name.split("/")[-1] == MANIFEST), key=len).removesuffix(MANIFEST)
    sizes = [info.file_size for info in members.values()]
    if max(sizes) > _LARGEST_MEMBER or sum(sizes) > 2 * LARGEST_BACKUP:
        raise ValueError("too large")
    # Python bounds what it unpacks at a time for these two methods only.
    if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in members.values()):
        raise Malformed("backup_packing")
    return {name.removeprefix(root): info for name, info in members.items()}
