"""The boards that a table can choose from, kept in its data folder."""

import base64
import hashlib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.comet_race.boards.mapfile import read_map, write_map
from companion.games.comet_race.boards.photos import fit_map, photo_size, prepare_photo
from companion.games.comet_race.rules.board import NO_MAP, OUR_BOARD, Board, unmapped_board
from companion.games.comet_race.rules.board_format import problems, read_draft, write_board
from companion.storage.disk import write_atomically
from companion.storage.textfiles import folded

BUILT_IN = (OUR_BOARD, NO_MAP)
LONGEST_NAME = 40
MOST_BOARDS = 30


class Boards:
    """A board is a document (see `docs/boards.md`) and perhaps a photo. One with problems is a draft.

    The map editor's path: `add` a photo, `save` the document after each change, and show the problems that
    `save` returns. A board joins `names` as soon as it has none.
    """

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "boards"

    def names(self) -> list[str]:
        """The boards that can be played on, built-in ones first."""
        return [*BUILT_IN, *(board.name for board in self._stored() if not problems(board))]

    def drafts(self) -> list[str]:
        return [board.name for board in self._stored() if problems(board)]

    def load(self, name: str) -> dict[str, Any]:
        """The document of a board that can be played on. Raises the first problem of a draft."""
        board = self.board(name)
        for problem in problems(board):
            raise problem
        return write_board(board)

    def document(self, name: str) -> dict[str, Any]:
        """The document of a board or a draft."""
        return write_board(self.board(name))

    def board(self, name: str) -> Board:
        if folded(name) in BUILT_IN:
            return _built_in(folded(name))
        try:
            return read_draft(read_map(self._path(name, ".json").read_bytes()))
        except OSError as error:
            raise Refusal("unknown_board", name=name[:LONGEST_NAME], known=self.names()) from error

    def photo(self, name: str) -> bytes | None:
        """The JPEG that the board was added with, if any."""
        with suppress(OSError):
            return self._path(name, ".jpg").read_bytes()
        return None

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

    def add(self, name: str, picture: bytes, document: Mapping[str, Any] | None = None) -> list[Refusal]:
        """Stores a photo, with its map or as a draft with no cells. Returns the board's problems.

        The map may have been made on a larger or smaller copy of the photo. A photo alone does not replace
        a board that has cells.
        """
        name = _own_name(name)
        if document is None and any(folded(b.name) == folded(name) and b.cells for b in self._stored()):
            raise Refusal("board_exists", name=name)
        self._check_room(name)
        jpeg, size = prepare_photo(picture)
        board = Board(name, {}, size) if document is None else fit_map(read_draft(document), size)
        write_atomically(self._path(name, ".jpg"), jpeg)
        return self._store(name, board)

    def save(self, name: str, document: Mapping[str, Any]) -> list[Refusal]:
        """Stores a well-formed document, finished or not, and keeps the photo. Returns its problems."""
        name, board = _own_name(name), read_draft(document)
        if not board.mapped:
            raise Refusal("board_empty")
        self._check_room(name)
        if photo := self.photo(name):
            board = fit_map(board, photo_size(photo))
        return self._store(name, board)

    def delete(self, name: str) -> None:
        """Games that were started on the board keep their own copy of its map."""
        name = self.board(_own_name(name)).name
        try:
            for suffix in (".json", ".jpg"):
                self._path(name, suffix).unlink(missing_ok=True)
        except OSError as error:
            raise Refusal("storage_failed", cause=error.strerror) from error

    def export(self, name: str) -> bytes:
        """One board file, with the photo inside it."""
        document = self.document(name)
        if photo := self.photo(name):
            document["picture"] = base64.b64encode(photo).decode()
        return write_map(document)

    def import_file(self, data: bytes, name: str | None = None) -> str:
        """Stores a board file under a new name, by default its own. Returns that name."""
        document = read_map(data)
        name = _own_name(name or str(document.get("name", "")))
        if self._path(name, ".json").exists():
            raise Refusal("board_exists", name=name)
        if "picture" not in document:
            self.save(name, document)
            return name
        try:
            picture = base64.b64decode(str(document["picture"]), validate=True)
        except ValueError as error:
            raise Refusal("picture_not_a_picture") from error
        self.add(name, picture, document)
        return name

    def _check_room(self, name: str) -> None:
        if not self._path(name, ".json").exists() and len(self._stored()) >= MOST_BOARDS:
            raise Refusal("board_shelf_full", most=MOST_BOARDS)

    def _store(self, name: str, board: Board) -> list[Refusal]:
        write_atomically(self._path(name, ".json"), write_map(write_board(replace(board, name=name))))
        return problems(board)

    def _path(self, name: str, suffix: str) -> Path:
        digest = hashlib.sha256(folded(name).encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:16]}{suffix}"

    def _stored(self) -> list[Board]:
        """A damaged file is left out here, and explains itself when it is asked for by name."""
        boards = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, Refusal):
                board = read_draft(read_map(path.read_bytes()))
                if path == self._path(board.name, ".json"):
                    boards.append(board)
        return sorted(boards, key=lambda board: folded(board.name))


@cache
def _built_in(name: str) -> Board:
    if name == NO_MAP:
        return unmapped_board(name)
    return read_draft(read_map(Path(__file__).with_name(f"{name}.json").read_bytes()))


def _own_name(name: str) -> str:
    """A name that a board can be stored under, and that a record's header can hold."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if folded(name) in BUILT_IN:
        raise Refusal("board_built_in", name=name)
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()) or set("{#") & set(name):
        raise Malformed("board_name", most=LONGEST_NAME)
    return name
