"""What a roll of the die does: it depends on what the game is waiting for."""

from companion.games.comet_race.rules import tokens
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.world import Task, World

FACES = tuple("123456")
PASS_MARK = 5


def roller(world: World) -> int | None:
    """Who has to roll now, after set-up."""
    if task := world.task:
        return task.seat if task.kind in ("roll", "blast") else None
    return world.turn.seat if world.roll_due() else None


def roll(play: Play, seat: int, pips: int) -> None:
    play.tell("rolled", seat=seat, pips=pips)
    play.note("roll", seat)
    for change in play.twists.die:
        pips = change(pips)
        play.tell("die_changed", pips=pips)
    play.update(die=pips)
    turn = play.world.turn
    if play.world.task:
        _roll_for_task(play, play.pop_task(), pips)
    elif play.world.in_school(seat):
        _roll_in_school(play, seat, pips)
    else:
        play.update_turn(rolls=turn.rolls - 1, bonus=0)
        play.queue(Task("go", seat, token=seat, steps=pips + turn.bonus))


def roll_for_first(play: Play, seat: int, pips: int) -> None:
    play.tell("rolled", seat=seat, pips=pips)
    rolls = {**play.world.opening, seat: pips}
    play.update(opening=rolls, die=pips)
    if not all(rolls.values()):
        return
    highest = [other for other in rolls if rolls[other] == max(rolls.values())]
    if len(highest) == 1:
        play.queue(Task("open", highest[0]))
    else:
        play.update(opening=dict.fromkeys(highest, 0))
        play.tell("roll_again", seats=highest)


def _roll_for_task(play: Play, task: Task, pips: int) -> None:
    if task.kind == "roll":
        play.queue(task._replace(kind="go", steps=pips))
    elif tokens.fires(play, task.seat, task.cell):
        play.queue(*[Task("comet", task.seat)] * pips)


def _roll_in_school(play: Play, seat: int, pips: int) -> None:
    if pips >= PASS_MARK:
        tokens.graduate(play, seat)
        return
    turn = play.world.turn
    tries = max(0, turn.tries - 1)
    play.update_turn(tries=tries, rolls=turn.rolls if tries else 0)
    play.tell("try_again" if tries else "kept_in_school", seat=seat)
