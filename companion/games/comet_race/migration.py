"""Turns the moves of format 1, stored or in a record, into today's moves with the same effect."""

from collections.abc import Collection, Sequence

from companion.errors import Refusal
from companion.games.base import STAND, Outcome, Words, seat_word
from companion.games.comet_race.rules import RULES, ending
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.corrections import SET
from companion.storage.entries import Entry
from companion.table.lineup import Lineup
from companion.table.records import Move, apply_recorded

_WRITTEN_BY_FORMAT_1 = {"team_size", "die", "comets", "school_exit"}


def migrate(lineup: Lineup, entries: Sequence[Entry]) -> list[Move]:
    """The moves of an unfinished stored game."""
    state, moves = lineup.opening(), []
    for old in (entry.move for entry in entries if entry.move):
        for move in _translated(state, old):
            lineup, state = apply_recorded(lineup, state, move)
            moves.append(move)
    return moves


def read_move(headers: Collection[str], state: State, move: Move) -> list[Move]:
    """A move of a record. The companion writes every option into its records, and format 1 had no `mode`."""
    return (
        _translated(state, move) if set(headers) >= _WRITTEN_BY_FORMAT_1 and "mode" not in headers else [move]
    )


def _translated(state: State, move: Move) -> list[Move]:
    """Most moves stay as they are, and so does one that was never legal: whoever makes it says why."""
    words = tuple(word.lower() for word in move.words)
    try:
        steps = (_correction if words[:1] == (SET,) else _move)(state, move.seat, words)
    except Refusal:
        return [move]
    if steps == [words]:
        return [move]
    return [Move(move.seat, step, move.draws if at == len(steps) else ()) for at, step in enumerate(steps, 1)]


def _move(state: State, seat: int, words: Words) -> list[Words]:
    try:
        outcome = _tried(state, seat, words)
    except Refusal as refusal:
        if refusal.code not in ("not_from_school", "before_moving_only"):
            raise
        return _move(state, seat, (STAND, *words))
    if words[0] == "steal" and not state.world.winners:  # it came after the cell's effect, not before
        transfer = ("set", "transfer", words[1], seat_word(seat))
        same = _tried(state, seat, transfer).state.world == outcome.state.world
        return [words if same else transfer]
    # Without a map, a second stop on one kind of event cell in a turn did nothing. A bus stop never does.
    chain = outcome.state.chain
    if chain and not state.world.board.mapped:
        stops = {(moment.seat, moment.where) for moment in chain.moments if moment.kind == "event"}
        again = {kind for _seat, kind in stops & chain.before.turn.fired if kind != "bus"}
        return [tuple("plain" if word in again else word for word in words)]
    return [words]


def _correction(state: State, seat: int, words: Words) -> list[Words]:
    world = state.world
    steps = [words]
    match words[1:]:
        case ("turn", _):
            steps = [(*words, "no")]
        case ("ruin", shop, "no") if shop in world.ruins and world.buried.get(shop):
            steps.append(("set", "shop", shop, "0"))
        case ("crates", player, count) if world.stage == "final":  # it was about the last crate
            if count.strip("+-0"):
                steps = [] if world.winners else [("won", player)]
            else:
                taken = world.prize and any(
                    seat_word(at) == player and world.players[at].crates for at in world.seats
                )
                steps = [("set", "prize", str(world.prize))] if taken else []
    for step in steps:
        state = _tried(state, seat, step).state
    if ending.is_due(state.world) and not state.world.winners:  # the correction itself ended the game
        steps.append(("finish",))
    return steps


def _tried(state: State, seat: int, words: Words) -> Outcome[State]:
    return RULES.apply(state, seat, words, _FirstChoice())


class _FirstChoice:
    """What is drawn makes no difference to which words are needed."""

    def draw(self, kind: str, choices: Sequence[str]) -> str:
        return choices[0]
