"""The moves that are not cards. A verb is made in the first of its ways that fits."""

from collections.abc import Callable

from companion.errors import Refusal
from companion.games.base import Words
from companion.games.comet_race.rules import crates, dice, effects, ending, flow, tokens
from companion.games.comet_race.rules import targets as aim
from companion.games.comet_race.rules.cards import SKILLS
from companion.games.comet_race.rules.grammar import Scene, Slot, Way, players
from companion.games.comet_race.rules.play import Act, Effect, Play
from companion.games.comet_race.rules.prompts import out_of_place, prompt
from companion.games.comet_race.rules.seats import SEAT_MOVES
from companion.games.comet_race.rules.world import Task, World

Test = Callable[[World, int], object]


def _when(holds: Test) -> Callable[[Scene], Refusal | None]:
    return lambda scene: None if holds(scene.world, scene.seat) else out_of_place(scene.world)


def awaiting(*kinds: str) -> Callable[[Scene], Refusal | None]:
    """A need: that the game is waiting for one of these, from anyone."""
    return _when(lambda world, seat: prompt(world).kind in kinds)


def _awaited(world: World, *kinds: str) -> bool:
    return world.task is not None and world.task.kind in kinds


def _asked(kind: str) -> Test:
    return lambda world, seat: _awaited(world, kind) and world.tasks[0].seat == seat


def _is_free(world: World) -> bool:
    return world.stage != "setup" and not world.tasks


def _must_roll(world: World, seat: int) -> bool:
    if world.stage == "setup":
        return world.opening.get(seat) == 0
    return dice.roller(world) == seat


def _may_end_turn(world: World, seat: int) -> bool:
    return _is_free(world) and world.turn.seat == seat and not (world.roll_due() and world.board.mapped)


def _may_tell_stop(world: World, seat: int) -> bool:
    return not world.board.mapped and _is_free(world) and _must_roll(world, seat)


def _may_tell(world: World, seat: int) -> bool:
    """Without a map, a player tells the companion what a kick or an undeclared card did."""
    return not world.board.mapped and _is_free(world)


def _may_tell_kick(world: World, seat: int) -> bool:
    return not world.board.mapped and world.turn.seat == seat


def _may_ride(world: World, seat: int) -> bool:
    return world.players[seat].may_ride and world.can_move(seat) and world.board.mapped and not world.tasks


def _roll(play: Play, act: Act) -> None:
    roll = dice.roll_for_first if play.world.stage == "setup" else dice.roll
    roll(play, act.seat, int(act.args[0]))


def _tell_stop(play: Play, act: Act) -> None:
    play.update_turn(rolls=play.world.turn.rolls - 1)
    tokens.walk(play, act.seat, 0, act.args[0])


def _tell_moved(play: Play, act: Act) -> None:
    tokens.place(play, act.seat, act.args[0])
    play.queue(Task("arrive", act.seat, cell=act.args[0]))


def _kick(play: Play, act: Act) -> None:
    play.pop_task()
    play.tell("kicked", seat=act.seat, other=act.target)
    effects.move_target(play, act)
    effects.steal_crate(play, act)


def _tell_kick(play: Play, act: Act) -> None:
    play.tell("kicked", seat=act.seat, other=act.target)
    tokens.move(play, act.target, act.args[1] if act.args[1:] else "plain")
    effects.steal_crate(play, act)


def _ahead_of_the_cell(effect: Effect, *slots: Slot) -> Way:
    """Without a map a kick is told after the stop, though it comes first. So it is worked out as an answer."""
    return Way(effect, slots, _when(_may_tell_kick), aim.yours("moved", "crate", "event"), closes=True)


def _finish(play: Play, act: Act) -> None:
    ending.finish(play)


def _spare(play: Play, act: Act) -> None:
    play.pop_task()
    play.tell("spared", seat=act.seat)


def _ride(play: Play, act: Act) -> None:
    """The stop at the far end offers no second ride, but a token on it can be kicked."""
    seat, cell, turn = act.seat, act.args[0], play.world.turn
    if play.world.can_move(seat):
        play.update_turn(fired=turn.fired | {(seat, cell)})
        tokens.place(play, seat, cell)
        if seat == turn.seat:
            play.queue(Task("kick", seat, cell=cell))


def _shop_at_supermarket(play: Play, act: Act) -> None:
    play.pop_task()
    effects.take_from_shop(play, act)


def _enter_comet(play: Play, act: Act) -> None:
    strike = crates.destroy if play.pop_task().kind == "comet" else ending.place_prize
    strike(play, act.args[0])


def _name_racer(play: Play, act: Act) -> None:
    play.pop_task()
    ending.name_racer(play, act.target)


def _name_skill(play: Play, act: Act) -> None:
    play.update_player(act.seat, skill=act.args[0])
    play.tell("skill_chosen", seat=act.seat, card=act.args[0])


def _other_bus_stops(scene: Scene, before: Words) -> list[str]:
    return [cell for cell in scene.world.board.cells_of("bus") if cell != scene.world.cell(scene.seat)]


def _free_skills(scene: Scene, before: Words) -> list[str]:
    taken = {player.skill for player in scene.world.players}
    return [skill for skill in SKILLS if skill not in taken]


_ANY_PLACE = Slot("cell", lambda scene, before: scene.world.board.reach("", 0))
_LANDING = Slot("cell", _ANY_PLACE.choices, optional=True)
_NEIGHBOUR = players(lambda scene, seat: seat in scene.world.sharing_cell(scene.seat))
_TEAMMATE = players(lambda scene, seat: seat in scene.world.team_of(scene.seat))

MOVES: dict[str, tuple[Way, ...]] = {
    "go": (
        Way(
            effects.walk_there,
            (Slot("cell", aim.walk_ends, can_stand=True),),
            _when(_asked("go")),
            opens_turn=True,
        ),
        Way(_tell_stop, (_ANY_PLACE,), _when(_may_tell_stop), opens_turn=True),
    ),
    "roll": (
        Way(
            _roll,
            (aim.NUMBER,),
            _when(lambda w, seat: not w.house.virtual_die and _must_roll(w, seat)),
            opens_turn=True,
        ),
        Way(
            _roll,
            (),
            _when(lambda w, seat: w.house.virtual_die and _must_roll(w, seat)),
            rolls_die=True,
            opens_turn=True,
        ),
    ),
    "done": (Way(lambda play, act: flow.end_turn(play), (), _when(_may_end_turn), opens_turn=True),),
    "kick": (
        Way(_kick, (_NEIGHBOUR, aim.shoved(1)), _when(_asked("kick"))),
        _ahead_of_the_cell(_tell_kick, aim.RIVAL, _LANDING),
        Way(
            _tell_kick, (aim.RIVAL, _LANDING), _when(lambda w, seat: _is_free(w) and _may_tell_kick(w, seat))
        ),
    ),
    "spare": (Way(_spare, (), _when(_asked("kick"))),),
    "ride": (Way(_ride, (Slot("cell", _other_bus_stops),), _when(_may_ride)),),
    "take": (
        Way(_shop_at_supermarket, (aim.STOCKED_SHOP,), _when(_asked("take"))),
        Way(effects.take_from_shop, (aim.STOCKED_SHOP,), _when(_may_tell)),
    ),
    "comet": (Way(_enter_comet, (aim.STANDING_SHOP,), awaiting("comet", "prize"), any_seat=True),),
    "racer": (
        Way(
            _name_racer,
            (_TEAMMATE,),
            _when(lambda w, seat: _awaited(w, "racer") and seat in w.team_of(w.tasks[0].seat)),
        ),
    ),
    "steal": (
        _ahead_of_the_cell(effects.steal_crate, aim.RIVAL_WITH_CRATES),
        Way(effects.steal_crate, (aim.RIVAL_WITH_CRATES,), _when(_may_tell)),
    ),
    "lose": (
        Way(
            effects.to_you(crates.lose),
            (),
            _when(lambda w, seat: _may_tell(w, seat) and w.players[seat].crates),
        ),
    ),
    "moved": (
        Way(_tell_moved, (Slot("cell", lambda s, before: list(s.world.board.cells)),), _when(_may_tell)),
    ),
    "first": (
        Way(
            lambda play, act: play.queue(Task("open", act.target)),
            (aim.ANYONE,),
            _when(lambda w, seat: w.stage == "setup"),
        ),
    ),
    "skill": (
        Way(
            _name_skill,
            (Slot("card", _free_skills),),
            _when(lambda w, seat: w.stage == "setup" and not w.players[seat].skill),
        ),
    ),
    "won": (
        Way(
            lambda play, act: ending.award_prize(play, act.target),
            (aim.ANYONE,),
            _when(lambda w, seat: w.stage == "final"),
            any_seat=True,
            offered=False,
        ),
    ),
    "finish": (
        Way(_finish, (), awaiting("finish"), any_seat=True),
        Way(_finish, any_seat=True, offered=False),
    ),
    **SEAT_MOVES,
}
