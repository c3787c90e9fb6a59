"""The end of the game, the final race that breaks a tie, and what a recount does to both."""

from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.rules.world import Task, World


def is_due(world: World) -> bool:
    """Whether there is nothing left to play for. After a correction, and in keeper mode, `finish` ends it."""
    if world.stage == "final":
        return any(player.crates for player in world.players)
    return world.called or not (world.standing if world.house.keeper else world.stocked)


def leaders(world: World) -> list[tuple[int, ...]]:
    """The sides with the most crates. A team keeps those of a member who has left."""
    totals = {
        side: sum(world.players[seat].crates for seat in world.team_of(side[0])) for side in world.sides
    }
    return [side for side in totals if totals[side] == max(totals.values())]


def judge(play: Play) -> None:
    """The leaders win. A tie goes to the final race, and is shared if that is given up."""
    play.update(ended=True)
    best = leaders(play.world)
    if len(best) == 1 or play.world.stage == "final":
        _crown(play, sorted(seat for side in best for seat in side))
    else:
        _call_final_race(play, best)


def finish(play: Play) -> None:
    """Ends the game on the scores that stand."""
    if play.world.house.keeper or not is_due(play.world):
        play.update(called=True)
    judge(play)


def reconsider(play: Play) -> None:
    """After a correction: a race that had ended is decided anew, or goes on. A new tie waits for `finish`."""
    tied, recounted = play.before.before_final, play.world.before_final
    if tied and recounted:
        if is_due(recounted) and leaders(recounted) == leaders(tied):
            return
        play.world = recounted._replace(prize=play.world.prize)
        play.tell("final_called_off")
    world = play.world
    play.update(winners=(), ended=world.ended and is_due(world))
    if play.world.ended and len(best := leaders(world)) == 1:
        _crown(play, list(best[0]))


def name_racer(play: Play, racer: int) -> None:
    for seat in play.world.team_of(racer):
        play.update_player(seat, racing=seat == racer)
    play.tell("racer", seat=racer)


def draw_prize(play: Play) -> str:
    return play.world.prize or play.chance.draw("prize", list(SHOPS))


def place_prize(play: Play, shop: str) -> None:
    _clear_crates(play)
    play.update(prize=shop, shops={**play.world.shops, shop: 1}, crates_lost=CRATES - 1)
    play.tell("prize", shop=shop)


def award_prize(play: Play, seat: int) -> None:
    _clear_crates(play)
    play.update_player(seat, crates=1)
    play.update(crates_lost=CRATES - 1, tasks=())
    judge(play)


def _crown(play: Play, seats: list[int]) -> None:
    play.update(winners=tuple(seats))
    play.tell("won", seats=seats)


def _clear_crates(play: Play) -> None:
    players = tuple(player._replace(crates=0) for player in play.world.players)
    play.update(players=players, shops=dict.fromkeys(SHOPS, 0), crates_lost=CRATES)


def _call_final_race(play: Play, tied: list[tuple[int, ...]]) -> None:
    world = play.world
    seats = sorted(seat for side in tied for seat in side)
    play.update(
        stage="final",
        before_final=world,
        players=tuple(player._replace(racing=seat in seats) for seat, player in enumerate(world.players)),
        opening={},
        ruins=(),
        buried={},
        coming=(),
        tasks=(),
    )
    _clear_crates(play)
    play.tell("final_race", seats=seats)
    prize = Task("prize", seats[0])
    if world.house.keeper:
        play.queue(prize)
    else:
        racers = (Task("racer", side[0]) for side in tied if len(side) > 1)
        play.queue(*racers, prize, Task("pass_turn", world.turn.seat))
