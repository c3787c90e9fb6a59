"""Keeper mode: the companion keeps the round and the comets, and the players keep everything else."""

from dataclasses import replace

from companion.games.comet_race.rules import ending, flow
from companion.games.comet_race.rules import targets as aim
from companion.games.comet_race.rules.grammar import Way
from companion.games.comet_race.rules.moves import MOVES, awaiting
from companion.games.comet_race.rules.play import Act, Play
from companion.games.comet_race.rules.seats import SEAT_MOVES
from companion.games.comet_race.rules.world import Task, World

MODES = ("referee", "keeper")


def as_keeper(world: World) -> World:
    """The same round, ruins and crates held, with no more turns. A comet card that is awaited still is."""
    return world._replace(
        house=world.house._replace(keeper=True),
        stage="race" if world.stage == "setup" else world.stage,
        round=max(1, world.round),
        opening={},
        tasks=tuple(task for task in world.tasks if task.kind in ("comet", "new_round", "prize")),
        shops=world.shops if world.stage == "final" else dict.fromkeys(world.shops, 0),
        buried={},
        called=world.ended,
        die=None,
    )


def _blast(play: Play, act: Act) -> None:
    count = min(int(act.args[0]), len(play.world.standing))
    play.tell("blasted", count=count)
    play.queue(*[Task("comet", play.world.starter)] * count)


KEEPER_MOVES: dict[str, tuple[Way, ...]] = {
    "round": (
        Way(lambda play, act: flow.end_round(play, play.world.starter), (), awaiting("round"), any_seat=True),
    ),
    "blast": (Way(_blast, (aim.NUMBER,), awaiting("round"), any_seat=True),),
    "comet": MOVES["comet"],
    "won": (replace(MOVES["won"][0], offered=True),),
    "finish": (Way(lambda play, act: ending.finish(play), any_seat=True),),
    **SEAT_MOVES,
}
