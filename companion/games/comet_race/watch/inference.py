"""Finds the legal rolls, walks, kicks and rides that account for what has changed on the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.games.base import STAND, seat_word
from companion.games.comet_race.rules.dice import FACES, PASS_MARK
from companion.games.comet_race.rules.world import Task, World
from companion.games.comet_race.watch.die import Throw
from companion.games.comet_race.watch.moves import Move, roller, tried, world_of
from companion.games.comet_race.watch.position import Token
from companion.table.game import Game


@dataclass(frozen=True)
class Clues:
    """What the table shows that the game has not accounted for."""

    moved: Mapping[int, Token]
    standing: frozenset[int]
    """The tokens that are in sight where they belong."""
    missing: Mapping[str, int]
    """The crates that have gone from each shop."""
    throws: Sequence[Throw]
    confirmed: bool = False
    """The table vouches for the tokens, so an unseen roll is made up and a walk that is out of reach stands."""

    def cell(self, seat: int) -> str | None:
        return self.moved[seat].value if seat in self.moved else None

    def throws_for(self, token: Token) -> list[Throw]:
        """The die as it lay before the token moved, and as it lay afterwards if both changed at once."""
        before = [throw for throw in self.throws if throw.rest < token.changed]
        return [*before[-1:], *(throw for throw in self.throws if throw.rest == token.changed)]


def next_moves(game: Game, clues: Clues) -> list[Move]:
    """The moves up to the next one that a token or a crate shows. None of them rolls for a shop blast."""
    world = world_of(game)
    task = world.task
    if world.winners or not world.board.mapped:
        return []
    if world.stage == "setup":
        return _start(game, clues)
    if task is None or task.kind == "roll":
        return _turn(game, clues) or _ride(game, clues)
    if task.kind == "go":
        return _walk(world, task, clues)
    if task.kind == "kick":
        return _kick(game, task, clues) or _spare(game, task, clues)
    if task.kind == "take" and sum(clues.missing.values()) == 1:
        return _legal(game, (task.seat, ("take", *clues.missing)))
    return []


def plain_roll(game: Game, clues: Clues) -> tuple[list[Move], Throw] | None:
    """The roll that counts although no token has borne it out. A blast never does: comets are not taken back."""
    lead_in = sparing(game, clues.standing)
    game = tried(game, *lead_in) or game
    seat, world = roller(game), world_of(game)
    if seat is None or is_blast(world) or not (world.board.mapped or game.view["waiting"]["verb"] == "roll"):
        return None
    walks = world.stage != "setup" and not world.in_school(seat)
    for throw in clues.throws[-1:] if walks else clues.throws:
        walked_already = seat in clues.moved and clues.moved[seat].changed < throw.rest
        if throw.is_roll_by(seat) and not walked_already:
            return [*lead_in, (seat, ("roll", throw.faces[0]))], throw
    return None


def is_blast(world: World) -> bool:
    return world.task is not None and world.task.kind == "blast"


def sparing(game: Game, accounted: frozenset[int]) -> list[Move]:
    """The choice not to kick, if these tokens show it. One that cannot move stays even if it is kicked."""
    world = world_of(game)
    if (task := world.task) is None or task.kind != "kick":
        return []
    shown = all(seat in accounted and world.can_move(seat) for seat in world.sharing_cell(task.seat))
    return [(task.seat, ("spare",))] if shown else []


def _legal(game: Game, *moves: Move) -> list[Move]:
    return list(moves) if tried(game, *moves) else []


def _start(game: Game, clues: Clues) -> list[Move]:
    walkers = sorted((token.changed, seat) for seat, token in clues.moved.items() if token.after_throw)
    if not (clues.confirmed and walkers):
        return []
    return _legal(game, (walkers[0][1], ("first", seat_word(walkers[0][1]))))


def _turn(game: Game, clues: Clues) -> list[Move]:
    """A roll with its walk, or the rolls of a player who has left School or stayed in it."""
    world, seat = world_of(game), roller(game)
    if seat is None or world.house.virtual_die:
        return []
    walker = world.task.token if world.task else seat
    following = clues.moved.get(world.seat_after(seat))
    token, passed_on = clues.moved.get(walker), following is not None and following.after_throw
    if world.in_school(walker):
        if token is None and passed_on and walker in clues.standing:
            return [(seat, ("roll", FACES[0]))]
        passed = [throw.faces[0] for throw in clues.throws if int(throw.faces[0]) >= PASS_MARK]
        if token and token.after_throw and (passed or clues.confirmed):
            return [(seat, ("roll", passed[0] if passed else FACES[-1]))]
        return []
    if token is None:
        return []
    throws = clues.throws_for(token)
    seen = [throw.faces[0] for throw in throws]
    unseen = passed_on and all(throw.rest == token.changed for throw in throws)
    for exact in (True, False):
        faces = [*seen, *FACES] if exact and (unseen or clues.confirmed) else seen
        if moves := next(_rolls_with_walks(game, seat, faces, clues, exact=exact), None):
            return moves
    return []


def _rolls_with_walks(
    game: Game, seat: int, faces: Sequence[str], clues: Clues, *, exact: bool
) -> Iterator[list[Move]]:
    for face in faces:
        roll: Move = seat, ("roll", face)
        world = world_of(tried(game, roll) or game)
        walk = _walk(world, world.task, clues) if world.task and world.task.kind == "go" else []
        if walk and not (exact and walk[0][1][0] == STAND):
            yield [roll, *walk]


def _walk(world: World, task: Task, clues: Clues) -> list[Move]:
    cell, reach = clues.cell(task.token), world.board.reach(world.cell(task.token), task.steps)
    if stop := _stop(world, cell, reach):
        return [(task.seat, ("go", stop))]
    if not (cell and clues.confirmed) or cell == world.board.school:
        return []
    buses = [stop for stop in reach if world.board.kind(stop) == world.board.kind(cell) == "bus"]
    return [(task.seat, ("go", buses[0]) if buses else (STAND, "go", cell))]


def _kick(game: Game, task: Task, clues: Clues) -> list[Move]:
    world = world_of(game)
    for seat in world.sharing_cell(task.seat):
        if stop := _stop(world, clues.cell(seat), world.board.neighbours(task.cell)):
            rolled_one = any(throw.faces[0] == "1" for throw in clues.throws_for(clues.moved[seat]))
            if not (rolled_one and seat == world.seat_after(task.seat)):
                return _legal(game, (task.seat, ("kick", seat_word(seat), stop)))
    return []


def _spare(game: Game, task: Task, clues: Clues) -> list[Move]:
    """Play has gone on from where the tokens stood."""
    spare = sparing(game, clues.standing | frozenset(clues.moved))
    spared = tried(game, *spare) if spare and clues.moved else None
    if spared and (world_of(spared).cell(task.seat) == clues.cell(task.seat) or next_moves(spared, clues)):
        return spare
    return []


def _ride(game: Game, clues: Clues) -> list[Move]:
    for seat, token in clues.moved.items():
        if token.value and token.value in game.offers(seat, ("ride",)).next:
            return [(seat, ("ride", token.value))]
    return []


def _stop(world: World, cell: str | None, allowed: list[str]) -> str | None:
    """Where a token stopped. One that is seen in School went by a cell that sends it there, a free one if any."""
    if cell != world.board.school:
        return cell if cell in allowed else None
    taken = {world.cell(seat) for seat in world.seats}
    doors = [door for door in allowed if world.board.kind(door) == "to_school"]
    return min(doors, key=taken.__contains__, default=None)
