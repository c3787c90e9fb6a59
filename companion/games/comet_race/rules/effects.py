"""The vocabulary of effects that cards and skills are built from."""

from collections.abc import Callable

from companion.games.comet_race.rules import crates, dice, flow, hands, tokens
from companion.games.comet_race.rules.play import Act, Effect, Play
from companion.games.comet_race.rules.world import Task

Deed = Callable[[Play, int], None]
"""Something done to one player."""


# Whom a deed is done to.


def to_you(deed: Deed) -> Effect:
    return lambda play, act: deed(play, act.seat)


def to_target(deed: Deed) -> Effect:
    return against_target(lambda play, act: deed(play, act.target))


def to_everyone(deed: Deed, *, but_you: bool = False) -> Effect:
    def effect(play: Play, act: Act) -> None:
        clockwise = sorted(play.world.seats, key=lambda seat: seat < act.seat)
        for seat in clockwise:
            if not (but_you and seat == act.seat) and play.affects(seat):
                deed(play, seat)

    return effect


def against_target(*effects: Effect) -> Effect:
    """Does these, unless the player named is immune."""

    def effect(play: Play, act: Act) -> None:
        if play.affects(act.target):
            for part in effects:
                part(play, act)

    return effect


def condition(name: str) -> Deed:
    return lambda play, seat: tokens.afflict(play, seat, name)


def turn_skill_down(play: Play, seat: int) -> None:
    play.update_player(seat, skill_used=True)
    play.tell("skill_lost", seat=seat)


# Cards and crates.


def take_card(play: Play, act: Act) -> None:
    hands.pass_cards(play, act.target, act.seat)


def trade_one_for_two(play: Play, act: Act) -> None:
    hands.pass_cards(play, act.seat, act.target)
    hands.pass_cards(play, act.target, act.seat, 2)


def target_discards(play: Play, act: Act) -> None:
    hands.discard(play, act.target)


def recover_two(play: Play, act: Act) -> None:
    hands.recover(play, act.seat, 2)


def expose_top_card(play: Play, act: Act) -> None:
    play.update_deck(exposed=act.args[0] if act.args else None)
    play.tell("exposed", seat=act.seat)


def steal_crate(play: Play, act: Act) -> None:
    crates.steal(play, act.seat, act.target)


def take_from_shop(play: Play, act: Act) -> None:
    crates.take(play, act.seat, act.args[0])


# Tokens.


def go_there(play: Play, act: Act) -> None:
    tokens.move(play, act.seat, act.args[0], leaves_school=act.leaves_school)


def move_target(play: Play, act: Act) -> None:
    tokens.move(play, act.target, act.args[1], leaves_school=act.leaves_school)


def move_target_to_your_old_cell(play: Play, act: Act) -> None:
    if play.affects(act.target):
        tokens.move(play, act.target, play.before.cell(act.seat), leaves_school=act.leaves_school)


def swap_places(play: Play, act: Act) -> None:
    world, pair = play.world, [int(word[1:]) for word in act.args]
    free = [play.affects(seat) and world.can_move(seat, leaves_school=act.leaves_school) for seat in pair]
    if all(free):
        for seat, other in (pair, pair[::-1]):
            tokens.move(play, seat, world.cell(other), leaves_school=act.leaves_school)


def leave_school_by_bus(play: Play, act: Act) -> None:
    for word, cell in zip(act.args[::2], act.args[1::2], strict=True):
        seat = int(word[1:])
        tokens.move(play, seat, cell, leaves_school=True)
        if seat == play.world.turn.seat and not play.world.in_school(seat):
            play.update_turn(rolls=0)


# Rolls and walks.


def roll_as(pips: int | None) -> Effect:
    """Stands in for your roll, with a fixed number or the one that you name."""
    return lambda play, act: dice.roll(play, act.seat, pips or int(act.args[0]))


def after_the_comet(roll: Effect) -> Effect:
    """Ends the round, and then makes the first roll of the next one."""

    def effect(play: Play, act: Act) -> None:
        flow.end_turn(play)
        flow.run(play)
        if not play.world.ended:
            roll(play, act)

    return effect


def roll_once_more(play: Play, act: Act) -> None:
    play.update_turn(rolls=play.world.turn.rolls + 1)
    play.tell("extra_roll", seat=act.seat)


def roll_for_target(play: Play, act: Act) -> None:
    """Replaces a roll of theirs that has not been walked yet; otherwise it is an extra one."""
    tasks = (task for task in play.world.tasks if (task.kind, task.token) != ("go", act.target))
    play.update(tasks=tuple(tasks))
    play.queue(Task("roll", act.seat, token=act.target))
    play.tell("extra_roll", seat=act.seat)


def add_steps(steps: int) -> Effect:
    """Lengthens the walk at hand or the one to come. After the last one, it is a walk of its own."""

    def effect(play: Play, act: Act) -> None:
        task, turn = play.world.task, play.world.turn
        if task and (task.kind, task.token) == ("go", act.seat):
            play.queue(play.pop_task()._replace(steps=task.steps + steps))
        elif turn.rolls:
            play.update_turn(bonus=turn.bonus + steps)
        else:
            play.queue(Task("go", act.seat, token=act.seat, steps=steps))
        play.tell("extra_steps", seat=act.seat, count=steps)

    return effect


def walk_there(play: Play, act: Act) -> None:
    """Ends the walk that the game is waiting for."""
    if play.affects(play.world.tasks[0].token):
        task = play.pop_task()
        tokens.walk(play, task.token, task.steps, act.args[0])


# Answers. Each bends the working-out of the moment that it answers.


def cancel(play: Play, act: Act) -> None:
    if play.affects(act.answers.seat):
        play.twists.cancelled.add(act.answers.act)


def be_immune(play: Play, act: Act) -> None:
    play.twists.immune.add((act.answers.act, act.seat))


def turn_back(play: Play, act: Act) -> None:
    """Answers a `named` moment, whose number is the attacker's seat."""
    if play.affects(act.answers.number):
        play.twists.mirrored.append((act.answers.act, act.seat))


def copy_card(play: Play, act: Act) -> None:
    hands.pick_up(play, act.seat, act.answers.where)


def shield(play: Play, act: Act) -> None:
    play.twists.shielded.add((act.answers.seat, act.answers.where))


def change_die(change: Callable[[int, Act], int]) -> Effect:
    """Changes apply in the order played, each to the die as it then lay."""

    def effect(play: Play, act: Act) -> None:
        if play.affects(act.answers.seat):
            play.twists.die.insert(0, lambda pips: change(pips, act))

    return effect


def redirect(play: Play, act: Act) -> None:
    if play.affects(act.answers.seat):
        play.twists.destination = play.twists.destination or act.args[0]


def divert_crate(play: Play, act: Act) -> None:
    play.twists.diverted.setdefault((act.answers.seat, act.answers.where), act.seat)


def share_crates(most: int) -> Effect:
    def effect(play: Play, act: Act) -> None:
        play.twists.shares.setdefault((act.answers.seat, act.answers.where), []).append((act.seat, most))

    return effect
