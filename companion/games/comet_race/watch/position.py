"""The position as the camera last saw it, and where the game differs from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from companion.games.base import Event
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.observation import Observation
from companion.watch.changes import Reach
from vision.board import SeenToken

Value = TypeVar("Value")


@dataclass
class Seen(Generic[Value]):
    """A token's cell, or a shop's count. Its times are values of `Position.plays`."""

    value: Value | None = None
    """The last that was read. A doubt leaves it as it was."""
    in_sight: bool = False
    changed: int = 0
    """The rest at which a player made it so, or 0 once the game has accounted for that."""
    seen_at: int = 0
    agreed_at: int = 0
    denied: bool = False
    """The table has said that this value is wrong."""
    denied_with: Sequence["Seen[Any]"] = field(default=(), repr=False, compare=False)
    """All that the same No answered. It may have meant only one of them, so it holds until any of them changes."""
    may_hide: bool = False
    """The table knows that it is out of sight."""

    def read(self, value: Value | None, rest: int, plays: int) -> None:
        self.in_sight = value is not None
        if self.in_sight:
            self.seen_at, self.may_hide = plays, False
            if value != self.value:
                self.value, self.changed = value, rest
                for seen in (self, *self.denied_with):
                    seen.denied, seen.denied_with = False, ()

    def wait_for_players(self, plays: int) -> None:
        """The game has had the last word, so the players have until the next play to follow it."""
        self.changed, self.agreed_at = 0, plays

    def is_overdue(self, plays: int) -> bool:
        return self.in_sight and plays > self.agreed_at


@dataclass
class Token(Seen[str]):
    sure: bool = True
    """False if it may have been misread or knocked there. Only the table can make that a move."""
    after_throw: bool = False
    """The die came down since any token last moved, so this looks like a turn."""
    reach: Reach | None = None
    """The arm that moved it, if there was only one."""


class Position:
    """A change on the table differs from the game at once. One in the game does after the next play."""

    def __init__(self) -> None:
        self.tokens: dict[int, Token] = {}
        """By seat, for the players who have shown theirs."""
        self.shops: dict[str, Seen[int]] = {}
        self.stops: list[tuple[int, str]] = []
        """The seats and cells at which tokens have stood that no move accounts for, oldest first."""
        self.plays = 0
        """Counts the token moves that were the players' own idea, or the throws if no token is followed."""
        self._thrown = False

    def follow(self, seats: Iterable[int]) -> None:
        self.tokens = {seat: Token(seen_at=self.plays, agreed_at=self.plays) for seat in seats}
        self.stops, self._thrown = [], False

    def note_throw(self) -> None:
        self._thrown = True
        self.plays += not self.tokens

    def see(self, observation: Observation, counts: Mapping[str, int | None], world: World) -> None:
        found = {one.known: one for one in observation.reading.board.tokens if one.cell in world.board.cells}
        plays = self.plays
        for seat, token in self.tokens.items():
            if seen := found.get(str(seat)):
                self._see_token(seat, seen, observation, world)
            else:
                token.in_sight = False
        self._thrown &= self.plays == plays
        for token in self.tokens.values():
            token.seen_at = self.plays if token.in_sight else token.seen_at
        self.shops = {shop: self.shops.get(shop) or Seen(seen_at=self.plays) for shop in counts}
        for shop, count in counts.items():
            self.shops[shop].read(count, observation.number, self.plays)
        self.settle(world)

    def _see_token(self, seat: int, seen: SeenToken, observation: Observation, world: World) -> None:
        token = self.tokens[seat]
        if seen.cell == token.value:
            token.read(seen.cell, observation.number, self.plays)
            return
        # A bump moves tokens that nobody played, and a reading can change where nothing else has.
        misread = token.in_sight and observation.unchanged(observation.box_of(seen))
        token.read(seen.cell, observation.number, self.plays)
        token.sure = not (observation.doubted(seen) or misread or observation.unwatched or observation.bumped)
        token.after_throw = self._thrown or world.house.virtual_die
        token.reach = observation.only_reach
        if seen.cell and seen.cell != world.cell(seat):
            self.stops.append((seat, seen.cell))
            self.plays += 1

    def account_for(self, events: Iterable[Event], world: World) -> None:
        """Takes the events of new moves, which may have put a token on a cell on its way to another."""
        for event in events:
            if event.code == "moved" and (token := self.tokens.get(seat := event.facts["seat"])):
                self.stops = [stop for stop in self.stops if stop != (seat, event.facts["cell"])]
                if token.value == event.facts["cell"]:
                    token.wait_for_players(self.plays)
        self.settle(world)

    def overruled(self, before: World, world: World) -> None:
        """A person has changed the game, which outdates what was seen of the things that changed."""
        if before.board.cells.keys() - world.board.cells.keys():
            self.follow(self.tokens)  # a token may have been seen on a cell that the map no longer has
        for seat, token in self.tokens.items():
            if seat < min(len(before.players), len(world.players)) and before.cell(seat) != world.cell(seat):
                token.wait_for_players(self.plays)
        for shop, seen in self.shops.items():
            if before.shops[shop] != world.shops[shop]:
                seen.wait_for_players(self.plays)

    def settle(self, world: World) -> None:
        for seat, token in self.tokens.items():
            if token.value == world.cell(seat):
                token.wait_for_players(self.plays)
        for shop, seen in self.shops.items():
            if seen.value == world.shops[shop]:
                seen.wait_for_players(self.plays)
        if not (self.moved() or self.missing(world)):
            self.stops = []

    def moved(self) -> dict[int, Token]:
        """The tokens that players have moved, and the game has not."""
        return {seat: token for seat, token in self.tokens.items() if token.changed and not token.denied}

    def standing(self, world: World) -> frozenset[int]:
        """The tokens that can be seen to be where they belong."""
        seats = (seat for seat, token in self.tokens.items() if token.in_sight)
        return frozenset(seat for seat in seats if self.tokens[seat].value == world.cell(seat))

    def missing(self, world: World) -> dict[str, int]:
        """How many crates players have taken from each shop, beyond what the game knows."""
        return {
            shop: world.shops[shop] - seen.value
            for shop, seen in self.shops.items()
            if seen.changed and not seen.denied and seen.value is not None and seen.value < world.shops[shop]
        }

    def wrong_cells(self, world: World) -> dict[int, str]:
        return {
            seat: token.value
            for seat, token in self.tokens.items()
            if token.value and token.value != world.cell(seat) and seat in world.seats and not token.denied
            if token.changed or token.is_overdue(self.plays)
        }

    def wrong_counts(self, world: World) -> dict[str, int]:
        if world.stage != "race" or self._crate_is_pending(world):
            return {}
        missing = self.missing(world)
        return {
            shop: seen.value
            for shop, seen in self.shops.items()
            if seen.value is not None and seen.value != world.shops[shop] and not seen.denied
            if shop in missing or seen.is_overdue(self.plays)
        }

    def _crate_is_pending(self, world: World) -> bool:
        """Players take a crate without waiting for a kick to be decided, or a walk to be entered by hand."""
        if (task := world.task) is None or self.moved():
            return False
        return task.kind == "kick" or (task.kind == "go" and task.token not in self.tokens)

    def is_being_packed(self, world: World) -> bool:
        """A race that the game has ended may go on, for as long as a shop that stands still shows a crate."""
        left = (
            seen.value and not seen.denied for shop, seen in self.shops.items() if shop not in world.ruins
        )
        return bool(world.winners) and (world.called or not any(left))

    def long_hidden(self, world: World) -> tuple[list[int], list[str]]:
        """The tokens, and the shops with crates, that could not be checked for a round."""

        def is_hidden(seen: Seen[Value]) -> bool:
            return not (seen.in_sight or seen.may_hide) and self.plays - seen.seen_at >= len(world.seats)

        return (
            [seat for seat, token in self.tokens.items() if seat in world.seats and is_hidden(token)],
            [shop for shop, seen in self.shops.items() if world.shops[shop] and is_hidden(seen)],
        )
