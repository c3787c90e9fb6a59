"""Carries the games and records of format 1 over to today's rules, with the scores that their tables saw."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from companion.errors import Refusal
from companion.games.base import STAND
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.tallies import fact_words, tallied_row
from companion.storage.entries import Entry
from companion.table.lineup import Lineup
from companion.table.records import Move, apply_recorded


def migrate(lineup: Lineup, entries: Sequence[Entry]) -> list[Move]:
    """A move that is now refused is let stand, or else left out. A hand that now scores otherwise gets its points."""
    moves: list[Move] = []
    match = lineup.opening()

    def make(move: Move) -> None:
        nonlocal match
        match = apply_recorded(lineup, match, move)[1]
        moves.append(move)

    for entry in entries:
        assert entry.move is not None
        try:
            make(entry.move)
        except Refusal:
            with suppress(Refusal):
                make(Move(entry.move.seat, (STAND, *entry.move.words)))
        assert isinstance(match, Match)
        for move in _as_it_was_scored(match, entry):
            make(move)
    return moves


def read_move(options: Collection[str], match: Match, move: Move) -> list[Move]:
    """A record that a table wrote names both of these options, and its tallies keep the points that they had.

    So what one leaves out is none, and one that contradicts itself becomes a `score`.
    """
    if move.words[:1] != ("tally",) or not {"target", "poker_order"} <= set(options):
        return [move]
    nothing = {"traps": 0, "flight": 0, "twos": (0, 0, 0), "elevens": (0, 0, 0)}
    words = (*move.words, *fact_words({name: nothing[name] for name in nothing if name not in move.words}))
    row = tallied_row(match, words[1:])
    try:
        row.checked()
    except Refusal:
        words = ("score", *map(str, row.points))
    return [Move(move.seat, words)]


def _as_it_was_scored(match: Match, entry: Entry) -> Iterator[Move]:
    for event in entry.events:
        if event.code == "hand_scored":
            number, points = event.facts["hand"], tuple(event.facts["points"])
            if number > len(match.sheets):
                yield Move(0, ("score", *map(str, points)))
            elif match.sheets[number - 1].points != points:
                yield Move(0, ("rescore", str(number), *map(str, points)))
