"""Where each player's token was last seen, and whether the game accounts for that."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.glimpse import Glimpse
from vision.board import SeenToken
from vision.scenes.observations import Box


@dataclass
class Token:
    cell: str | None = None
    """Where it was last seen for certain. A hidden token keeps its cell."""
    in_sight: bool = False
    moved: int = 0
    """The sighting in which a player put it there, or 0 once that is accounted for."""
    maybe: str | None = None
    """Where a player may have put it. Only the table can make that a move."""
    denied: str | None = None
    """Where the table has said that it was not put."""
    excused: bool = False
    """Whether play goes on although it is not seen where it belongs."""
    until_roll: bool = False
    """Whether that ends with the next roll."""
    box: Box | None = None

    def put(self, cell: str, sighting: int) -> None:
        self.cell, self.moved, self.maybe, self.denied, self.excused = cell, sighting, None, None, False

    def excuse(self, *, until_roll: bool = False) -> None:
        self.moved, self.denied, self.maybe = 0, self.maybe, None
        self.excused, self.until_roll = True, until_roll


class Tokens(dict[int, Token]):
    """By seat, for the players who have shown theirs."""

    def follow(self, seats: Iterable[int]) -> None:
        self.clear()
        self.update({seat: Token() for seat in seats})

    def see(self, glimpse: Glimpse, world: World) -> None:
        found = {one.known: one for one in glimpse.sight.board.tokens if one.cell in world.board.cells}
        for seat, token in self.items():
            was_in_sight, token.in_sight = token.in_sight, False
            token.maybe = token.maybe if token.maybe == token.cell else None
            if seen := found.get(str(seat)):
                _see(token, seen, glimpse, world.cell(seat), was_in_sight)
        if world.task and world.task.kind == "go" and str(world.task.token) in glimpse.sight.board.missing:
            self._guess(world.task.token, glimpse)
        self.settle(world)

    def sent(self, seat: int, cell: str, *, walked: bool) -> None:
        """The game has put a token on a cell, perhaps only on its way to another."""
        if token := self.get(seat):
            token.moved = 0 if token.cell == cell else token.moved
            token.excused &= walked  # a walk entered by hand is the table's own word on where it is

    def note_roll(self) -> None:
        for token in self.values():
            token.excused &= not token.until_roll

    def settle(self, world: World) -> None:
        for seat, token in self.items():
            if token.cell == world.cell(seat):
                token.moved, token.excused = 0, False
            if token.maybe in (world.cell(seat), token.denied):
                token.maybe = None

    def moved_to(self, seat: int) -> str | None:
        return self[seat].cell if seat in self and self[seat].moved else None

    def stands(self, seat: int, world: World) -> bool:
        """Whether it can be seen to be where it belongs."""
        return seat in self and self[seat].in_sight and self[seat].cell == world.cell(seat)

    def misplaced(self, world: World) -> list[int]:
        return [
            seat
            for seat, token in self.items()
            if world.players[seat].racing and token.cell not in (None, world.cell(seat)) and not token.excused
        ]

    def _guess(self, seat: int, glimpse: Glimpse) -> None:
        """The token that is to move is gone, and there is one new thing that may be a token."""
        board = glimpse.sight.board
        taken = {(token.x, token.y) for token in board.tokens}
        doubts = [
            doubt
            for doubt in board.doubts
            if doubt.cell and (doubt.x, doubt.y) not in taken and not glimpse.unchanged(glimpse.box_of(doubt))
        ]
        if seat in self and len(doubts) == 1:
            self[seat].maybe, self[seat].box = doubts[0].cell, glimpse.box_of(doubts[0])


def _see(token: Token, seen: SeenToken, glimpse: Glimpse, belongs: str, was_in_sight: bool) -> None:
    assert seen.cell is not None
    token.box = glimpse.box_of(seen)
    if seen.cell == token.cell:
        token.in_sight = True
    elif glimpse.doubted(seen) and seen.cell != belongs:
        token.maybe = seen.cell
    else:
        # A bump moves tokens that nobody played, and a reading can change where nothing else has.
        unwatched = glimpse.unwatched or token.cell is None
        suspect = unwatched or glimpse.bumped or (was_in_sight and glimpse.unchanged(token.box))
        token.put(seen.cell, 0 if suspect else glimpse.number)
        token.in_sight, token.maybe = True, seen.cell if suspect else None
