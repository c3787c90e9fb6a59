"""Games as text: a header, then one `Name: move [draw]` a line."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games import game_module, has_part, rules_for
from companion.games.base import Outcome, Rules, Status, Words, split_words
from companion.games.options import Shelves, find_option, settle_value
from companion.storage.textfiles import Line, folded, keyed_lines
from companion.table.chance import Draw, RecordedChance
from companion.table.lineup import HEADERS, Lineup, check_names, header_key, line_up
from companion.table.roster import apply_move
from companion.wording import explain

LONGEST_RECORD = 2_000_000

_DRAW = re.compile(r"\[\s*([^\s\[\]]+)\s+([^\s\[\]]+)\s*\]")


@dataclass(frozen=True)
class Move:
    seat: int
    words: Words
    draws: tuple[Draw, ...] = ()


_Translator = Callable[[Collection[str], Any, Move], Sequence[Move]]


@dataclass
class Replay:
    """How far a record got. After an error, `status` is that of the moves before it."""

    lineup: Lineup | None = None
    status: Status | None = None
    error: Refusal | None = None
    line: int | None = None

    def as_json(self) -> dict[str, Any]:
        lineup, status, error = self.lineup, self.status, None
        if self.error:
            message = explain(self.error, lineup.game, lineup.voice) if lineup else explain(self.error)
            error = {"line": self.line, "code": self.error.code, "message": message}
        return {
            "ok": error is None,
            "over": bool(status and status.over),
            "scores": dict(zip(lineup.names, status.scores, strict=True)) if lineup and status else {},
            "error": error,
        }


def write_record(lineup: Lineup, moves: Iterable[tuple[str, Move]]) -> str:
    """`lineup` is that of the start. Each move comes with the name that its player had then."""
    lines = [f"game: {lineup.game}", f"players: {', '.join(lineup.names)}"]
    players = {header_key(name) for name in lineup.names}
    for name, value in lineup.options.items():
        if value is not False or name in players:  # or that player's first move could be read as the option
            lines.append(f"{name}: {_written(value)}")
    lines.append("")
    for name, move in moves:
        draws = "".join(f" [{kind} {value}]" for kind, value in move.draws)
        lines.append(f"{name}: {' '.join(move.words)}{draws}")
    return "\n".join(lines) + "\n"


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def apply_recorded(lineup: Lineup, state: Any, move: Move) -> tuple[Lineup, Any]:
    """Who sits where after the move, and the state."""
    lineup, outcome = recorded_outcome(lineup, state, move)
    return lineup, outcome.state


def recorded_outcome(lineup: Lineup, state: Any, move: Move) -> tuple[Lineup, Outcome[Any]]:
    chance = RecordedChance(move.draws)
    lineup, outcome = apply_move(lineup, state, move.seat, move.words, chance)
    chance.check_used()
    return lineup, outcome


def replay(text: str, shelves: Shelves) -> Replay:
    """Referees a record up to its first fault."""
    result = Replay()

    @contextmanager
    def at(line: Line) -> Iterator[str]:
        result.line = line.number
        if line.value is None:
            raise Malformed("bad_line")
        yield line.value

    try:
        lines = list(keyed_lines(text))
        with at(game_line := _header(lines, "game", result)) as value:
            rules = rules_for(folded(value).replace(" ", "-").replace("_", "-"))
        with at(players_line := _header(lines, "players", result)) as value:
            names = check_names(rules, re.split("[,，、;；]", value.rstrip(",，、;；")))
        seats = {folded(name): seat for seat, name in enumerate(names)}
        if _is_title(lines[0], rules, seats):
            del lines[0]
        options: dict[str, Any] = {}
        first_move = 0
        for line in lines:
            if line not in (game_line, players_line):
                try:
                    with at(line) as value:
                        _read_option(rules, line.key, value, options, shelves, names)
                except Refusal:
                    if folded(line.key) in seats:  # a player may have an option's name
                        break
                    raise
            first_move += 1
        result.line = players_line.number
        result.lineup = line_up(rules.id, names, options, shelves)
        state = result.lineup.opening()
        result.status = rules.status(state)
        translate = _translator(rules.id)
        for line in lines[first_move:]:
            with at(line) as value:
                written = _read_move(line.key, value, result.lineup.names)
                for move in translate(options.keys(), state, written):
                    result.lineup, state = apply_recorded(result.lineup, state, move)
            result.status = rules.status(state)
    except Refusal as refusal:
        result.error = refusal
    return result


def _translator(game: str) -> _Translator:
    """A game's `migration.read_move` gives today's moves for one in a record of an earlier release."""
    migration = game_module(game, "migration") if has_part(game, "migration") else None
    return getattr(migration, "read_move", lambda _options, _state, move: (move,))


def _header(lines: list[Line], name: str, result: Replay) -> Line:
    for line in lines:
        if header_key(line.key) == name and line.value is not None:
            return line
    result.line = lines[0].number if lines else 1
    raise Malformed("missing_header", name=name)


def _is_title(line: Line, rules: Rules[Any], seats: dict[str, int]) -> bool:
    """A first line is a title unless it is a move, a header, or a header with a slip in it."""
    known = [*HEADERS, *(option.name for option in rules.options)]
    return folded(line.key) not in seats and not difflib.get_close_matches(
        header_key(line.key), known, 1, 0.75
    )


def _read_option(
    rules: Rules[Any], key: str, value: str, options: dict[str, Any], shelves: Shelves, names: tuple[str, ...]
) -> None:
    name = header_key(key)
    if name in options or name in HEADERS:
        raise Malformed("repeated_header", name=name)
    if all(option.name != name for option in rules.options):
        raise Malformed("unknown_player", name=key[:40], known=list(names))
    option = find_option(rules, name)
    try:
        chosen = json.loads(value) if option.shelved and value.startswith("{") else value
    except (ValueError, RecursionError) as error:
        raise Malformed("bad_document", name=name, cause=str(error)) from error
    options[name] = settle_value(option, chosen if option.shelved else folded(value), shelves)


def _read_move(key: str, value: str, names: tuple[str, ...]) -> Move:
    seats = {folded(name): seat for seat, name in enumerate(names)}
    if folded(key) not in seats:
        raise Malformed("not_a_player", name=key[:40], known=list(names))
    draws = tuple((kind.lower(), drawn.lower()) for kind, drawn in _DRAW.findall(value))
    return Move(seats[folded(key)], split_words(_DRAW.sub(" ", value)), draws)
