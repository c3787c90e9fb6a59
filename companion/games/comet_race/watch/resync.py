"""Where the game differs from the table, offers one step that sets it to what the table shows.

The step first makes the legal moves that fit, so that cells have their effects, and then corrects what is left.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.games.base import STAND, Event, seat_word
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.arms import Arms
from companion.games.comet_race.watch.inference import Clues, next_moves
from companion.games.comet_race.watch.moves import Move, roller, tried, world_of
from companion.games.comet_race.watch.position import Position, Seen, Token
from companion.games.comet_race.watch.questions import ask, place
from companion.table.game import Game
from companion.table.questions import Question
from companion.watch.base import CAMERA

Facts = Mapping[str, Any]


def questions(game: Game, position: Position, clues: Clues, arms: Arms) -> list[Question]:
    """A ruin is never given its crates back, since that would take back a comet."""
    world = world_of(game)
    cells, counts = position.wrong_cells(world), position.wrong_counts(world)
    ruins = [shop for shop in counts if shop in world.ruins]
    counts = {shop: count for shop, count in counts.items() if shop not in ruins}
    asked = []
    if cells or counts:
        asked.append(_difference(game, cells, counts, position, clues, arms))
    if ruins:
        asked.append(ask("ruins", {"shops": ruins}, ["ok"], "notice"))
    seats, shops = position.long_hidden(world)
    if seats or shops:
        asked.append(ask("hidden", {"seats": seats, "shops": shops}, ["ok"], "notice"))
    return asked


def moves_for(game: Game, facts: Facts, choice: str) -> list[Move]:
    """The step. With the choice `who`, the missing crates go to the box until the table has named their takers."""
    lead_in = [(seat, tuple(words)) for seat, words in facts["lead_in"]]
    world = world_of(tried(game, *lead_in) or game)
    gains = Counter(seat for _shop, seat in facts["takers"] if seat is not None and choice != "who")
    gains.subtract(facts["givers"])
    positions = [("position", seat_word(seat), cell) for seat, cell in facts["positions"]]
    counts = [("shop", shop, str(count)) for shop, count in facts["counts"]]
    counts += [("crates", seat_word(s), str(world.players[s].crates + n)) for s, n in gains.items() if n]
    corrections = [
        (SET, "table", *(word for row in rows for word in row)) for rows in (positions, counts) if rows
    ]
    if facts["turn"] is not None:
        corrections.append((SET, "turn", seat_word(facts["turn"]), "yes" if choice == "comet" else "no"))
    return [*lead_in, *((world.seats[0], words) for words in corrections)]


def who_took(game: Game, shops: list[str]) -> list[Question]:
    """About crates that the game now has in the box. They stay open until they are answered."""
    choices = [*map(seat_word, world_of(game).seats), "nobody"]
    return [
        ask("taker", {"shop": shop, "moves": len(game.moves), "number": number}, choices)
        for number, shop in enumerate(shops)
    ]


def recount(game: Game) -> list[Question]:
    """Where play went unseen, a crate may have been stolen or lost, which no shop shows."""
    moves = (entry.move for entry in game.moves if entry.source == CAMERA)
    if world_of(game).ended and any(move and move.words[0] in (SET, STAND) for move in moves):
        return [ask("recount", {}, ["done"])]
    return []


def dismiss(position: Position, question: Question) -> None:
    """The table wants to hear no more of these things, until the camera sees them change."""
    facts = question.facts
    seats = [row[0] for row in facts["tokens"]] if question.code == "difference" else facts.get("seats", [])
    shops = [row[0] for row in facts["shops"]] if question.code == "difference" else facts["shops"]
    things = [seen for seen in (*map(position.tokens.get, seats), *map(position.shops.get, shops)) if seen]
    for seen in things:
        if question.code == "hidden":
            seen.may_hide = True
        else:
            seen.denied, seen.denied_with = True, things if question.code == "difference" else ()


def restore(position: Position, facts: Facts) -> None:
    for seat, (cell, _kind), _expected in facts["tokens"]:
        if seat in position.tokens:
            position.tokens[seat] = Token(cell, in_sight=True, changed=1, sure=False)
    for shop, count, _expected in facts["shops"]:
        position.shops[shop] = Seen(count, in_sight=True, changed=1, agreed_at=-1)
    position.stops = [(seat, cell) for seat, cell in facts["stops"]]


def _difference(
    game: Game, cells: dict[int, str], counts: dict[str, int], position: Position, clues: Clues, arms: Arms
) -> Question:
    world = world_of(game)
    lead_in, caught_up = _catch_up(game, clues)
    later = world_of(caught_up)
    arrivals = _arrivals(caught_up, len(game.moves))
    stops = [stop for stop in position.stops if stop not in arrivals]
    takers, givers = _changes_of_hand(caught_up, counts, stops, cells)
    turn = _next_to_roll(caught_up, {seat: position.tokens[seat] for seat in cells}, arms)
    facts: dict[str, Any] = {
        "tokens": [
            [seat, place(world, cell), place(world, world.cell(seat))] for seat, cell in cells.items()
        ],
        "shops": [[shop, count, world.shops[shop]] for shop, count in counts.items()],
        "miscount": _miscount(world, cells),
        "stops": position.stops,
        "lead_in": lead_in,
        "positions": [
            stop for stop in cells.items() if stop not in arrivals and later.cell(stop[0]) != stop[1]
        ],
        "counts": [[shop, count] for shop, count in counts.items() if count != later.shops[shop]],
        "takers": takers,
        "givers": givers,
        "turn": turn,
        "round_over": turn is not None and _passes_the_starter(later, turn),
    }
    outcome = tried(game, *moves_for(game, facts, "set"))
    if outcome is None:  # the table shows more crates than the game has
        return ask("difference", facts | {"gains": []}, ["no"])
    scores = zip(world.players, world_of(outcome).players, strict=True)
    gains = [
        [seat, new.crates - old.crates] for seat, (old, new) in enumerate(scores) if new.crates != old.crates
    ]
    choices = ["comet", "set"] if facts["round_over"] else ["set"]
    choices += ["who", "no"] if any(seat is not None for _shop, seat in takers) else ["no"]
    return ask("difference", facts | {"gains": gains}, choices)


def _catch_up(game: Game, clues: Clues) -> tuple[list[Move], Game]:
    """Stops short of a move that would end the race, which is for the table to do once it has the right counts."""
    made: list[Move] = []
    clues = replace(clues, confirmed=True)
    while (moves := next_moves(game, clues)) and (later := tried(game, *moves)):
        before, world = world_of(game), world_of(later)
        if world.ended and not before.ended:
            break
        arrivals = _arrivals(later, len(game.moves))
        taken = {
            shop: count - before.shops[shop] + world.shops[shop] for shop, count in clues.missing.items()
        }
        clues = replace(
            clues,
            moved={
                seat: token
                for seat, token in clues.moved.items()
                if (seat, token.value) not in arrivals and token.value != world.cell(seat)
            },
            missing={shop: count for shop, count in taken.items() if count > 0},
        )
        made, game = [*made, *moves], later
    return made, game


def _events(game: Game, code: str, since: int = 0) -> list[Event]:
    return [event for entry in game.moves[since:] for event in entry.events if event.code == code]


def _arrivals(game: Game, since: int) -> set[tuple[int, str]]:
    return {(event.facts["seat"], event.facts["cell"]) for event in _events(game, "moved", since)}


def _changes_of_hand(
    game: Game, counts: Mapping[str, int], stops: list[tuple[int, str]], cells: Mapping[int, str]
) -> tuple[list[tuple[str, int | None]], list[int]]:
    """Who took each missing crate, or None, and who gives back each one that is still on its shop."""
    world = world_of(game)
    standing = [(seat, cells.get(seat, world.cell(seat))) for seat in world.seats]
    stops = list(dict.fromkeys([*stops, *standing]))
    takers: list[tuple[str, int | None]] = []
    givers: list[int] = []
    for shop, count in counts.items():
        for _crate in range(world.shops[shop] - count):
            fitting = [
                stop for kind in (shop, "supermarket") for stop in stops if world.board.kind(stop[1]) == kind
            ]
            takers.append((shop, fitting[0][0] if fitting else None))
            if fitting:
                stops.remove(fitting[0])
        credited = [
            event.facts["seat"] for event in _events(game, "took_crate") if event.facts["shop"] == shop
        ]
        for seat in credited[::-1][: max(0, count - world.shops[shop])]:
            if world.players[seat].crates > givers.count(seat):
                givers.append(seat)
    return takers, givers


def _next_to_roll(game: Game, tokens: Mapping[int, Token], arms: Arms) -> int | None:
    """The player after the last who walked, unless the game is there already, or waits for a comet."""
    world = world_of(game)
    walkers = [
        seat
        for seat, token in tokens.items()
        if token.changed and token.after_throw and arms.whose(token.reach) in (seat, None)
    ]
    if not walkers or world.stage == "setup" or any(task.kind in ("blast", "comet") for task in world.tasks):
        return None
    last = max(
        walkers, key=lambda seat: (tokens[seat].changed, (seat - world.turn.seat) % len(world.players))
    )
    walked_here = (
        last == world.turn.seat and not world.roll_due() and not (world.task and world.task.kind == "go")
    )
    return None if walked_here or roller(game) == world.seat_after(last) else world.seat_after(last)


def _passes_the_starter(world: World, seat: int) -> bool:
    new, old = ((one - world.starter) % len(world.players) for one in (seat, world.turn.seat))
    return world.stage == "race" and new <= old


def _miscount(world: World, cells: Mapping[int, str]) -> list[Any] | None:
    """The seat, the steps and the cells in reach, if the awaited walk ended anywhere else."""
    task = world.task
    if task is None or task.kind != "go" or task.token not in cells:
        return None
    reach = world.board.reach(world.cell(task.token), task.steps)
    return None if cells[task.token] in reach else [task.token, task.steps, reach]
