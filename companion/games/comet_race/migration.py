"""Turns the moves of format 1, stored or in a record, into today's moves with the same effect."""

from collections.abc import Collection, Sequence

from companion.errors import Refusal
from companion.games.base import STAND, Outcome, Words, parse_number, parse_seat, seat_word
from companion.games.comet_race.rules import RULES, ending
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.world import World
from companion.storage.entries import Entry
from companion.table.lineup import Lineup
from companion.table.records import Move, apply_recorded


def migrate(lineup: Lineup, entries: Sequence[Entry]) -> list[Move]:
    state, moves = lineup.opening(), []
    for old in (entry.move for entry in entries if entry.move):
        for move in _translated(state, old):
            lineup, state = apply_recorded(lineup, state, move)
            moves.append(move)
    return moves


def is_format_1(options: Collection[str]) -> bool:
    """Format 1 wrote these options into every record, and had no `mode`."""
    return {"team_size", "die", "comets", "school_exit"} <= set(options) and "mode" not in options


def replay_move(lineup: Lineup, state: State, move: Move) -> tuple[Lineup, State]:
    words = tuple(word.lower() for word in move.words)
    sets_crates = len(words) == 4 and words[:2] == (SET, "crates") and state.world.stage == "final"
    if sets_crates and (decided := _decided(state.world, words[2], parse_number(words[3]))):
        return lineup, State(decided)
    for step in _translated(state, move):
        lineup, state = apply_recorded(lineup, state, step)
    return lineup, state


def _decided(world: World, player: str, count: int) -> World | None:
    """Any count of anyone's crates decided a final race, for which today's words have no need."""
    seat, players = parse_seat(player, len(world.players)), list(world.players)
    lost = world.crates_lost + players[seat].crates - count
    players[seat] = players[seat]._replace(crates=count)
    if count < 0 or lost < 0 or not any(each.crates for each in players):
        return None
    winners = max(world.teams, key=lambda team: sum(players[member].crates for member in team))
    return world._replace(players=tuple(players), crates_lost=lost, winners=winners, ended=True)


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
