"""Games as text: a header, then one `Name: move [draw]` a line."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games import GAMES, game_module, has_part, rules_for
from companion.games.base import Outcome, Rules, Status, Words, split_words
from companion.games.options import Shelves, find_option, settle_options, settle_value, shallow
from companion.storage.textfiles import Line, keyed_lines, parse_json
from companion.table.chance import Draw, RecordedChance
from companion.table.lineup import HEADERS, Lineup, check_names, header_key
from companion.table.roster import OPENING_BRACKETS, apply_move
from companion.text import caseless, folded, normalised
from companion.wording import explain

LONGEST_RECORD = 2_000_000
_LONGEST_MOVE = 800
"""Twice what the table takes, since the rules may write a move out longer than it was typed."""

_DRAW = re.compile(rf"[{re.escape(OPENING_BRACKETS)}]\s*+([\w-]++)[\s:]++([^\s\[\]】〕]++)\s*+[\]】〕]")


@dataclass(frozen=True)
class Move:
    seat: int
    words: Words
    draws: tuple[Draw, ...] = ()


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
    # Every option, since the ones that a record names tell which format wrote it.
    lines += [*(f"{name}: {_written(value)}" for name, value in lineup.options.items()), ""]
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
    try:
        if len(text) > LONGEST_RECORD:
            raise Malformed("file_too_long", most=LONGEST_RECORD // 1000)
        _replay(_without_title(list(keyed_lines(text))), shelves, result)
    except Refusal as refusal:
        result.error = refusal
    return result


def _replay(lines: list[Line], shelves: Shelves, result: Replay) -> None:
    def value_of(line: Line) -> str:
        """Whatever is refused from here on is this line's fault."""
        result.line = line.number
        if line.value is None:
            raise Malformed("bad_line")
        return line.value

    rules = rules_for(_game_id(value_of(game_line := _header(lines, "game", result))))
    players_line = _header(lines, "players", result)
    # Earlier records may have both a Hòa and a Hoà.
    names = check_names(rules, _names(value_of(players_line)), caseless)
    options: dict[str, Any] = {}
    first_move = 0
    for line in lines:
        if line not in (game_line, players_line):
            try:
                _read_option(rules, line.key, value_of(line), options, shelves, names)
            except Refusal:
                if _seat_of(line.key, names) is not None:  # a player may have an option's name
                    break
                raise
        first_move += 1
    result.line = players_line.number
    lineup = Lineup(rules.id, names, settle_options(rules, options, shelves))
    state = lineup.opening()
    result.lineup, result.status = lineup, rules.status(state)
    apply = _way_to_apply(rules.id, options.keys())
    for line in lines[first_move:]:
        lineup, state = apply(lineup, state, _read_move(line.key, value_of(line), lineup.names))
        result.lineup, result.status = lineup, rules.status(state)


def _way_to_apply(game: str, options: Collection[str]) -> Callable[[Lineup, Any, Move], tuple[Lineup, Any]]:
    """A record that a table of format 1 wrote is read by the game's `migration`, if it has one."""
    if has_part(game, "migration") and (migration := game_module(game, "migration")).is_format_1(options):
        replay_move: Callable[[Lineup, Any, Move], tuple[Lineup, Any]] = migration.replay_move
        return replay_move
    return apply_recorded


def _game_id(value: str) -> str:
    return header_key(value).replace("_", "-")


def _names(value: str) -> list[str]:
    return re.split("[,，、;；]", value.rstrip(",，、;；"))


def _find(lines: Iterable[Line], name: str) -> Line | None:
    return next((line for line in lines if header_key(line.key) == name and line.value is not None), None)


def _header(lines: list[Line], name: str, result: Replay) -> Line:
    if line := _find(lines, name):
        return line
    # The fault is most likely on a line that was meant to be this header.
    meant = (line for line in lines if _is_like(line, [name]) or header_key(line.key).startswith(name))
    result.line = next(meant, lines[0] if lines else Line(1, "", None)).number
    raise Malformed("missing_header", name=name)


def _without_title(lines: list[Line]) -> list[Line]:
    """A first line is a title if both headers follow it, unless it is a move or is meant as an option."""
    game, players = (_find(lines[1:], name) for name in HEADERS)
    if not (game and players):
        return lines
    first, game_id = lines[0], _game_id(game.value or "")
    options = {option.name for option in rules_for(game_id).options} if game_id in GAMES else set()
    unset = [name for name in options if not _find(lines[1:], name)]
    is_move = first.value is not None and _seat_of(first.key, _names(players.value or "")) is not None
    names_a_game = _find([first], "game") and _game_id(first.value or "") in GAMES
    is_header = names_a_game or any(_find([first], name) for name in ("players", *options))
    return lines if is_move or is_header or _is_like(first, unset) else lines[1:]


def _is_like(line: Line, headers: Sequence[str]) -> bool:
    """Whether it may be one of those headers with a slip in it."""
    return bool(difflib.get_close_matches(header_key(line.key[:80]), headers, 1, 0.75))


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
        chosen = shallow(parse_json(value)) if option.shelved and value.startswith("{") else value
    except (ValueError, RecursionError) as error:
        raise Malformed("bad_document", name=name, cause=str(error)) from error
    options[name] = settle_value(option, chosen, shelves)


def _seat_of(typed: str, names: Sequence[str]) -> int | None:
    """The closest spelling wins."""
    for key in (str, caseless, folded):
        with suppress(ValueError):
            return list(map(key, names)).index(key(typed))
    return None


def _read_move(key: str, value: str, names: tuple[str, ...]) -> Move:
    seat = _seat_of(key, names)
    if seat is None:
        raise Malformed("not_a_player", name=key[:40], known=list(names))
    value = normalised("NFKC", value)
    draws = tuple((kind.lower(), drawn.lower()) for kind, drawn in _DRAW.findall(value))
    words = split_words(_DRAW.sub(" ", value))
    if len(" ".join(words)) > _LONGEST_MOVE:
        raise Malformed("move_too_long", most=_LONGEST_MOVE)
    return Move(seat, words, draws)
