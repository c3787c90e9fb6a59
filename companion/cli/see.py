"""`companion see`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import click

from companion.cli.common import data_option, echo_json, json_option
from companion.errors import Refusal
from companion.games import game_modules
from companion.i18n import _
from companion.storage.preferences import DEFAULT_AREA, POKER, WHOLE_FRAME, Preferences
from companion.watch.chosen_deck import faces_mean
from companion.watch.decks import Decks
from companion.watch.reading_json import cards_json, dice_json, see_json, tokens_json
from companion.wording import explain
from companion.wording.devices import camera_refusal, vision_errors
from vision.board import BoardReader
from vision.cameras.capture import VIDEO_SUFFIXES
from vision.cameras.video_rests import VideoRests
from vision.dice import DiceReader
from vision.imaging.annotate import save_annotated
from vision.imaging.pictures import Picture, load_picture
from vision.process.messages import CameraFault
from vision.scenes.observations import CardReading, Frame


class _View(NamedTuple):
    picture: Picture
    grab: Callable[[], Frame]
    """The picture's frame, and then later ones of the same still table, if there are any."""
    moment: dict[str, Any]
    """In a video, `t` and `arms`."""


Reader = Callable[[_View], list[dict[str, Any]]]


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--deck", metavar="NAME", help='A taught deck, or "numbered". Default: any poker deck.')
@click.option("--board", metavar="NAME", help="Find this board, and the tokens on it.")
@click.option("--dice", is_flag=True, help="Read dice.")
@click.option(
    "--annotate",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save marked copies here.",
)
@json_option
@data_option
def see(
    images: tuple[str, ...],
    deck: str | None,
    board: str | None,
    dice: bool,
    annotate: Path | None,
    as_json: bool,
    data: Path,
) -> None:
    """Read pictures or videos with the code that reads the camera.

    A video is read each time that the table in it comes to rest.
    With --board or --dice, cards are read only if --deck names a deck, which may be "poker".
    """
    pieces = dice or board is not None
    with vision_errors():
        readers = [_piece_reader(data, board, dice)] if pieces else []
        readers += [_card_reader(data, deck or POKER)] if deck or not pieces else []
    fine = True
    for image in images:
        try:
            with vision_errors():
                for view in _views(image):
                    started = time.perf_counter()
                    parts = [part for read in readers for part in read(view)]
                    seen = see_json(image, 1000 * (time.perf_counter() - started), *parts) | view.moment
                    if annotate:
                        when = f" {seen['t']:07.2f}" if view.moment else ""
                        save_annotated(view.picture, seen, annotate, Path(image).stem + when)
                    if as_json:
                        echo_json(seen)
                    else:
                        click.echo(_summary(seen))
        except Refusal as refusal:
            fine = False
            click.echo(f"{image}: {explain(refusal)}", err=True)
            if as_json:
                echo_json(
                    see_json(image, 0, {"sure": False, "error": refusal.code, "message": explain(refusal)})
                )
    sys.exit(0 if fine else 1)


def _views(name: str) -> Iterator[_View]:
    """A picture itself, or each rest of a video."""
    path = Path(name)
    if path.suffix.lower() not in VIDEO_SUFFIXES:
        picture = load_picture(path)
        yield _View(picture, lambda: picture.frame, {})
        return

    def warn(second: float, fault: CameraFault) -> None:
        click.echo(f"{name} {second:.1f} s: {explain(camera_refusal(fault))}", err=True)

    with closing(VideoRests(path, DEFAULT_AREA, warn)) as video:
        for rest in video:
            arms = [round(visit.bearing) % 360 for visit in rest.visits]
            yield _View(video.picture, video.frames(), {"t": round(video.now, 2), "arms": arms})


def _card_reader(data: Path, deck: str) -> Reader:
    reader = Decks(data).assignment(deck, Preferences(data)).reader()

    def read(view: _View) -> list[dict[str, Any]]:
        scene, _frame = reader.look(view.grab, WHOLE_FRAME)
        assert isinstance(scene, CardReading)
        return [cards_json(scene, view.picture.scale, faces_mean(taught=deck != POKER))]

    return read


def _piece_reader(data: Path, board: str | None, dice: bool) -> Reader:
    """Dice are looked for even when they are not asked for, so that none is taken for a token."""
    dice_reader = DiceReader()
    board_reader = None if board is None else _board_reader(data, board)

    def read(view: _View) -> list[dict[str, Any]]:
        picture = view.picture
        rolled = dice_reader.read(picture.frame)
        parts = []
        if board_reader:
            standing, rolled = board_reader.read_with_dice(picture.frame, rolled)
            parts.append(tokens_json(standing, picture.scale))
        return [*parts, dice_json(rolled, picture.scale)] if dice else parts

    return read


def _board_reader(data: Path, name: str) -> BoardReader:
    for part in game_modules("pictures"):
        reader: BoardReader = part.board_reader(data, name)
        return reader
    raise click.NoSuchOption("--board")


def _summary(seen: dict[str, Any]) -> str:
    things = [
        *(card["face"] for card in seen["cards"]),
        *(f"{token['colour']}@{token['cell'] or (token['x'], token['y'])}" for token in seen["tokens"]),
        *(f"[{pips}]" for pips in seen["dice"]),
    ]
    if "board" in seen and not seen["board"]:
        things.insert(0, _("The camera does not see the board"))
    when = f" {seen['t']:.1f} s" if "t" in seen else ""
    doubt = "" if seen["sure"] else f" ({_('unsure')})"
    arms = "".join(f" ← {bearing}°" for bearing in seen.get("arms", ()))
    return f"{seen['file']}{when}: {' '.join(things) or _('nothing')}{doubt}{arms}"
