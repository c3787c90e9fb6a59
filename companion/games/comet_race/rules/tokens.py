"""Moves tokens, and does what the cell that they stop on says."""

from collections.abc import Iterable

from companion.games.comet_race.rules import crates, hands
from companion.games.comet_race.rules.board import EVENTS
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.rules.world import Task


def place(play: Play, seat: int, cell: str) -> None:
    """Puts a token on a cell, with no effect of that cell."""
    kind, origin = play.world.board.kind, play.world.cell(seat)
    play.update_player(seat, cell=cell, may_ride=False)
    play.note("moved", seat)
    play.tell("moved", seat=seat, cell=cell, kind=kind(cell), origin=origin, origin_kind=kind(origin))


def move(play: Play, seat: int, cell: str, *, leaves_school: bool = False) -> None:
    """Moves a token, if it can move. It has then stopped there."""
    if play.world.can_move(seat, leaves_school=leaves_school):
        place(play, seat, cell)
        play.queue(Task("arrive", seat, cell=cell))
    else:
        play.tell("stayed", seat=seat)


def send_to_school(play: Play, seat: int) -> None:
    if not play.world.in_school(seat):
        move(play, seat, play.world.board.school)


def graduate(play: Play, seat: int) -> None:
    if not play.world.in_school(seat) or play.world.suffers(seat, "stopped"):
        return
    place(play, seat, play.world.board.cells_of("graduation")[0])
    if seat == play.world.turn.seat:
        play.update_turn(rolls=max(1, play.world.turn.rolls))


def walk(play: Play, token: int, steps: int, cell: str) -> None:
    """Ends the walk that a roll began: on `cell`, unless an answer chose another way."""
    play.note("walk", token, play.world.cell(token), steps)
    if token == play.world.turn.seat:
        play.update_turn(walked=True)
    move(play, token, play.twists.destination or cell)


def afflict(play: Play, seat: int, condition: str, turns: int = 1) -> None:
    conditions = play.world.players[seat].conditions
    play.update_player(seat, conditions={**conditions, condition: max(turns, conditions.get(condition, 0))})
    play.tell(condition, seat=seat)


def forget_visits(play: Play, kinds: Iterable[str]) -> None:
    """Without a map, a stop that is told by the kind of an event cell may be on another cell of that kind."""
    if not play.world.board.mapped:
        events = set(kinds) & set(EVENTS)
        play.update_turn(fired=frozenset(visit for visit in play.world.turn.fired if visit[1] not in events))


def arrive(play: Play, task: Task) -> None:
    """Lines up the kick, then the crate or the event, once per token, cell and turn."""
    world, visit = play.world, (task.seat, task.cell)
    if world.cell(task.seat) != task.cell or world.in_school(task.seat) or visit in world.turn.fired:
        return
    play.update_turn(fired=world.turn.fired | {visit})
    if task.seat == world.turn.seat and world.board.mapped:
        play.queue(task._replace(kind="kick"))
    play.queue(task._replace(kind="settle"))


def settle(play: Play, task: Task) -> None:
    seat, kind = task.seat, play.world.board.kind(task.cell)
    if play.world.cell(seat) != task.cell:
        return
    if kind in SHOPS:
        crates.take(play, seat, kind)
    elif kind == "supermarket":
        play.queue(task._replace(kind="take"))
    elif kind in EVENTS and fires(play, seat, task.cell):
        _fire(play, task, kind)


def fires(play: Play, seat: int, cell: str) -> bool:
    """Whether an event cell affects the player, or an answer shields them."""
    if (seat, cell) in play.twists.shielded:
        play.tell("unaffected", seat=seat)
        return False
    play.note("event", seat, cell)
    return True


def _fire(play: Play, task: Task, kind: str) -> None:
    seat = task.seat
    match kind:
        case "to_school":
            send_to_school(play, seat)
        case "shop_blast" if play.world.stage != "final":
            play.tell("blast", seat=seat)
            play.queue(task._replace(kind="blast"))
        case "lose_crate":
            crates.lose(play, seat)
        case "gain_equipment":
            hands.draw(play, seat)
        case "lose_equipment":
            hands.discard(play, seat)
        case "restore_skill" if play.world.players[seat].skill_used:
            play.update_player(seat, skill_used=False)
            play.tell("skill_restored", seat=seat)
        case "stop":
            afflict(play, seat, "stopped", 2 if seat == play.world.turn.seat else 1)
        case "bus":
            play.update_player(seat, may_ride=True)
