"""Moves crates between shops, players and the box."""

from companion.games.comet_race.rules.play import Play


def take(play: Play, seat: int, shop: str) -> None:
    """One crate from a shop, with whatever the answers have made of that."""
    stock = play.world.shops[shop]
    if not stock or _barred(play, seat):
        return
    play.note("crate", seat, shop, stock)
    receiver = play.twists.diverted.pop((seat, shop), seat)
    if receiver != seat and _barred(play, receiver):
        receiver = seat
    for gainer in sorted({seat, receiver}):
        play.note("gain", gainer, shop)
    play.update(shops={**play.world.shops, shop: stock - 1})
    _add(play, receiver, 1)
    play.tell("took_crate", seat=receiver, shop=shop)
    for sharer, most in play.twists.shares.pop((seat, shop), []):
        for _ in range(min(most, play.world.shops[shop])):
            take(play, sharer, shop)


def steal(play: Play, seat: int, victim: int) -> None:
    if play.world.players[victim].crates:
        _add(play, victim, -1)
        _add(play, seat, 1)
        play.tell("stole_crate", seat=seat, other=victim)


def lose(play: Play, seat: int) -> None:
    if play.world.players[seat].crates:
        _add(play, seat, -1)
        play.update(crates_lost=play.world.crates_lost + 1)
        play.tell("lost_crate", seat=seat)


def draw_comet(play: Play) -> str:
    world = play.world
    if world.coming:
        return world.coming[0]
    shop = play.chance.draw("comet", world.standing)
    play.comets_drawn.append(shop)
    return shop


def destroy(play: Play, shop: str) -> None:
    world = play.world
    play.tell("comet", shop=shop, count=world.shops[shop])
    play.update(
        shops={**world.shops, shop: 0},
        ruins=(*world.ruins, shop),
        buried={**world.buried, shop: world.shops[shop]},
        coming=tuple(other for other in world.coming if other != shop),
        crates_lost=world.crates_lost + world.shops[shop],
    )
    if not world.house.keeper:
        for seat in world.seats:
            if world.board.kind(world.cell(seat)) == shop:
                lose(play, seat)
    elif not (world.task and world.task.kind == "comet"):
        play.tell("clear_ruins")


def _barred(play: Play, seat: int) -> bool:
    barred = play.world.suffers(seat, "blacked_out")
    if barred:
        play.tell("no_crate", seat=seat)
    return barred


def _add(play: Play, seat: int, count: int) -> None:
    play.update_player(seat, crates=play.world.players[seat].crates + count)
