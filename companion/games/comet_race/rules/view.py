"""What a screen may show."""

from typing import Any

from companion.games.comet_race.rules import flow
from companion.games.comet_race.rules.board import NO_MAP, unmapped_board
from companion.games.comet_race.rules.board_format import write_board
from companion.games.comet_race.rules.prompts import prompt
from companion.games.comet_race.rules.world import Player, World


def view(world: World) -> dict[str, Any]:
    """The game as JSON values. What each seat may do comes from the offers, not from here.

    board        the game's own board document, with its corrections; `mapped` is false without a map, where
                 a cell's id is its kind
    keeper       keeper mode, in which there is no map, `turn` is null and the shops hold no crates
    shops        crates by shop; `ruins` lists the shops destroyed, in order; `crates_lost` left the game
    coming       comets that were shown, taken back by an answer, and fall next
    players      by seat: `cell`, `crates`, `cards` (null without a map), `skill` (null until known),
                 `skill_used`, `in_school`, `conditions` (stopped, silenced, blacked_out, skipping),
                 `may_ride` (a bus ride is open to them), `left` (they withdrew) and `racing` (false once
                 they have left, or are out of the final race)
    teams        lists of seats; empty without teams
    turn         whose turn it is, null in set-up; `waiting.seat` may be another player
    waiting      null once over; else `for` (see `Prompt.kind`), the `verb` that settles it, and the `seat`.
                 For a `go` after a roll, also the `token` to move, its `steps` and the cells in `reach`
    ends_round   a comet falls after this turn, so it must end with `done`
    die          the last roll of this turn as the cards left it, or null
    opening      in set-up, [seat, pips] for those still rolling to start; pips is 0 until rolled
    pile         cards left to draw, and `discards`; both null without a map
    exposed      the card that lies face up on the pile, if it was named
    prize        the shop that holds the final race's crate; `tally` is the crates held before that race
    round, starter, first_edition, virtual_die
    """
    keeper = world.house.keeper
    board = unmapped_board(NO_MAP) if keeper else world.board
    mapped = board.mapped
    return {
        "board": {"mapped": mapped, **write_board(board)},
        "keeper": keeper,
        "shops": dict(world.shops),
        "ruins": list(world.ruins),
        "crates_lost": 0 if keeper else world.crates_lost,
        "coming": list(world.coming),
        "players": [_player(world, seat) for seat in range(len(world.players))],
        "teams": [list(team) for team in world.teams if len(team) > 1],
        "turn": None if keeper or world.stage == "setup" else world.turn.seat,
        "waiting": None if world.winners else _waiting(world),
        "ends_round": not keeper and flow.ends_round(world),
        "die": world.die,
        "opening": [list(roll) for roll in world.opening.items()],
        "pile": world.deck.pile if mapped else None,
        "discards": world.deck.discards if mapped else None,
        "exposed": world.deck.exposed,
        "prize": world.prize if world.stage == "final" else None,
        "tally": list(world.tally),
        "round": world.round,
        "starter": None if world.stage == "setup" else world.starter,
        "first_edition": world.house.first_edition,
        "virtual_die": world.house.virtual_die,
    }


def _player(world: World, seat: int) -> dict[str, Any]:
    player = world.players[seat]
    if world.house.keeper:
        unknown = Player("plain", 0, player.crates, racing=player.racing, left=player.left)
        return {**unknown._asdict(), "cards": None, "conditions": [], "in_school": False}
    return {
        **player._asdict(),
        "cards": player.cards if world.board.mapped else None,
        "conditions": list(player.conditions),
        "in_school": world.in_school(seat),
        "may_ride": player.may_ride and world.board.mapped,
    }


def _waiting(world: World) -> dict[str, Any]:
    awaited, task = prompt(world), world.task
    waiting: dict[str, Any] = {"for": awaited.kind, "verb": awaited.verb, "seat": awaited.seat}
    if task and awaited.kind == "go":
        reach = world.board.reach(world.cell(task.token), task.steps)
        waiting |= {"token": task.token, "steps": task.steps, "reach": reach}
    return waiting
