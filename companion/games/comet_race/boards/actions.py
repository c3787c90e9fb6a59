"""What people can do to the shelf of boards. Guests add boards and map those; the rest is the owner's."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.errors import Refusal
from companion.games.comet_race.boards.amending import amendments
from companion.games.comet_race.boards.mapfile import write_map
from companion.games.comet_race.boards.shelf import Boards, photo_id
from companion.games.comet_race.rules.board_format import read_draft
from companion.station import Station
from companion.table.table import Snapshot
from companion.text import caseless

_editing = threading.Lock()


def boards_of(station: Station) -> Boards:
    return cast(Boards, station.table.shelves["board"])


def map_version(boards: Boards, name: str) -> str:
    """Changes with the map, and with the photo."""
    content = write_map(boards.document(name)) + photo_id(boards.photo(name)).encode()
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass(frozen=True)
class AddBoard(Action[str]):
    """Gives the board's name, as do the next two."""

    right = Right.GUEST
    slow = True
    name: str
    photo: bytes
    replace: bool = False

    def run(self, station: Station, actor: Actor) -> str:
        actor.require(Right.OWNER if self.replace else Right.GUEST)
        boards_of(station).add(self.name, self.photo, replace=self.replace)
        _note_maker(station, actor, self.name)
        return self.name


@dataclass(frozen=True)
class ImportBoard(Action[str]):
    right = Right.GUEST
    slow = True
    name: str | None
    file: bytes
    replace: bool = False

    def run(self, station: Station, actor: Actor) -> str:
        actor.require(Right.OWNER if self.replace else Right.GUEST)
        name = boards_of(station).import_file(self.file, self.name, self.replace)
        _note_maker(station, actor, name)
        return name


@dataclass(frozen=True)
class SaveMap(Action[str]):
    """Guests may begin a map, and change one that their party began. Changing any other is the owner's."""

    right = Right.GUEST
    slow = True
    name: str
    cells: Sequence[Any]
    version: str
    """That of the map which was edited, so that two phones cannot undo each other's work."""

    def run(self, station: Station, actor: Actor) -> str:
        boards = boards_of(station)
        with _editing:
            stored = boards.document(self.name)
            if stored.get("cells") and boards.begun_under.get(caseless(self.name)) != station.access.code:
                actor.require(Right.OWNER)
            if self.version != map_version(boards, self.name):
                raise Refusal("board_changed")
            boards.save(self.name, stored | {"cells": list(self.cells)})
            if not stored["cells"]:
                _note_maker(station, actor, self.name)
        return self.name


@dataclass(frozen=True)
class RemoveBoard(Action[None]):
    right = Right.OWNER
    slow = True
    name: str

    def run(self, station: Station, actor: Actor) -> None:
        boards_of(station).delete(self.name)


@dataclass(frozen=True)
class BringBackBoard(Action[None]):
    right = Right.OWNER
    slow = True
    binned_id: str

    def run(self, station: Station, actor: Actor) -> None:
        _note_maker(station, actor, boards_of(station).bring_back(self.binned_id))


@dataclass(frozen=True)
class ApplyMap(Action[Snapshot]):
    """Corrects the game on the table to the stored map, in one step that one undo takes back."""

    right = Right.GUEST
    name: str

    def run(self, station: Station, actor: Actor) -> Snapshot:
        table, edited = station.table, read_draft(boards_of(station).load(self.name))
        played = table.game.view.get("board", {})
        if played.get("name") != edited.name or played.get("photo", edited.photo) != edited.photo:
            raise Refusal("board_not_in_play", name=edited.name)
        moves = amendments(read_draft(played), edited)
        return table.moves([(0, words) for words in moves], actor.source) if moves else table.now


def _note_maker(station: Station, actor: Actor, name: str) -> None:
    boards_of(station).begun_under[caseless(name)] = "" if actor.right is Right.OWNER else station.access.code
