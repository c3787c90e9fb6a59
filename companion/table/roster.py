"""Moves that change who sits where. Rules know only seats, so the names are followed here.

`set name` never reaches the rules. A game that takes `join` or `swap` adds the seat or exchanges the two,
with everything that belongs to their players, and emits no event for it.
"""

from dataclasses import replace
from typing import Any

from companion.errors import Malformed
from companion.games.base import Chance, Event, Outcome, Words, parse_seat
from companion.table.lineup import Lineup, check_free, clean_name
from companion.text import folded

RENAMED, JOINED, SWAPPED = "player_renamed", "player_joined", "players_swapped"
OPENING_BRACKETS = "[【〔"


def apply_move(
    lineup: Lineup, state: Any, seat: int, words: Words, chance: Chance
) -> tuple[Lineup, Outcome[Any]]:
    """Makes any move. Returns who sits where after it, and what the rules made of it."""
    names, rules = list(lineup.names), lineup.rules
    match [word.lower() for word in words[:2]]:
        case ["set", "name"]:
            if len(words) < 4:
                raise Malformed("bad_form", example="set name @0 An")
            renamed, name = parse_seat(words[2], len(names)), _name(words[3:])
            check_free(name, names[:renamed] + names[renamed + 1 :])
            event = Event(RENAMED, {"old": names[renamed], "name": name})
            names[renamed] = name
            outcome = Outcome(state, ("set", "name", words[2], *name.split()), ())
        case ["join", *_]:
            outcome = rules.apply(state, seat, ("join",), chance)
            check_free(name := _name(words[1:]), names)
            names.append(name)
            event = Event(JOINED, {"name": name})
            outcome = replace(outcome, words=("join", *name.split()))
        case ["swap", *_]:
            outcome = rules.apply(state, seat, words, chance)
            one, other = (parse_seat(word, len(names)) for word in outcome.words[1:])
            event = Event(SWAPPED, {"one": names[one], "other": names[other], "seats": [one, other]})
            names[one], names[other] = names[other], names[one]
        case _:
            return lineup, rules.apply(state, seat, words, chance)
    return replace(lineup, names=tuple(names)), replace(outcome, events=(event, *outcome.events))


def _name(words: Words) -> str:
    name = clean_name(" ".join(words))
    if set(OPENING_BRACKETS) & set(folded(name)):  # a record would read the rest as a draw
        raise Malformed("bad_new_name")
    return name
