"""The stored games."""

import errno
import json
import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from companion.errors import Refusal
from companion.games.base import Status
from companion.storage import database, migration, rows
from companion.storage.disk import not_stored
from companion.storage.entries import FORMAT, UNREADABLE, Entry, Header, StoredGame, status_from_json
from companion.storage.lock import FolderLock
from companion.storage.spare import Spare, last_seq
from companion.storage.textfiles import parse_json
from companion.table.questions import Doubts
from companion.text import folded

FILE_NAME = "games.sqlite3"

_Result = TypeVar("_Result")


class Damaged(Refusal):
    def __init__(self, cause: object) -> None:
        super().__init__("storage_failed", cause=str(cause))


class Replaced(Refusal):
    """The file is not as this journal left it, so whatever was read from it must be read again."""

    def __init__(self) -> None:
        super().__init__("stale")


@dataclass(frozen=True)
class Summary:
    id: int
    game: str
    names: tuple[str, ...]
    """As they sit at the end, with merged spellings."""
    started: str
    status: Status


class Journal:
    """Every game, in one SQLite file. A write is one transaction, synced before it returns.

    Any thread may call it. A disk that takes nothing refuses writes, and can still be read.
    """

    def __init__(self, path: Path, folder_lock: FolderLock | None = None) -> None:
        self.path = path
        self.spare = Spare(path)
        self.damaged = False
        """Set when a read or a write has met damage, until the file is rebuilt."""
        self._folder_lock = folder_lock
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        """The file that was opened last."""
        self._head: rows.Head | None = None
        """As last read or written."""
        self._deletions = 0
        """A copy that was begun before a deletion must not become the spare."""

    def close(self) -> None:
        """The next use opens the file again."""
        with self._lock:
            self.spare.close()
            if self._db:
                with suppress(sqlite3.Error):
                    self._db.close()
            self._db = None

    def release(self) -> None:
        """Closes the file, and lets another program have the folder."""
        self.close()
        if self._folder_lock:
            self._folder_lock.close()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps the file closed, and every other thread and program away from it."""
        with self._lock:
            self.close()
            if self._folder_lock:
                self._folder_lock.take()
            yield

    def head(self) -> rows.Head:
        """Where the table stands. From then on, a write is refused if anyone else has changed that."""
        with self.reading() as db:
            head = rows.head(db)
            if head.game_id is not None and not rows.exists(db, head.game_id):
                raise sqlite3.DatabaseError("the game on the table is missing")
            self._head = head
            return head

    def was_replaced(self) -> bool:
        with self.reading() as db:
            return self._head not in (None, rows.head(db))

    def create(self, header: Header, entries: Sequence[Entry]) -> tuple[int, int]:
        """Adds a game and puts it on the table. Returns its id and the new sequence number."""

        def create(db: sqlite3.Connection) -> tuple[int, int]:
            game_id = rows.insert(db, StoredGame(header, tuple(entries)))
            return game_id, rows.put_on_table(db, game_id)

        return self.write(create)

    def append(self, game_id: int, entries: Sequence[Entry]) -> int:
        """The game is on the table afterwards. Returns the new sequence number."""

        def append(db: sqlite3.Connection) -> int:
            rows.append(db, game_id, entries)
            return rows.put_on_table(db, game_id)

        return self.write(append)

    def revise(
        self, game_id: int, entries: Sequence[Entry], doubts: Doubts, changes: Sequence[Mapping[str, Any]]
    ) -> int | None:
        """Returns the new sequence number, if there are entries."""

        def revise(db: sqlite3.Connection) -> int | None:
            rows.set_doubts(db, game_id, doubts)
            rows.extend_tape(db, game_id, changes)
            if not entries:
                return None
            rows.append(db, game_id, entries)
            return rows.put_on_table(db, game_id)

        return self.write(revise)

    def clear_table(self) -> int:
        """Returns the new sequence number."""
        return self.write(lambda db: rows.put_on_table(db, None))

    def adopt(self, least_seq: int) -> None:
        """Accepts a file that has replaced ours. Its sequence numbers must not repeat any that were given out."""
        with self._lock:
            ours, self._head = self._head, None
            try:
                self.write(lambda db: db.execute("UPDATE head SET seq = max(seq, ?)", (least_seq,)))
            finally:
                self._head = self._head or ours

    def set_started(self, game_id: int, started: str) -> None:
        self.write(lambda db: rows.set_started(db, game_id, started))

    def delete(self, game_id: int) -> None:
        """Leaves only a marker, by which a backup's or a spare's copy of the game is known and left out."""

        def delete(db: sqlite3.Connection) -> None:
            mark = rows.mark_of(rows.header(db, game_id).secret)
            db.execute("REPLACE INTO deleted VALUES (?, ?)", (mark, game_id))
            rows.erase(db, game_id)
            if rows.head(db).game_id == game_id:
                rows.put_on_table(db, None)

        with self._lock:
            self.write(delete)
            self._deletions += 1
            self.spare.flush()
            with suppress(sqlite3.Error, OSError):  # the log still has the pages as they were
                self._writable().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def merge_names(self, old: str, new: str | None) -> None:
        """Summaries say `new` wherever a game says `old`. None takes that back."""
        with self._lock:
            merged = {
                spelling: name if new is None or folded(name) != folded(old) else new
                for spelling, name in self.merged_names().items()
                if folded(spelling) not in (folded(old), folded(new or old))
            }
            merged |= {old: new} if new else {}

            def store(db: sqlite3.Connection) -> None:
                db.execute("DELETE FROM spellings")
                db.executemany("INSERT INTO spellings VALUES (?, ?)", merged.items())

            self.write(store)

    def merged_names(self) -> dict[str, str]:
        """Each spelling that was merged into another, and that other."""
        with self.reading() as db:
            return dict(db.execute("SELECT old, new FROM spellings ORDER BY old"))

    def load(self, game_id: int) -> StoredGame:
        with self.reading() as db:
            return rows.load(db, game_id)

    def migrate(self, game_id: int) -> bool:
        """Brings a finished game that no longer replays up to today's rules. False if that cannot be done."""
        game = self.load(game_id)
        added = migration.postponed(game)

        def extend(db: sqlite3.Connection) -> None:
            if rows.load(db, game_id) == game:  # another thread may have been quicker
                rows.append(db, game_id, added)

        with suppress(Refusal):
            if added:
                self.write(extend)
                return True
        return False

    def documents(self, option: str) -> list[dict[str, Any]]:
        """The different documents, such as boards, that stored games hold as this option."""
        with self.reading() as db:
            query = (
                "SELECT DISTINCT json_extract(header, :at) FROM games WHERE json_type(header, :at) = 'object'"
            )
            return [parse_json(text) for (text,) in db.execute(query, {"at": f"$.options.{option}"})]

    def tape(self, game_id: int) -> list[dict[str, Any]]:
        """What the game's watcher was told, in order, as far as it is still kept."""
        with self.reading() as db:
            found = db.execute("SELECT body FROM changes WHERE game_id = ? ORDER BY position", (game_id,))
            return [json.loads(body) for (body,) in found]

    def taped_games(self) -> list[int]:
        """The ids of the games that have a tape, the last watched first."""
        with self.reading() as db:
            found = db.execute("SELECT game_id FROM changes GROUP BY game_id ORDER BY max(position) DESC")
            return [game_id for (game_id,) in found]

    def summaries(
        self,
        limit: int = -1,
        offset: int = 0,
        *,
        over: bool | None = None,
        only: Collection[int] | None = None,
    ) -> list[Summary]:
        """Games, the last played first, and then those that came from a backup. `only` is a choice of ids."""
        merged = {folded(old): new for old, new in self.merged_names().items()}
        with self.reading() as db:
            found = db.execute(
                "SELECT id, game, players, started, status FROM games"
                " WHERE last_seq IS NOT NULL AND (:over IS NULL OR over = :over)"
                " AND (:only IS NULL OR id IN (SELECT value FROM json_each(:only)))"
                " ORDER BY last_seq DESC LIMIT :limit OFFSET :offset",
                {
                    "over": over,
                    "only": None if only is None else json.dumps(list(only)),
                    "limit": limit,
                    "offset": offset,
                },
            )
            return [
                Summary(game_id, game, _spelt(names, merged), started, status_from_json(json.loads(status)))
                for game_id, game, names, started, status in found
            ]

    def write(self, change: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Runs `change` in one transaction, and then on the spare, so it must do the same both times."""
        stamp = rows.new_stamp()

        def transaction(db: sqlite3.Connection, expected: rows.Head | None) -> _Result:
            with db:
                db.execute("BEGIN IMMEDIATE")
                if expected not in (None, rows.head(db)):
                    raise Replaced
                result = change(db)
                db.execute("UPDATE head SET stamp = ?", (stamp,))
            return result

        with self._lock, self._failures(writing=True):
            db = self._writable()
            before = self._head or rows.head(db)
            result = transaction(db, before)
            if not self._is_in_place():
                raise Replaced
            self._head = rows.head(db)
            self.spare.repeat(lambda spare: transaction(spare, before))
            return result

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._failures(writing=False):
            try:
                db = self._writable()
            except (OSError, sqlite3.Error, Refusal) as error:
                if database.is_damage(error):
                    raise
                db = None
            if db:
                yield db
            else:  # on a full or read-only disk the games can still be looked at
                with closing(database.open_read_only(self.path)) as db:
                    yield db

    def renew_spare(self) -> None:
        """Slow, and the table goes on meanwhile. Without room for a new spare, the old one stays."""
        with suppress(sqlite3.Error, OSError):
            with self._lock:
                self._writable()
                deletions = self._deletions
            with closing(database.open_read_only(self.path)) as db:
                copy = database.copy_beside(db, self.spare.path)
            with self._lock:
                head = rows.head(self._writable())
                if deletions == self._deletions and last_seq(copy) <= head.seq:
                    self.spare.replace_with(copy)
                    self.spare.follow(head)
            database.remove(copy)

    def _writable(self) -> sqlite3.Connection:
        if self._db and self._is_in_place():
            return self._db
        self.close()
        if self._file is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not (self.path.exists() or self.spare.path.exists()):  # it may be on its way back
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if self._folder_lock:
            self._folder_lock.take()
        with closing(database.open_read_only(self.path)) as db:
            if last_seq(self.spare.path) > rows.head(db).seq:
                raise sqlite3.DatabaseError("the file has lost its last moves")
        db = database.open_for_writing(self.path)
        try:
            if database.format_of(db) < FORMAT:
                migration.upgrade(db, self.path)
            self._file = self.path.stat()
            self.spare.follow(rows.head(db))
        except BaseException:
            db.close()
            raise
        self._db = db
        return db

    def _is_in_place(self) -> bool:
        """False once the folder was moved or replaced: SQLite would go on writing where nobody will look."""
        try:
            return self._file is not None and os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False

    @contextmanager
    def _failures(self, *, writing: bool) -> Iterator[None]:
        """Turns what SQLite and the disk raise into a `Refusal`."""
        try:
            yield
        except (OSError, sqlite3.Error, *UNREADABLE) as error:
            self.close()  # a fresh connection is what notices that the disk has come back
            if database.is_damage(error) and not (writing and isinstance(error, UNREADABLE)):
                self.damaged = True
                raise Damaged(error) from error
            raise not_stored(error) from error


def _spelt(stored_names: str, merged: Mapping[str, str]) -> tuple[str, ...]:
    """Two people at one table are never shown as one."""
    names = tuple(json.loads(stored_names))
    if not merged:
        return names
    spelt = tuple(merged.get(folded(name), name) for name in names)
    return spelt if len(set(map(folded, spelt))) == len(names) else names
