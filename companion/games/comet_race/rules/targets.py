"""The vocabulary of targets: whom, or what, a card may name, and when it has any use."""

from collections.abc import Callable, Sequence

from companion.errors import Refusal
from companion.games.base import Words, seat_word
from companion.games.comet_race.rules import dice, flow
from companion.games.comet_race.rules.grammar import LAST_ROLL, NEXT_ROLL, Scene, Slot, players
from companion.games.comet_race.rules.play import Moment
from companion.games.comet_race.rules.shops import FOOD, SHOPS


def _has_cards(scene: Scene, seat: int) -> bool:
    return scene.world.players[seat].cards > 0 or not scene.world.board.mapped


def _can_graduate(scene: Scene, seat: int) -> bool:
    return scene.world.in_school(seat) and not scene.world.suffers(seat, "stopped")


ANYONE = players(lambda scene, seat: True)
RIVAL = players(lambda scene, seat: seat != scene.seat)
RIVAL_WITH_CARDS = players(lambda scene, seat: seat != scene.seat and _has_cards(scene, seat))
RIVAL_WITH_CRATES = players(lambda scene, seat: seat != scene.seat and scene.world.players[seat].crates)
RIVAL_WITH_SKILL = players(
    lambda scene, seat: seat != scene.seat and not scene.world.players[seat].skill_used
)
MOVABLE = players(Scene.can_move)
MOVABLE_RIVAL = players(lambda scene, seat: seat != scene.seat and scene.can_move(seat))
TRUANT = players(lambda scene, seat: scene.world.can_move(seat) and not scene.world.in_school(seat))
PUPIL = players(_can_graduate)
SECOND_PUPIL = players(
    lambda scene, seat: scene.world.house.first_edition and _can_graduate(scene, seat), optional=True
)


def _answered(scene: Scene, before: Words) -> list[str]:
    return [seat_word(seat) for seat in sorted({moment.seat for moment in scene.moments})]


ANSWERED = Slot("player", _answered)
WHICH_TAKER = Slot("player", lambda s, before: found if len(found := _answered(s, before)) > 1 else (), True)

NUMBER = Slot("number", lambda scene, before: dice.FACES)
THE_NEXT_ROLL = Slot("roll", lambda scene, before: (NEXT_ROLL,), optional=True)
THE_LAST_ROLL = Slot("roll", lambda scene, before: (LAST_ROLL,), optional=True)
STANDING_SHOP = Slot("shop", lambda scene, before: scene.world.standing)
STOCKED_SHOP = Slot("shop", lambda scene, before: scene.world.stocked)
FOOD_SHOP = Slot("shop", lambda scene, before: [shop for shop in scene.world.stocked if shop in FOOD])


def _beside_you(scene: Scene, before: Words) -> list[str]:
    world = scene.world
    return (
        [world.board.school]
        if world.in_school(scene.seat)
        else world.board.neighbours(world.cell(scene.seat))
    )


def _beside_a_rival(scene: Scene, before: Words) -> list[str]:
    world = scene.world
    rivals = (seat for seat in world.seats if seat != scene.seat)
    return list(dict.fromkeys(cell for seat in rivals for cell in world.board.neighbours(world.cell(seat))))


def shoved(steps: int) -> Slot:
    """Where the player just named ends up: on their own cell if they cannot move."""

    def choices(scene: Scene, before: Words) -> list[str]:
        world, seat = scene.world, int(before[0][1:])
        return world.board.reach(world.cell(seat), steps) if world.can_move(seat) else [world.cell(seat)]

    return Slot("cell", choices)


def walk_ends(scene: Scene, before: Words) -> list[str]:
    world = scene.world
    task = world.tasks[0]
    return world.board.reach(world.cell(task.token), task.steps)


BUS_STOP = Slot("cell", lambda scene, before: scene.world.board.cells_of("bus"))
SHOP_CELL = Slot("cell", lambda scene, before: scene.world.board.cells_of(*SHOPS))
STOCKED_SHOP_CELL = Slot("cell", lambda scene, before: scene.world.board.cells_of(*scene.world.stocked))
BESIDE_YOU = Slot("cell", _beside_you)
BESIDE_A_RIVAL = Slot("cell", _beside_a_rival)
WALK_END = Slot("cell", walk_ends)
OTHER_WALK_END = Slot(
    "cell", lambda scene, before: scene.world.board.reach(scene.moments[-1].where, scene.moments[-1].number)
)


def unless(code: str, holds: Callable[[Scene], object]) -> Callable[[Scene], Refusal | None]:
    """A need: the move is refused with `code` unless this holds."""
    return lambda scene: None if holds(scene) else Refusal(code)


def _rival_walks(scene: Scene) -> bool:
    task = scene.world.task
    return task is not None and task.kind == "go" and task.seat != scene.seat


def _opens_next_round(scene: Scene) -> bool:
    """Whether only the last `done` of the round and its comet come before this seat's roll."""
    world, seat = scene.world, scene.seat
    hindered = world.house.box_comets or world.suffers(seat, "skipping") or world.suffers(seat, "stopped")
    return seat == world.starter and flow.is_played_out(world) and flow.ends_round(world) and not hindered


YOU_CAN_MOVE = unless("cannot_move", lambda scene: scene.can_move(scene.seat))
YOU_CAN_WALK = unless("cannot_move", lambda scene: scene.world.can_move(scene.seat))
YOU_IN_SCHOOL = unless("not_in_school", lambda scene: scene.world.in_school(scene.seat))
YOU_HAVE_POWER = unless("blacked_out", lambda scene: not scene.world.suffers(scene.seat, "blacked_out"))
YOU_HAVE_A_CARD = unless("empty_hand", lambda scene: _has_cards(scene, scene.seat))
YOUR_ROLL = unless("nothing_to_answer", lambda scene: dice.roller(scene.world) == scene.seat)
YOU_OPEN_THE_NEXT_ROUND = unless("nothing_to_answer", _opens_next_round)
A_RIVAL_WALKS = unless("nothing_to_answer", _rival_walks)
A_PILE = unless("no_target", lambda scene: scene.world.deck.pile)
SOME_DISCARDS = unless("no_target", lambda scene: scene.world.deck.discards or not scene.world.board.mapped)

Answerable = Callable[[Moment, int, Sequence[Moment]], bool]


def any_players(kind: str) -> Answerable:
    return lambda moment, seat, moments: moment.kind == kind


def yours(*kinds: str) -> Answerable:
    return lambda moment, seat, moments: moment.kind in kinds and moment.seat == seat


def a_rivals(kind: str, at_least: int = 0) -> Answerable:
    return lambda moment, seat, moments: (
        moment.kind == kind and moment.seat != seat and moment.number >= at_least
    )


def by_rival_equipment(kind: str) -> Answerable:
    """Your being `named` or `affected` by another player's equipment."""

    def matches(moment: Moment, seat: int, moments: Sequence[Moment]) -> bool:
        if (moment.kind, moment.seat) != (kind, seat):
            return False
        return any(m.kind == "equipment" and m.act == moment.act and m.seat != seat for m in moments)

    return matches
