"""The boards that a table can choose from, kept in its data folder."""

import base64
import dataclasses
import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.comet_race.boards.mapfile import read_map, write_map
from companion.games.comet_race.boards.photos import check_photo, fit_map, photo_size, prepare_photo
from companion.games.comet_race.rules.board import NO_MAP, OUR_BOARD, Board, unmapped_board
from companion.games.comet_race.rules.board_format import problems, read_draft, write_board
from companion.storage.bin import Bin
from companion.storage.disk import write_atomically
from companion.storage.lock import one_at_a_time
from companion.text import caseless

BUILT_IN = (OUR_BOARD, NO_MAP)
LONGEST_NAME = 40
MOST_BOARDS = 30
_NO_PHOTO = "none"


class Boards:
    """A board is a document (see `docs/board-files.md`) and perhaps a photo. One with problems is a draft.

    The map editor's path: `add` a photo, `save` the document after each change, and show the problems that
    `save` returns. A board joins `names` as soon as it has none. Nothing is replaced unasked, and what is
    replaced or deleted goes to the `bin`.
    """

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "boards"
        self.bin = Bin(data_dir, "boards")
        self.begun_under: dict[str, str] = {}
        """For boards that guests began while this table ran: the table code of their party, by caseless name."""

    def names(self) -> list[str]:
        """The boards that can be played on, built-in ones first."""
        return [*BUILT_IN, *(board.name for board in self._stored() if not problems(board))]

    def drafts(self) -> list[str]:
        return [board.name for board in self._stored() if problems(board)]

    def load(self, name: str) -> dict[str, Any]:
        """The document of a board that can be played on. Raises the first problem of a draft.

        It names the board's photo, so that a game which keeps it can find that photo with `photo_for`.
        """
        board = self.board(name)
        for problem in problems(board):
            raise problem
        return write_board(
            board if board.name in BUILT_IN else dataclasses.replace(board, photo=photo_id(self.photo(name)))
        )

    def document(self, name: str) -> dict[str, Any]:
        """The document of a board or a draft."""
        return write_board(self.board(name))

    def board(self, name: str) -> Board:
        if caseless(name) in BUILT_IN:
            return built_in(caseless(name))
        try:
            return read_draft(read_map(self._path(name, ".json").read_bytes()))
        except OSError as error:
            raise Refusal("unknown_board", name=name[:LONGEST_NAME], known=self.names()) from error

    def photo(self, name: str) -> bytes | None:
        """The JPEG that the board was added with, if any."""
        return _read(self._path(name, ".jpg"))

    def photo_for(self, name: str, wanted: str) -> bytes | None:
        """The photo with that id, even if its board has been replaced, deleted or restored under another name.

        A game from before photos had ids wants "", and gets that of the earliest board of its name.
        """
        if not wanted:
            wanted = (_read(self._first_photo(name)) or b"").decode(errors="replace") or photo_id(
                self.photo(name)
            )
        if not re.fullmatch("[0-9a-f]{16}", wanted):
            return None
        paths = [self._path(name, ".jpg"), self._earlier_photo(wanted), *self.folder.glob("*.jpg")]
        return next((photo for photo in map(_read, paths) if photo_id(photo) == wanted), None)

    def stored(self) -> list[str]:
        """Drafts too. A damaged file is listed by its stem."""
        named = {self._path(board.name, ".json"): board.name for board in self._stored()}
        return [named.get(path, path.stem) for path in sorted(self.folder.glob("*.json"))]

    def fingerprint(self, name: str) -> bytes:
        """Equal for equal boards, whatever their names. Refuses one whose map or photo is damaged."""
        board, photo = self.board(name), self.photo(name)
        if photo:
            check_photo(photo)
        unnamed = write_map(write_board(dataclasses.replace(board, name="")))
        return hashlib.sha256(unnamed + photo_id(photo).encode()).digest()

    def rename(self, name: str, new: str) -> None:
        """For a restore, which works on a copy of the folder. The new name must be free."""
        board, new = self.board(name), _own_name(new)
        with self._changing():
            with suppress(FileNotFoundError):
                self._path(name, ".jpg").replace(self._path(new, ".jpg"))
            self._path(name, ".json").unlink()
            self._store(new, board)

    def has(self, name: str) -> bool:
        return self._path(name, ".json").exists()

    def picture(self, name: str) -> bytes:
        """A JPEG in whose pixels the cells' positions are given: the board's photo, or else its drawing."""
        from companion.games.comet_race.boards.art import drawn_jpeg  # Pillow is slow to import

        board = self.board(name)
        return self.photo(name) or drawn_jpeg(board)

    def pdf(self, name: str, paper: str = "a3", tiles: int | None = None) -> bytes:
        """One sheet of `paper`, or `tiles` by `tiles` pages of A4."""
        from companion.games.comet_race.boards import art, printing  # Pillow is slow to import

        board, photo = self.board(name), self.photo(name)
        picture = art.open_photo(photo) if photo else art.draw(board)
        return printing.tiled(picture, tiles) if tiles else printing.one_sheet(picture, paper)

    def add(
        self,
        name: str,
        picture: bytes | None,
        document: Mapping[str, Any] | None = None,
        replace: bool = False,
    ) -> list[Refusal]:
        """Stores a photo, a map, or both. A photo alone is a draft with no cells. Returns the board's problems.

        The map may have been made on a larger or smaller copy of the photo.
        """
        name = _own_name(name)
        board = None if document is None else read_draft(document)
        jpeg = None if picture is None else prepare_photo(picture)
        if jpeg:
            board = fit_map(board, photo_size(jpeg)) if board else Board(name, {}, photo_size(jpeg))
        if board is None or not board.mapped:
            raise Refusal("board_empty")
        with self._changing():
            if self.has(name) and not replace:
                raise Refusal("board_exists", name=name)
            self._check_room(name)
            self._put_away(name)
            if jpeg:
                write_atomically(self._path(name, ".jpg"), jpeg)
            return self._store(name, board)

    def save(self, name: str, document: Mapping[str, Any]) -> list[Refusal]:
        """Stores a well-formed document, finished or not, and keeps the photo. Returns its problems."""
        name, board = _own_name(name), read_draft(document)
        if not board.mapped:
            raise Refusal("board_empty")
        with self._changing():
            self._check_room(name)
            if photo := self.photo(name):
                board = fit_map(board, photo_size(photo))
            return self._store(name, board)

    def delete(self, name: str) -> None:
        """Games that were started on the board keep their own copy of its map, and its photo."""
        name = self.board(_own_name(name)).name
        with self._changing():
            self._put_away(name)

    def bring_back(self, binned_id: str) -> str:
        """A board that now has its name takes its turn in the bin. Returns the name."""
        name, data = self.bin.read(binned_id)
        return self.import_file(data, name, replace=True)

    def forget_unused(self, documents: Iterable[Mapping[str, Any]]) -> None:
        """Removes the photos of earlier boards, but for those of these boards, which stored games hold."""
        photos = (self.photo_for(str(each.get("name", "")), str(each.get("photo", ""))) for each in documents)
        used = set(map(photo_id, photos))
        with self._changing():
            for path in self.folder.glob("earlier/*.jpg"):
                if path.stem not in used:
                    path.unlink()

    def export(self, name: str) -> bytes:
        """One board file, with the photo inside it."""
        return self._with_photo(name, self.document(name))

    def import_file(self, data: bytes, name: str | None = None, replace: bool = False) -> str:
        """Stores a board file under a name, by default its own. Returns that name."""
        document = read_map(data)
        name = _own_name(name or str(document.get("name", "")))
        self.add(name, _photo_in(document), document, replace)
        return name

    def _with_photo(self, name: str, document: dict[str, Any]) -> bytes:
        photo = self.photo(name)
        return write_map(document | {"picture": base64.b64encode(photo).decode()} if photo else document)

    def _put_away(self, name: str) -> None:
        """Moves whatever has that name to the bin. The map goes first, so that it never meets another's photo."""
        if self.has(name):
            try:
                document = self.document(name)
            except Refusal:
                document = {"name": name, "damaged": self._path(name, ".json").read_text("utf-8", "replace")}
            self.bin.put(document["name"], self._with_photo(name, document))
            if document.get("cells"):
                self._keep_photo(name)
        for suffix in (".json", ".jpg"):
            self._path(name, suffix).unlink(missing_ok=True)

    def _keep_photo(self, name: str) -> None:
        """For the games that were played on the board."""
        photo = self.photo(name)
        if photo:
            write_atomically(self._earlier_photo(photo_id(photo)), photo)
        if not self._first_photo(name).exists():
            write_atomically(self._first_photo(name), photo_id(photo).encode())

    def _earlier_photo(self, wanted: str) -> Path:
        return self.folder / "earlier" / f"{wanted}.jpg"

    def _first_photo(self, name: str) -> Path:
        """Holds the id of the first photo that had that name."""
        return self.folder / "earlier" / self._path(name, ".first").name

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time, among threads and between the server and a command."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with one_at_a_time(self.folder):
                yield
        except OSError as error:
            raise Refusal("storage_failed", cause=error.strerror) from error

    def _check_room(self, name: str) -> None:
        if not self.has(name) and len(self._stored()) >= MOST_BOARDS:
            raise Refusal("board_shelf_full", most=MOST_BOARDS)

    def _store(self, name: str, board: Board) -> list[Refusal]:
        write_atomically(
            self._path(name, ".json"), write_map(write_board(dataclasses.replace(board, name=name, photo="")))
        )
        return problems(board)

    def _path(self, name: str, suffix: str) -> Path:
        digest = hashlib.sha256(caseless(name).encode(errors="replace")).hexdigest()
        return self.folder / f"{digest[:16]}{suffix}"

    def _stored(self) -> list[Board]:
        """A damaged file is left out here, and explains itself when it is asked for by name."""
        boards = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, Refusal):
                board = read_draft(read_map(path.read_bytes()))
                if path == self._path(board.name, ".json"):
                    boards.append(board)
        return sorted(boards, key=lambda board: caseless(board.name))


def photo_id(jpeg: bytes | None) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:16] if jpeg else _NO_PHOTO


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


def _photo_in(document: Mapping[str, Any]) -> bytes | None:
    try:
        return base64.b64decode(str(document["picture"]), validate=True) if "picture" in document else None
    except ValueError as error:
        raise Refusal("picture_not_a_picture") from error


@cache
def built_in(name: str) -> Board:
    if name == NO_MAP:
        return unmapped_board(name)
    return read_draft(read_map(Path(__file__).with_name(f"{name}.json").read_bytes()))


def _own_name(name: str) -> str:
    """A name that a board can be stored under, and that a record's header can hold."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if caseless(name) in BUILT_IN:
        raise Refusal("board_built_in", name=name)
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()) or set("{#") & set(name):
        raise Malformed("board_name", most=LONGEST_NAME)
    return name
