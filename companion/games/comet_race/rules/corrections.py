"""`set …`: the table puts the companion right. A correction fires no cell and cannot be answered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from companion.errors import Malformed, Refusal
from companion.games.base import Words, parse_number, parse_seat
from companion.games.comet_race.rules import ending, flow
from companion.games.comet_race.rules.board import KINDS, LANDMARKS, Cell
from companion.games.comet_race.rules.board_format import MOST_CELLS, landmark_problems, read_id
from companion.games.comet_race.rules.cards import DECK_SIZE, SKILLS
from companion.games.comet_race.rules.grammar import check_spelling
from companion.games.comet_race.rules.keeper import MODES, as_keeper
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.rules.world import CONDITIONS, Task, Turn, World

SET = "set"
BOX = "box"
"""Where a crate is that nobody holds and no shop has."""
MOST_TURNS = 2
_SHOWN_BY_THE_TABLE = ("position", "shop", "crates")


def correct(play: Play, words: Words) -> None:
    """Takes the words after `set`. It may decide a race that had ended, but never ends one."""
    if not words or words[0] not in CORRECTIONS:
        raise Malformed("unknown_correction", allowed=list(CORRECTIONS))
    what, *given = words
    usage, change = CORRECTIONS[what]
    slots = usage.split()
    fewest = sum(not slot.startswith("[") for slot in slots)
    if len(given) < fewest or (len(given) > len(slots) and what != "table"):
        raise Malformed("bad_form", example=f"{SET} {what} {usage}")
    if play.world.house.keeper and what not in KEEPER_CORRECTIONS:
        raise Refusal("keeper_mode")
    if what != "table":
        play.tell("corrected", what=what, words=given)
    change(play, *given)
    _check_crates(play.world)
    ending.reconsider(play)
    flow.run(play, may_end=False)


def _table(play: Play, *words: str) -> None:
    """Several tokens and counts at once, so that only the total has to add up."""
    for start in range(0, len(words), 3):
        what, *given = words[start : start + 3]
        if what not in _SHOWN_BY_THE_TABLE or len(given) != 2:
            raise Malformed("bad_form", example="set table position @0 33 shop wood 2 crates @0 1")
        if play.world.house.keeper and what not in KEEPER_CORRECTIONS:
            raise Refusal("keeper_mode")
        play.tell("corrected", what=what, words=given)
        CORRECTIONS[what][1](play, *given)


def _mode(play: Play, mode: str) -> None:
    if mode not in MODES:
        raise Malformed("bad_option", name="mode", value=mode[:40], allowed=", ".join(MODES))
    if mode == "referee" and play.world.house.keeper:
        raise Refusal("no_way_back")
    if mode == "keeper" and not play.world.house.keeper:
        play.update_all(as_keeper)


def _position(play: Play, player: str, cell: str) -> None:
    check_spelling(play.world, "cell", cell)
    play.update_player(_seat(play, player), cell=cell, may_ride=False)


@contextmanager
def _recounting(play: Play) -> Iterator[Play]:
    """The race whose crates were collected: in the final race, the one before it."""
    if play.world.before_final is None:
        yield play
        return
    earlier = Play(play.world.before_final, play.chance)
    yield earlier
    play.update(before_final=earlier.world)


def _crates(play: Play, player: str, number: str) -> None:
    with _recounting(play) as race:
        seat = _seat(race, player)
        _add_crates(race, player, _count(number, CRATES) - race.world.players[seat].crates)


def _shop(play: Play, shop: str, number: str) -> None:
    check_spelling(play.world, "shop", shop)
    _add_crates(play, shop, _count(number, CRATES) - play.world.shops[shop])


def _transfer(play: Play, source: str, target: str) -> None:
    if play.world.house.keeper and {source, target} & SHOPS.keys():
        raise Refusal("keeper_mode")
    between_shops = not (source.startswith("@") or target.startswith("@"))
    with nullcontext(play) if between_shops else _recounting(play) as race:
        _add_crates(race, source, -1)
        _add_crates(race, target, 1)


def _add_crates(play: Play, holder: str, count: int) -> None:
    """They come from the box, or go to it, so that all stay accounted for. A shop with crates is no ruin."""
    world = play.world
    if holder == BOX:
        return
    if holder.startswith("@"):
        seat = _seat(play, holder)
        held = world.players[seat].crates + count
        play.update_player(seat, crates=held)
    else:
        check_spelling(world, "shop", holder)
        held = world.shops[holder] + count
        ruins = tuple(shop for shop in world.ruins if shop != holder or not held)
        play.update(shops={**world.shops, holder: held}, ruins=ruins)
    if held < 0:
        raise Refusal("no_crate_there")
    play.update(crates_lost=world.crates_lost - count)


def _check_crates(world: World) -> None:
    if not world.house.keeper and any(race and race.crates_lost < 0 for race in (world, world.before_final)):
        raise Refusal("too_many_crates", most=CRATES)


def _ruin(play: Play, shop: str, answer: str) -> None:
    """A shop that stands again gets back the crates that went with it."""
    world = play.world
    check_spelling(world, "shop", shop)
    if _yes(answer) == (shop in world.ruins):
        return
    if _yes(answer):
        _add_crates(play, shop, -world.shops[shop])
        play.update(
            ruins=(*world.ruins, shop),
            buried={**world.buried, shop: world.shops[shop]},
            coming=tuple(other for other in world.coming if other != shop),
        )
        return
    play.update(ruins=tuple(other for other in world.ruins if other != shop))
    if count := max(0, min(world.buried.get(shop, 0), world.crates_lost)):
        _add_crates(play, shop, count)
        play.tell("restocked", shop=shop, count=count)


def _prize(play: Play, shop: str) -> None:
    """The final race's crate lies here, and nobody has taken it."""
    check_spelling(play.world, "shop", shop)
    if play.world.stage != "final" or len(play.world.sides) == 1:
        raise Refusal("no_final_race")
    play.update(winners=(), tasks=tuple(task for task in play.world.tasks if task.kind != "prize"))
    ending.place_prize(play, shop)


def _cards(play: Play, player: str, number: str) -> None:
    """The difference goes to the discards, or comes from them and then from the pile."""
    seat, count, deck = _seat(play, player), _count(number, DECK_SIZE), play.world.deck
    discards = deck.discards + play.world.players[seat].cards - count
    play.update_deck(discards=max(0, discards), pile=max(0, deck.pile + min(0, discards)))
    play.update_player(seat, cards=count)


def _skill(play: Play, player: str, skill: str) -> None:
    if skill not in SKILLS:
        raise Malformed("unknown_card", word=skill)
    play.update_player(_seat(play, player), skill=skill)


def _skill_used(play: Play, player: str, answer: str) -> None:
    play.update_player(_seat(play, player), skill_used=_yes(answer))


def _condition(name: str, play: Play, player: str, number: str) -> None:
    seat = _seat(play, player)
    conditions = {**play.world.players[seat].conditions, name: _count(number, MOST_TURNS)}
    play.update_player(seat, conditions={key: turns for key, turns in conditions.items() if turns})


def _turn(play: Play, player: str, new_round: str = "") -> None:
    """The way on from anywhere: drops whatever was awaited, and the player is about to roll.

    `new_round` says whether a comet falls first. Unsaid, it does if the round was played to its end.
    """
    world, seat = play.world, _seat(play, player)
    if not world.players[seat].racing:
        raise Refusal("has_left" if world.players[seat].left else "not_racing")
    comet_awaited = any(task.kind == "new_round" for task in world.tasks)
    round_played = seat == world.starter and flow.is_played_out(world) and flow.ends_round(world)
    comet_falls = _yes(new_round) if new_round else comet_awaited or round_played
    if world.stage == "setup":
        play.queue(Task("open", seat))
        return
    play.update(turn=Turn(seat), tasks=tuple(task for task in world.tasks if task.kind in ("racer", "prize")))
    if comet_falls and not world.ended:
        flow.end_round(play, seat)


def _cell(play: Play, cell: str, kind: str) -> None:
    """Naming another cell START, School or Graduation moves that landmark, and leaves a plain cell."""
    check_spelling(play.world, "cell", cell)
    if kind not in KINDS:
        raise Malformed("board_kind", cell=cell, word=kind)
    board = play.world.board
    vacated = board.cells_of(kind) if kind in LANDMARKS else []
    changed = {name: board.cells[name]._replace(kind="plain") for name in vacated}
    _redraw(play, {**changed, cell: board.cells[cell]._replace(kind=kind)})


def _link(play: Play, one: str, other: str, answer: str) -> None:
    for cell in (one, other):
        check_spelling(play.world, "cell", cell)
    if one == other:
        raise Refusal("board_self_link", cell=one)
    changed = {}
    for here, there in ((one, other), (other, one)):
        old = play.world.board.cells[here]
        links = tuple(link for link in old.links if link != there)
        changed[here] = old._replace(links=(*links, there) if _yes(answer) else links)
    _redraw(play, changed)


def _spot(play: Play, cell: str, across: str, down: str) -> None:
    """Moves a cell on the picture. A new id adds a plain cell with no links."""
    board, x, y = play.world.board, parse_number(across), parse_number(down)
    if read_id(cell) != cell:
        raise Malformed("unknown_cell", word=cell)
    if cell not in board.cells and len(board.cells) >= MOST_CELLS:
        raise Refusal("board_cells", most=MOST_CELLS)
    if board.size and not (0 <= x <= board.size[0] and 0 <= y <= board.size[1]):
        raise Refusal("board_position", cell=cell)
    _redraw(play, {cell: board.cells.get(cell, Cell("plain"))._replace(x=x, y=y)})


def _erased(play: Play, cell: str) -> None:
    check_spelling(play.world, "cell", cell)
    if any(player.cell == cell for player in play.world.players):
        raise Refusal("cell_occupied", cell=cell)
    unlinked = {
        name: old._replace(links=tuple(link for link in old.links if link != cell))
        for name, old in play.world.board.cells.items()
    }
    _redraw(play, unlinked, without=cell)


def _redraw(play: Play, changed: dict[str, Cell], without: str = "") -> None:
    if not play.world.board.mapped:
        raise Refusal("no_map")
    cells = {name: cell for name, cell in {**play.world.board.cells, **changed}.items() if name != without}
    board = replace(play.world.board, cells=cells)
    for problem in landmark_problems(board):
        raise problem
    play.update(board=board)


def _seat(play: Play, word: str) -> int:
    return parse_seat(word, len(play.world.players))


def _count(word: str, most: int) -> int:
    if not 0 <= (count := parse_number(word)) <= most:
        raise Refusal("count_range", most=most)
    return count


def _yes(word: str) -> bool:
    if word not in ("yes", "no"):
        raise Malformed("yes_or_no", word=word)
    return word == "yes"


CORRECTIONS: dict[str, tuple[str, Callable[..., None]]] = {
    "position": ("PLAYER CELL", _position),
    "crates": ("PLAYER COUNT", _crates),
    "transfer": ("FROM TO", _transfer),
    "cards": ("PLAYER COUNT", _cards),
    "shop": ("SHOP COUNT", _shop),
    "ruin": ("SHOP yes|no", _ruin),
    "skill": ("PLAYER SKILL", _skill),
    "skill_used": ("PLAYER yes|no", _skill_used),
    **{name: ("PLAYER TURNS", partial(_condition, name)) for name in CONDITIONS},
    "turn": ("PLAYER [yes|no]", _turn),
    "prize": ("SHOP", _prize),
    "mode": ("MODE", _mode),
    "table": ("WHAT WHOSE VALUE […]", _table),
    "cell": ("CELL KIND", _cell),
    "link": ("CELL CELL yes|no", _link),
    "spot": ("CELL X Y", _spot),
    "erased": ("CELL", _erased),
}
"""What can be set, with the words that each takes."""
KEEPER_CORRECTIONS = ("crates", "transfer", "ruin", "prize", "mode", "table")
