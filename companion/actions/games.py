"""Putting a game on the table from a screen. None of these replaces a running game unasked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.actions.party import prefer
from companion.errors import Refusal
from companion.games.setup import Opening, setup_for
from companion.games.suggestions import option_now, remember_opening
from companion.station import Station
from companion.table.lineup import line_up
from companion.table.table import Snapshot

GAME_RUNNING = "game_running"


def running_game(station: Station) -> int | None:
    """The id of the game on the table, if people could still be playing it."""
    game = station.table.now.game
    return game.id if game and not (game.status.over or game.read_only) else None


def is_guided(station: Station, game_id: int) -> bool:
    return station.preferences.values.get("guided_game") == game_id


def _check_consent(station: Station, pausing: int | None) -> None:
    if running_game(station) not in (None, pausing):
        raise Refusal(GAME_RUNNING)


@dataclass(frozen=True)
class SetUpGame(Action[Snapshot]):
    right = Right.GUEST
    game: str
    names: Sequence[str]
    options: Mapping[str, Any]
    opening: str | None = None
    guide: bool = False
    pausing: int | None = None
    """The running game that the person has agreed to pause."""

    def run(self, station: Station, actor: Actor) -> Snapshot:
        opening = self._opening(station)
        options = {**self.options, **opening.options}
        line_up(self.game, self.names, options, station.table.shelves)  # a bad name changes no deck
        _check_consent(station, self.pausing)
        if opening.action:
            actor.require(opening.action.right)
            opening.action.run(station, actor)
        if self.opening is not None:
            remember_opening(station, self.game, opening)
        station.table.start(self.game, self.names, options)
        ShowGuide(self.guide).run(station, actor)
        return station.table.now

    def _opening(self, station: Station) -> Opening:
        if self.opening is None:
            return Opening("", "")
        for opening in setup_for(self.game).openings(station):
            if opening.id == self.opening:
                return opening
        raise Refusal("opening_gone")


@dataclass(frozen=True)
class ResumeGame(Action[Snapshot]):
    right = Right.GUEST
    game_id: int
    pausing: int | None = None

    def run(self, station: Station, actor: Actor) -> Snapshot:
        station.party.require_game(actor, self.game_id)
        if running_game(station) == self.game_id:
            return station.table.now
        _check_consent(station, self.pausing)
        return station.table.resume(self.game_id)


@dataclass(frozen=True)
class Rematch(Action[Snapshot]):
    """A new game for the same players in the same seats, under the same rules."""

    right = Right.GUEST
    game_id: int
    pausing: int | None = None

    def run(self, station: Station, actor: Actor) -> Snapshot:
        station.party.require_game(actor, self.game_id)
        _check_consent(station, self.pausing)
        last = station.table.stored(self.game_id)
        lineup = last.lineup
        changed = {name: option_now(last, name) for name in setup_for(lineup.game).changeable}
        return station.table.start(lineup.game, lineup.names, {**lineup.options, **changed})


@dataclass(frozen=True)
class ShowGuide(Action[None]):
    """Has every phone explain each step of the game on the table, or stop."""

    right = Right.GUEST
    on: bool

    def run(self, station: Station, actor: Actor) -> None:
        game_id = station.table.game.id
        if is_guided(station, game_id) != self.on:
            prefer(station, guided_game=game_id if self.on else None)
