"""What the journal holds. The JSON of these classes is the stored format, in the database and in backups."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.games.base import Event, Status
from companion.games.options import shallow
from companion.storage.dates import now
from companion.table.lineup import Lineup
from companion.table.questions import Doubts
from companion.table.records import Move

FORMAT = 2
UNREADABLE = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What parsing raises when stored JSON is not what was written."""


@dataclass(frozen=True)
class Entry:
    """One step in a game's journal, with how the game stood after it."""

    kind: Literal["open", "move", "undo"]
    """`open` says that its game was put on the table. `undo` takes back the last move that stands."""
    status: Status
    move: Move | None = None
    events: tuple[Event, ...] = ()
    source: str = ""
    """`camera`, `panel` or `phone`."""
    joined: bool = False
    """Made in one step with the move before it, and undone with it."""
    at: str = field(default_factory=now)
    names: tuple[str, ...] = ()
    """Who sits where after it. Empty while that is as the game began."""

    def fits(self, players: int) -> bool:
        status, players = self.status, len(self.names) or players
        seats = [*status.winners, *(seat for seat, _, _ in status.attempts)]
        seats += [self.move.seat] if self.move else []
        seats += [] if status.turn is None else [status.turn]
        counts = {len(status.scores), len(status.banked) or players}
        return counts == {players} and all(type(seat) is int and 0 <= seat < players for seat in seats)

    def as_json(self) -> dict[str, Any]:
        value: dict[str, Any] = {"kind": self.kind, "at": self.at, "status": status_json(self.status)}
        if self.names:
            value["names"] = self.names
        if self.move is None:
            return value
        return value | {
            "seat": self.move.seat,
            "move": " ".join(self.move.words),
            "draws": self.move.draws,
            "events": [[event.code, dict(event.facts)] for event in self.events],
            "source": self.source,
            "joined": self.joined,
        }

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Entry":
        kind, at, status = value["kind"], str(value["at"]), status_from_json(value["status"])
        names = tuple(map(str, value.get("names", ())))
        if kind in ("open", "undo"):
            return cls(kind, status, at=at, names=names)
        draws = tuple((str(what), str(drawn)) for what, drawn in value["draws"])
        move = Move(int(value["seat"]), tuple(value["move"].split()), draws)
        events = tuple(Event(str(code), dict(facts)) for code, facts in value["events"])
        return cls("move", status, move, events, str(value["source"]), bool(value["joined"]), at, names)


def status_json(status: Status) -> dict[str, Any]:
    return {key: value for key, value in vars(status).items() if value or key not in ("attempts", "banked")}


def status_from_json(value: dict[str, Any]) -> Status:
    scores, winners = tuple(map(int, value["scores"])), tuple(map(int, value["winners"]))
    listed = value.get("attempts", ()) if winners else ()  # format 1 repeated them in every entry
    attempts = tuple((int(seat), int(stake), bool(won)) for seat, stake, won in listed)
    banked = tuple(map(int, value.get("banked", ())))
    return Status(str(value["phase"]), value["turn"], scores, winners, attempts, banked)


@dataclass(frozen=True)
class Header:
    lineup: Lineup
    secret: bytes
    """Seeds the game's chance, and tells one game from another across devices."""
    started: str = field(default_factory=now)

    def as_json(self) -> dict[str, Any]:
        lineup = self.lineup
        game = {"game": lineup.game, "players": lineup.names, "options": dict(lineup.options)}
        return game | {"secret": self.secret.hex(), "started": self.started}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Header":
        options = {name: shallow(chosen) for name, chosen in value["options"].items()}
        lineup = Lineup(str(value["game"]), tuple(map(str, value["players"])), options)
        return cls(lineup, bytes.fromhex(value["secret"]), str(value["started"]))


@dataclass(frozen=True)
class StoredGame:
    header: Header
    entries: tuple[Entry, ...]
    doubts: Doubts = field(default_factory=Doubts)

    def as_json(self) -> dict[str, Any]:
        doubts = {"doubts": self.doubts.as_json()} if self.doubts != Doubts() else {}
        return self.header.as_json() | doubts | {"entries": [entry.as_json() for entry in self.entries]}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "StoredGame":
        """Raises one of `UNREADABLE` if it is not a stored game."""
        doubts = Doubts.from_json(value["doubts"]) if "doubts" in value else Doubts()
        return cls(Header.from_json(value), tuple(map(Entry.from_json, value["entries"])), doubts).checked()

    def checked(self) -> "StoredGame":
        if not all(entry.fits(len(self.header.lineup.names)) for entry in self.entries):
            raise ValueError("an entry names a seat that the game does not have")
        if not self.entries or self.entries[0].kind != "open":
            raise ValueError("a game begins with an `open` entry")
        return self


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The moves that were not undone."""
    moves: list[Entry] = []
    for entry in entries:
        if entry.kind == "move":
            moves.append(entry)
        elif entry.kind == "undo":
            del moves[-1:]
    return moves
