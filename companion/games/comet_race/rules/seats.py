"""Players who arrive, go home or change seats in mid-game."""

from companion.errors import Refusal
from companion.games.comet_race.rules import ending, flow, hands
from companion.games.comet_race.rules.grammar import Scene, Slot, Way
from companion.games.comet_race.rules.play import Act, Play
from companion.games.comet_race.rules.world import FIRST_HAND, SEATS, Player, Task, World

_OF_THE_TABLE = ("comet", "prize", "racer", "new_round", "pass_turn")
"""The tasks that outlast the player who is named in them."""


def _may_join(scene: Scene) -> Refusal | None:
    if len(scene.world.players) == SEATS[-1]:
        return Refusal("table_full", most=SEATS[-1])
    return Refusal("teams_fixed") if scene.world.house.team_size > 1 else _before_the_final(scene)


def _before_the_final(scene: Scene) -> Refusal | None:
    return Refusal("not_in_final") if scene.world.stage == "final" else None


def _is_here(scene: Scene) -> Refusal | None:
    return Refusal("has_left") if scene.world.players[scene.seat].left else None


def _join(play: Play, act: Act) -> None:
    world, seat = play.world, len(play.world.players)
    play.update(players=(*world.players, Player(world.board.cells_of("start")[0], cards=0)))
    if world.stage == "setup":
        play.update(opening={**world.opening, seat: 0})
    if not world.house.keeper:
        hands.draw(play, seat, FIRST_HAND)


def _leave(play: Play, act: Act) -> None:
    seat, world = act.seat, play.world
    play.tell("left", seat=seat)
    if world.board.mapped and not world.house.keeper:
        hands.discard(play, seat, world.players[seat].cards)
    play.update_all(lambda each: _without(each, seat))
    if len(play.world.sides) == 1:
        play.update(called=True)
        ending.judge(play)
    elif world.stage == "setup":
        play.update(opening=dict.fromkeys(play.world.seats, 0))
    elif seat == world.turn.seat and not world.house.keeper:
        _pass_turn_on(play, seat, was_starter=seat == world.starter)


def _without(world: World, seat: int) -> World:
    players = list(world.players)
    players[seat] = players[seat]._replace(left=True, racing=False, may_ride=False, conditions={})
    world = world._replace(players=tuple(players))
    tasks = (_inherited(world, task, seat) for task in world.tasks)
    starter = world.seat_after(seat) if seat == world.starter else world.starter
    return world._replace(starter=starter, tasks=tuple(filter(None, tasks)))


def _inherited(world: World, task: Task, leaver: int) -> Task | None:
    """The task as it stands once a player has left, or None if it goes with them."""
    if task.kind in ("roll", "go") and task.token == leaver:
        return None
    if task.seat != leaver or task.kind == "pass_turn":
        return task
    if task.kind == "racer":
        return next((task._replace(seat=mate) for mate in world.team_of(leaver) if mate in world.seats), None)
    return task._replace(seat=world.seat_after(leaver)) if task.kind in _OF_THE_TABLE else None


def _pass_turn_on(play: Play, seat: int, *, was_starter: bool) -> None:
    play.update(tasks=tuple(task for task in play.world.tasks if task.kind in _OF_THE_TABLE))
    if any(task.kind in ("new_round", "pass_turn") for task in play.world.tasks):
        return
    if was_starter:
        play.queue(Task("pass_turn", seat))
    else:
        flow.close_turn(play, seat)


def _swap(play: Play, act: Act) -> None:
    """Everything follows the person: their belongings, their turn, and their place as the starter."""
    world, (one, other) = play.world, (int(word[1:]) for word in act.args)
    new = [{one: other, other: one}.get(seat, seat) for seat in range(len(world.players))]
    fired = frozenset((new[seat], cell) for seat, cell in world.turn.fired)
    play.update(
        players=tuple(world.players[seat] for seat in new),
        opening=dict(sorted((new[seat], pips) for seat, pips in world.opening.items())),
        starter=new[world.starter],
        turn=world.turn._replace(seat=new[world.turn.seat], fired=fired),
        tasks=tuple(task._replace(seat=new[task.seat], token=new[task.token]) for task in world.tasks),
    )


_SEAT = Slot(
    "player",
    lambda scene, before: [
        f"@{seat}" for seat in range(len(scene.world.players)) if f"@{seat}" not in before
    ],
)

SEAT_MOVES: dict[str, tuple[Way, ...]] = {
    "join": (Way(_join, (), _may_join, any_seat=True, offered=False),),
    "leave": (Way(_leave, (), _is_here, any_seat=True, offered=False),),
    "swap": (Way(_swap, (_SEAT, _SEAT), _before_the_final, any_seat=True, offered=False),),
}
