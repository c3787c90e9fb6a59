"""The sequence of play: turns, rounds, and the tasks that need no decision."""

from companion.games.comet_race.rules import crates, ending, hands, tokens
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.world import Task, Turn, World


def run(play: Play, *, may_end: bool = True) -> None:
    """Carries on until somebody has to decide, or the game is over."""
    while not play.world.winners:
        task = play.next_task()
        if ending.is_due(play.world):
            if not may_end or play.world.house.keeper:
                return
            ending.judge(play)
        elif task is None and _has_dropped_out(play.world):
            play.queue(Task("pass_turn", play.world.turn.seat))
        elif task is None or _needs_player(play.world, task):
            return
        else:
            _perform(play, play.pop_task())


def end_turn(play: Play) -> None:
    world, seat = play.world, play.world.turn.seat
    if world.house.hand_limit and world.board.mapped:
        hands.discard(play, seat, max(0, world.players[seat].cards - world.house.hand_limit))
    if not world.board.mapped and world.roll_due() and not world.in_school(seat):
        play.update_player(seat, cell="plain")  # it moved, but to nowhere worth telling
    close_turn(play, seat, kept="skipping")


def end_round(play: Play, seat: int) -> None:
    """A comet falls, and then `seat` begins the next round."""
    if play.world.house.box_comets:
        play.tell("round_over", number=play.world.round)
    play.queue(Task("comet", seat), Task("new_round", seat))


def is_played_out(world: World) -> bool:
    """Whether the player on turn has nothing left that they must do."""
    return not world.tasks and not world.roll_due()


def ends_round(world: World) -> bool:
    """Whether a comet falls between this turn and the next one that is played."""
    seat = world.turn.seat
    while world.stage == "race":
        seat = world.seat_after(seat)
        if seat == world.starter:
            return True
        if not world.suffers(seat, "skipping"):
            break
    return False


def hand_over(play: Play, seat: int) -> bool:
    """Ends played-out turns until it is the turn of `seat`. False if that takes a `done`. Draws nothing."""
    while play.world.turn.seat != seat:
        if not is_played_out(play.world) or ends_round(play.world) or ending.is_due(play.world):
            return False
        end_turn(play)
        run(play)
    return True


def _has_dropped_out(world: World) -> bool:
    """Whether a correction left the turn with someone who is not in the final race."""
    return world.stage == "final" and not world.house.keeper and world.turn.seat not in world.seats


def _needs_player(world: World, task: Task) -> bool:
    """False too for a question that has lapsed, such as where to walk a token that was halted since."""
    match task.kind:
        case "roll" | "go":
            return world.can_move(task.token)
        case "kick":
            return world.cell(task.seat) == task.cell and bool(world.sharing_cell(task.seat))
        case "take":
            return bool(world.stocked) and not world.suffers(task.seat, "blacked_out")
        case "comet" | "prize":
            return world.house.box_comets
    return task.kind in ("blast", "racer")


def _perform(play: Play, task: Task) -> None:
    match task.kind:
        case "arrive":
            tokens.arrive(play, task)
        case "settle":
            tokens.settle(play, task)
        case "comet":
            crates.destroy(play, crates.draw_comet(play))
        case "prize":
            ending.place_prize(play, ending.draw_prize(play))
        case "open":
            play.update(stage="race", starter=task.seat, opening={}, turn=Turn(task.seat))
            play.queue(Task("new_round", task.seat))
        case "new_round":
            play.update(round=play.world.round + 1)
            if not play.world.house.keeper:
                _begin_turn(play, task.seat)
        case "pass_turn":
            _begin_turn(play, play.world.seat_after(task.seat))
        case "roll" | "go":
            play.tell("stayed", seat=task.token)
        case "take":
            play.tell("no_crate", seat=task.seat)


def _begin_turn(play: Play, seat: int) -> None:
    play.update(turn=Turn(seat), die=None)
    if play.world.suffers(seat, "skipping"):
        play.tell("turn_skipped", seat=seat)
        close_turn(play, seat)
    else:
        play.tell("turn", seat=seat)
        hands.draw(play, seat, play.world.house.draw)


def close_turn(play: Play, seat: int, kept: str = "") -> None:
    """Runs down the player's conditions, all but `kept`, and lines up what comes next."""
    world = play.world
    left = {name: turns - (name != kept) for name, turns in world.players[seat].conditions.items()}
    play.update_player(seat, conditions={name: turns for name, turns in left.items() if turns})
    for other, player in enumerate(world.players):
        if player.may_ride:
            play.update_player(other, may_ride=False)
    if world.stage == "race" and world.seat_after(seat) == world.starter:
        end_round(play, world.starter)
    else:
        play.queue(Task("pass_turn", seat))
