"""Changes as JSON, and the file in which a game's tape is downloaded.

The file is JSON Lines: a header with the game, its players and its options, and then one change a line.
A game's `watch` takes tapes if it has `KINDS`, the classes of its changes, and `replay_tape`.
"""

import json
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from companion.errors import Malformed, Refusal
from companion.games import game_module, has_part
from companion.games.options import Shelves
from companion.storage import entries
from companion.table.game import Game
from companion.table.lineup import Lineup, line_up
from companion.table.records import Replay
from companion.watch.open_questions import WordedQuestion, open_questions

FORMAT = 1
LONGEST_TAPE = 12_000_000
_LARGEST = 1e9

Change = TypeVar("Change")


@dataclass(frozen=True)
class Header:
    tape: int
    game: str
    players: tuple[str, ...]


def to_json(change: Any) -> dict[str, Any]:
    """Fields that have their default are left out."""
    return {"change": type(change).__name__.lower(), **_encoded(change)}


def from_json(value: Any, kinds: Iterable[type[Change]]) -> Change:
    """Raises `ValueError`, naming the field, unless it is a change of one of these kinds."""
    name = value.get("change") if isinstance(value, dict) else None
    for kind in kinds:
        if kind.__name__.lower() == name:
            change: Change = _decoded(value, kind, "change")
            return change
    raise ValueError("change")


def write_tape(lineup: Lineup, changes: Iterable[Mapping[str, Any]]) -> str:
    header = _encoded(Header(FORMAT, lineup.game, lineup.names)) | {"options": dict(lineup.options)}
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *changes))


def is_tape(text: str) -> bool:
    return text.lstrip().startswith('{"tape"')


def replay(text: str, shelves: Shelves) -> tuple[Replay, list[WordedQuestion]]:
    """Runs a tape through its game's watcher, up to the first fault. Gives the questions that it leaves open too."""
    result, game = Replay(line=1), None
    first, *lines = text.strip().split("\n")

    def changes(kinds: Iterable[type[Change]]) -> Iterator[Change]:
        for number, line in enumerate(lines, 2):
            result.line = number
            if line.strip():
                yield from_json(json.loads(line), kinds)

    try:
        game = _opening(json.loads(first), shelves)
        result.lineup, result.status = game.lineup, game.status
        watch = game_module(game.lineup.game, "watch")
        for after in watch.replay_tape(game, changes(watch.KINDS)):
            game, result.lineup, result.status = after, after.lineup, after.status
    except Refusal as refusal:
        result.error = refusal
    # Well-formed changes can still name a seat, a card or a piece that does not exist.
    except (ArithmeticError, AssertionError, LookupError, RecursionError, ValueError) as error:
        result.error = Malformed("bad_tape", cause=str(error)[:60] or type(error).__name__)
    return result, [] if result.error else open_questions(game)


def _opening(value: Any, shelves: Shelves) -> Game:
    header: Header = _decoded(value, Header, "tape")
    if header.tape != FORMAT or not isinstance(value.get("options"), dict):
        raise ValueError("tape")
    lineup = line_up(header.game, header.players, value["options"], shelves)
    if not (has_part(lineup.game, "watch") and hasattr(game_module(lineup.game, "watch"), "replay_tape")):
        raise ValueError("game")
    opening = lineup.opening()
    return Game(0, entries.Header(lineup, b"tape"), lineup.rules.status(opening), (), (opening,))


def _encoded(value: Any) -> Any:
    if is_dataclass(value):
        values = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _encoded(one) for field, one in values if one != field.default}
    return [_encoded(one) for one in value] if isinstance(value, tuple) else value


_hints = cache(get_type_hints)


def _decoded(value: Any, kind: Any, name: str) -> Any:
    parts = get_args(kind)
    if get_origin(kind) is types.UnionType:  # always `X | None`
        return None if value is None else _decoded(value, parts[0], name)
    if get_origin(kind) is tuple and isinstance(value, list):
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        if len(parts) == len(value):
            return tuple(_decoded(one, part, name) for one, part in zip(value, parts, strict=True))
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        given = [field.name for field in fields(kind) if field.name in value or field.default is MISSING]
        return kind(**{key: _decoded(value.get(key), _hints(kind)[key], key) for key in given})
    elif kind in (int, float) and type(value) in (int, kind):
        if abs(value) < _LARGEST:  # which NaN is not
            return value
    elif type(value) is kind:
        return value
    raise ValueError(name)
