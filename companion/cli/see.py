"""`companion see`."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from companion.cli.common import data_option, echo_json, json_option
from companion.decks import Decks
from companion.games.base import Refusal
from companion.i18n import _
from companion.preferences import POKER, WHOLE_FRAME
from companion.seeing import cards_json, see_json
from companion.wording import explain
from companion.wording.devices import vision_errors
from vision.annotate import save_annotated
from vision.pictures import Picture, load_picture

Reader = Callable[[Picture], dict[str, Any]]


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--deck", metavar="NAME", help="A taught deck. Default: any poker deck.")
@click.option(
    "--annotate",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save marked copies here.",
)
@json_option
@data_option
def see(images: tuple[str, ...], deck: str | None, annotate: Path | None, as_json: bool, data: Path) -> None:
    """Read pictures with the code that reads the camera."""

    with vision_errors():
        readers = [_card_reader(data, deck or POKER)]
    fine = True
    for image in images:
        try:
            with vision_errors():
                picture = load_picture(Path(image))
        except Refusal as refusal:
            fine = False
            click.echo(f"{image}: {explain(refusal)}", err=True)
            if as_json:
                echo_json(
                    see_json(image, 0, {"sure": False, "error": refusal.code, "message": explain(refusal)})
                )
            continue
        started = time.perf_counter()
        parts = [read(picture) for read in readers]
        seen = see_json(image, 1000 * (time.perf_counter() - started), *parts)
        if annotate:
            save_annotated(picture, seen, annotate, Path(image).stem)
        if as_json:
            echo_json(seen)
        else:
            click.echo(_summary(seen))
    sys.exit(0 if fine else 1)


def _card_reader(data: Path, deck: str) -> Reader:
    reader = Decks(data).assignment(deck).reader()

    def read(picture: Picture) -> dict[str, Any]:
        scene, _frame = reader.look(lambda: picture.frame, WHOLE_FRAME)
        return cards_json(scene, picture.scale, taught=deck != POKER)

    return read


def _summary(seen: dict[str, Any]) -> str:
    things = [
        *(card["face"] for card in seen["cards"]),
        *(f"{token['colour']}@{token['cell'] or (token['x'], token['y'])}" for token in seen["tokens"]),
        *(f"[{pips}]" for pips in seen["dice"]),
    ]
    return f"{seen['file']}: {' '.join(things) or _('nothing')}" + (
        "" if seen["sure"] else f" ({_('unsure')})"
    )
