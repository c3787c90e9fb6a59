"""Enters the walks, kicks and bus rides that the tokens show, and calls out a token that is out of place."""

from functools import partial

from companion.games.base import STAND, Words, seat_word
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.world import Task, World
from companion.games.comet_race.watch.context import Desk, Question, Step, key, world_of
from companion.games.comet_race.watch.die import Die, Roll
from companion.games.comet_race.watch.seating import Seating
from companion.games.comet_race.watch.tokens import Tokens
from companion.i18n import N_, _
from companion.table.game import Game
from companion.table.prompts import Prompt
from companion.watch.base import CAMERA
from companion.wording.common import listed

Move = tuple[int, Words]


def roller(game: Game) -> int | None:
    """Who would be rolling if the die were thrown now. That ends a turn that is played out."""
    awaited, players = game.view["waiting"], len(game.lineup.names)
    seats = ((awaited["seat"] + step) % players for step in range(players)) if awaited else ()
    return next((seat for seat in seats if game.offers(seat, ("roll",)).next), None)


class Walking:
    def __init__(self, desk: Desk, tokens: Tokens, die: Die, seating: Seating) -> None:
        self._desk = desk
        self._tokens = tokens
        self._die = die
        self._seating = seating

    def step(self) -> bool:
        """Enters one legal move that the tokens show."""
        world = self._desk.world
        move = self._ride(world)
        if world.task and world.task.kind == "go":
            move = self._walk(world, world.task)
        elif world.task and world.task.kind == "kick":
            move = self._kick(world, world.task)
        if move and move[1][0] == "go" and self._desk.looks == self._tokens[world.tasks[0].token].moved:
            self._seating.learn(move[0], self._desk.sighting)
        return move is not None and self._desk.enter(move)

    def nobody_kicked(self) -> bool:
        """Whether the tokens show that. One that cannot move stays where it is even if it is kicked."""
        world = self._desk.world
        others = world.sharing_cell(world.tasks[0].seat)
        return all(self._tokens.stands(seat, world) and world.can_move(seat) for seat in others)

    def holds_up(self, roll: Roll, rolling: int) -> bool:
        """Whether the board has to agree first. What was moved along with the roll may follow from it."""
        for seat in self._owed():
            token = self._tokens[seat]
            if not (token.moved >= roll.sighting or (seat == rolling and (token.moved or token.maybe))):
                return True
        return False

    def doubt(self) -> Step:
        """Asks about a token that may have made the move that is awaited."""
        world = self._desk.world
        for seat, token in self._tokens.items():
            if (cell := token.maybe) and _may_move(world, seat):
                return self._confirm(seat, cell)
        return False

    def call_out(self) -> Step:
        world, owed = self._desk.world, self._owed()
        for seat in sorted(owed, key=lambda seat: not _may_move(world, seat)):
            if cell := self._tokens.moved_to(seat):
                return self._wrong_move(world, seat, cell)
        return self._put_right(world, owed) if owed else False

    def _owed(self) -> list[int]:
        """A graduate may walk on from School, without being put on Graduation first."""
        world = self._desk.world
        return [
            seat
            for seat in self._tokens.misplaced(world)
            if not (
                seat == world.turn.seat
                and (self._tokens[seat].cell, world.board.kind(world.cell(seat)))
                == (world.board.school, "graduation")
                and (world.roll_due() or _may_move(world, seat))
            )
        ]

    def _walk(self, world: World, task: Task) -> Move | None:
        stop = _stop(world, self._tokens.moved_to(task.token), _reach(world, task))
        return (task.seat, ("go", stop)) if stop else None

    def _kick(self, world: World, task: Task) -> Move | None:
        roll = self._die.roll
        for seat in world.sharing_cell(task.seat):
            stop = _stop(world, self._tokens.moved_to(seat), world.board.neighbours(task.cell))
            move = task.seat, ("kick", seat_word(seat), stop or "")
            if stop and not (roll and "1" in roll.faces) and self._desk.tried(move):
                return move  # after a 1, the same token may as well have walked there
        cell, spare = self._tokens.moved_to(task.seat), (task.seat, ("spare",))
        if cell and self.nobody_kicked() and (spared := self._desk.tried(spare)):
            further = (cell in spared.offers(task.seat, (verb,)).next for verb in ("ride", "go"))
            return spare if world_of(spared).cell(task.seat) == cell or any(further) else None
        return None

    def _ride(self, world: World) -> Move | None:
        game, roll = self._desk.game, self._die.roll
        for seat in self._tokens:
            if (cell := self._tokens.moved_to(seat)) and cell in game.offers(seat, ("ride",)).next:
                walked = roll and cell in world.board.reach(world.cell(seat), int(roll.faces[0]))
                if not (walked and roller(game) == seat):
                    return seat, ("ride", cell)
        return None

    def _confirm(self, seat: int, cell: str) -> Question:
        desk, token = self._desk, self._tokens[seat]

        def deny() -> None:
            token.maybe, token.denied = None, cell

        def text() -> str:
            return _("Was {name}'s token moved to {cell}?").format(
                name=desk.voice.name(seat), cell=desk.place(cell)
            )

        choices = key(N_("Yes"), partial(token.put, cell, desk.looks)), key(N_("No"), deny)
        return Question(("token", seat, cell), Prompt("question", text, choices), token.box)

    def _wrong_move(self, world: World, seat: int, cell: str) -> Question:
        desk, task, token = self._desk, world.task, self._tokens[seat]
        allow = partial(desk.enter, (seat, (SET, "position", seat_word(seat), cell)))
        message, cells = N_("{name}'s token may not move now. It belongs on {belongs}"), []
        draft: Move | None = None
        more = []
        if task and (task.kind, task.token) == ("go", seat):
            message, cells = (
                N_("{name} cannot reach {cell} with {steps}. The token may go to: {cells}"),
                _reach(world, task),
            )
            allow = partial(desk.enter, (task.seat, (STAND, "go", cell)))
            stops = [stop for stop in cells if world.board.kind(stop) == world.board.kind(cell) == "bus"]
            more = [key(N_("By bus"), partial(desk.enter, (task.seat, ("go", stop)))) for stop in stops[:1]]
        elif task and task.kind == "kick" and seat in world.sharing_cell(task.seat) and world.can_move(seat):
            message, cells = N_("{name} can be kicked only to: {cells}"), world.board.neighbours(task.cell)
        elif self._changed_mind(seat, cell):
            return self._change(seat, cell)
        elif roller(desk.game) == seat:
            message, draft = (
                N_("{name}'s token moved, but no roll was seen. It belongs on {belongs}"),
                (seat, ("roll",)),
            )

        def text() -> str:
            places = {
                "cell": desk.place(cell),
                "belongs": desk.place(world.cell(seat)),
                "cells": listed(cells),
            }
            return _(message).format(name=desk.voice.name(seat), steps=task and task.steps, **places)

        choices = (key(N_("Go on"), token.excuse), key(N_("Allow"), allow), *more)
        return Question(("moved", seat, cell), Prompt("refusal", text, choices, draft), token.box)

    def _changed_mind(self, seat: int, cell: str) -> bool:
        game = self._desk.game
        if not game.moves or game.moves[-1].source != CAMERA:
            return False
        world = world_of(game.before())
        task, last = world.task, game.moves[-1].move
        walked = last is not None and last.words[0] == "go"
        return bool(walked and task and task.token == seat and cell in _reach(world, task))

    def _change(self, seat: int, cell: str) -> Question:
        desk, token = self._desk, self._tokens[seat]

        def text() -> str:
            message = _("Does {name} go to {cell} instead?")
            return message.format(name=desk.voice.name(seat), cell=desk.place(cell))

        def stay() -> None:
            token.moved = 0

        choices = key(N_("Yes"), desk.take_back), key(N_("No"), stay)
        return Question(("instead", seat, cell), Prompt("question", text, choices), token.box)

    def _put_right(self, world: World, seats: list[int]) -> Question:
        desk = self._desk

        def text() -> str:
            message = _("Put {name}'s token on {cell}")
            return " · ".join(
                message.format(name=desk.voice.name(seat), cell=desk.place(world.cell(seat)))
                for seat in seats
            )

        def go_on() -> None:
            for seat in seats:
                self._tokens[seat].excuse()

        about = ("owed", *((seat, world.cell(seat)) for seat in seats))
        return Question(about, Prompt("question", text, (key(N_("Go on"), go_on),)), by_pieces=True)


def _reach(world: World, task: Task) -> list[str]:
    return world.board.reach(world.cell(task.token), task.steps)


def _stop(world: World, cell: str | None, allowed: list[str]) -> str | None:
    """Where a token stopped. One that is seen in School went by a cell that sends it there, a free one if any."""
    if cell != world.board.school:
        return cell if cell in allowed else None
    taken = {world.cell(seat) for seat in world.seats}
    doors = [door for door in allowed if world.board.kind(door) == "to_school"]
    return min(doors, key=taken.__contains__, default=None)


def _may_move(world: World, seat: int) -> bool:
    if task := world.task:
        kicked = task.kind == "kick" and seat in world.sharing_cell(task.seat)
        return kicked or (task.kind, task.token) == ("go", seat)
    return world.players[seat].may_ride
