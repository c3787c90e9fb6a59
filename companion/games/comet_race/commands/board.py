"""`companion board`: prints, checks and adds Comet Race boards."""

from pathlib import Path

import click

from companion.cli.common import data_option
from companion.errors import Refusal
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.boards.mapfile import read_map
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.rules.board_format import problems, read_draft
from companion.games.comet_race.wording.boards import added, brought_back, summary
from companion.storage.disk import write_atomically
from companion.storage.textfiles import read_bytes
from companion.text import caseless
from companion.wording import explain

_FILE = click.Path(path_type=Path)
_LARGEST_INPUT = 100_000_000


@click.group()
def board() -> None:
    """Print, check and add Comet Race boards. Ours is called comet-town."""


@board.command("print")
@click.argument("name")
@click.argument("file", type=_FILE)
@click.option(
    "--paper",
    type=click.Choice(["a4", "a3", "a2"], case_sensitive=False),
    help="Size of the one sheet. Default: a3.",
)
@click.option("--tiles", type=click.IntRange(2, 3), help="Spread it over 2×2 or 3×3 pages of A4 instead.")
@data_option
def print_board(name: str, file: Path, paper: str | None, tiles: int | None, data: Path) -> None:
    """Write the board NAME to FILE as a PDF."""
    if paper and tiles:
        raise click.UsageError("--tiles always uses A4, so leave out --paper.")
    write_atomically(file.absolute(), Boards(data).pdf(name, paper or "a3", tiles))
    click.echo(file)


@board.command()
@click.argument("name", metavar="NAME|FILE")
@data_option
def check(name: str, data: Path) -> None:
    """Name everything that is wrong with a stored board or a board file."""
    boards = Boards(data)
    try:
        plan = boards.board(name)
    except Refusal as refusal:
        if refusal.code != "unknown_board" or not (name.lower().endswith(".json") or Path(name).exists()):
            raise
        plan = read_draft(read_map(read_bytes(Path(name), _LARGEST_INPUT)))
    _stop_at_problems(plan)
    click.echo(summary(plan))


@board.command()
@click.argument("name")
@click.argument("picture", type=_FILE)
@click.option("--map", "map_file", type=_FILE, help="A board file with the cells' places on PICTURE.")
@click.option("--replace", is_flag=True, help="Replace the board that has this name. It can be brought back.")
@data_option
def add(name: str, picture: Path, map_file: Path | None, replace: bool, data: Path) -> None:
    """Store PICTURE, a photo of the board, as the board NAME."""
    boards, document = Boards(data), None
    if map_file:
        document = read_map(read_bytes(map_file, _LARGEST_INPUT))
        _stop_at_problems(read_draft(document))
    if boards.has(name) and not replace:
        raise Refusal("board_needs_replace", name=name)
    boards.add(name, read_bytes(picture, _LARGEST_INPUT), document, replace)
    click.echo(added(boards.board(name)))


@board.command("bring-back")
@click.argument("name")
@data_option
def bring_back(name: str, data: Path) -> None:
    """Bring back the board NAME as it was when it was last replaced or removed."""
    boards = Boards(data)
    binned = next((each for each in boards.bin.contents() if caseless(each.name) == caseless(name)), None)
    if binned is None:
        raise Refusal("board_not_in_bin", name=name)
    click.echo(brought_back(boards.bring_back(binned.id)))


def _stop_at_problems(plan: Board) -> None:
    if found := problems(plan):
        for problem in found:
            click.echo(explain(problem, RULES.id))
        raise SystemExit(1)
