"""The end of the game, and the final race that breaks a tie."""

from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.rules.world import Task, World


def is_due(world: World) -> bool:
    if world.stage == "final":
        return any(player.crates for player in world.players)
    return not any(world.shops.values())


def finish(play: Play) -> None:
    world = play.world
    totals = {team: sum(world.players[seat].crates for seat in team) for team in world.teams}
    best = [team for team in totals if totals[team] == max(totals.values())]
    if len(best) == 1 or world.stage == "final":
        play.update(winners=best[0])
        play.tell("won", seats=list(best[0]))
    else:
        _call_final_race(play, best)


def name_racer(play: Play, racer: int) -> None:
    for seat in play.world.team_of(racer):
        play.update_player(seat, racing=seat == racer)
    play.tell("racer", seat=racer)


def draw_prize(play: Play) -> str:
    return play.world.prize or play.chance.draw("prize", list(SHOPS))


def place_prize(play: Play, shop: str) -> None:
    play.update(prize=shop, shops={**dict.fromkeys(SHOPS, 0), shop: 1}, crates_lost=CRATES - 1)
    play.tell("prize", shop=shop)


def _call_final_race(play: Play, tied: list[tuple[int, ...]]) -> None:
    world = play.world
    seats = sorted(seat for team in tied for seat in team)
    play.update(
        stage="final",
        tally=tuple(player.crates for player in world.players),
        players=tuple(p._replace(crates=0, racing=seat in seats) for seat, p in enumerate(world.players)),
        crates_lost=CRATES,
        ruins=(),
        coming=(),
        tasks=(),
    )
    play.tell("final_race", seats=seats)
    play.queue(*(Task("racer", team[0]) for team in tied if len(team) > 1), Task("prize", seats[0]))
    play.queue(Task("pass_turn", world.turn.seat))
