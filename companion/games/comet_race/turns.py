"""Whose move the screens offer. They go on to the next player as soon as a turn is played out."""

from collections.abc import Sequence

from companion.games.base import Event
from companion.table.game import Game


def as_shown(game: Game) -> Game:
    """The game with a played-out turn ended, which saves a press: the next player's move ends it in the rules."""
    view, awaited = game.view, game.view["waiting"]
    if not awaited or awaited["for"] != "done" or view["ends_round"] or riders(game):
        return game
    if any(split_at_draw(entry.events)[1] for entry in game.moves[-1:]):
        return game  # a stopped player's turn has only begun, and they have yet to draw
    return game.after(awaited["seat"], ("done",))


def riders(game: Game) -> list[int]:
    """Those who may take the bus now."""
    may = (seat for seat, player in enumerate(game.view["players"]) if player["may_ride"])
    return [seat for seat in may if "ride" in game.offers(seat).next]


def split_at_draw(events: Sequence[Event]) -> tuple[list[Event], int]:
    """Sets the start of a turn apart: the other events, and the cards that are still to be drawn for it.

    What came before a turn that has since been acted on was on the screen already, and is dropped.
    """
    kept: list[Event] = []
    beginning, to_draw = False, 0
    for event in events:
        if event.code == "turn":
            beginning = True
        elif beginning and event.code == "drew":
            beginning, to_draw = False, event.facts["count"]
        elif to_draw:
            kept, to_draw = [event], 0
        else:
            kept.append(event)
    return kept, to_draw
