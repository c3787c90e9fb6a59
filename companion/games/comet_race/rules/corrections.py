"""`set …`: the table puts the companion right. A correction fires no cell and cannot be answered."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.errors import Malformed, Refusal
from companion.games.base import Words, parse_number, parse_seat
from companion.games.comet_race.rules import flow
from companion.games.comet_race.rules.board import KINDS, LANDMARKS, Cell
from companion.games.comet_race.rules.board_format import MOST_CELLS, landmark_problems, read_id
from companion.games.comet_race.rules.cards import DECK_SIZE, SKILLS
from companion.games.comet_race.rules.grammar import check_spelling
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.shops import CRATES
from companion.games.comet_race.rules.world import CONDITIONS, Task, Turn

SET = "set"
MOST_TURNS = 2


def correct(play: Play, words: Words) -> None:
    """Takes the words after `set`."""
    if not words or words[0] not in CORRECTIONS:
        raise Malformed("unknown_correction", allowed=list(CORRECTIONS))
    usage, change = CORRECTIONS[words[0]]
    if len(words) - 1 != len(usage.split()):
        raise Malformed("bad_form", example=f"{SET} {words[0]} {usage}")
    play.tell("corrected", what=words[0], words=list(words[1:]))
    change(play, *words[1:])
    play.update(winners=())
    flow.run(play)


def _position(play: Play, player: str, cell: str) -> None:
    check_spelling(play.world, "cell", cell)
    play.update_player(_seat(play, player), cell=cell, may_ride=False)


def _crates(play: Play, player: str, number: str) -> None:
    seat, count = _seat(play, player), _count(number, CRATES)
    _draw_on_box(play, count - play.world.players[seat].crates)
    play.update_player(seat, crates=count)


def _shop(play: Play, shop: str, number: str) -> None:
    check_spelling(play.world, "shop", shop)
    count = _count(number, CRATES)
    _draw_on_box(play, count - play.world.shops[shop])
    play.update(shops={**play.world.shops, shop: count})
    if count:
        _ruin(play, shop, "no")


def _ruin(play: Play, shop: str, answer: str) -> None:
    check_spelling(play.world, "shop", shop)
    ruins = tuple(other for other in play.world.ruins if other != shop)
    if _yes(answer):
        _shop(play, shop, "0")
        play.update(coming=tuple(other for other in play.world.coming if other != shop))
        ruins += (shop,)
    play.update(ruins=ruins)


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


def _turn(play: Play, player: str) -> None:
    """The way on from anywhere: drops whatever was awaited, and the player is about to roll."""
    world, seat = play.world, _seat(play, player)
    if not world.players[seat].racing:
        raise Refusal("not_racing")
    if world.stage == "setup":
        play.queue(Task("open", seat))
    else:
        play.update(turn=Turn(seat), tasks=tuple(t for t in world.tasks if t.kind in ("racer", "prize")))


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
    if read_id(cell) is None:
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


def _draw_on_box(play: Play, count: int) -> None:
    """Crates come from those out of the game, and go to them, so that all stay accounted for."""
    if count > play.world.crates_lost:
        raise Refusal("too_many_crates", most=CRATES)
    play.update(crates_lost=play.world.crates_lost - count)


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
    "cards": ("PLAYER COUNT", _cards),
    "shop": ("SHOP COUNT", _shop),
    "ruin": ("SHOP yes|no", _ruin),
    "skill": ("PLAYER SKILL", _skill),
    "skill_used": ("PLAYER yes|no", _skill_used),
    **{name: ("PLAYER TURNS", partial(_condition, name)) for name in CONDITIONS},
    "turn": ("PLAYER", _turn),
    "cell": ("CELL KIND", _cell),
    "link": ("CELL CELL yes|no", _link),
    "spot": ("CELL X Y", _spot),
    "erased": ("CELL", _erased),
}
"""What can be set, with the words that each takes."""
