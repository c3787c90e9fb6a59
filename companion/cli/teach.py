"""`companion teach`."""

import mimetypes
import sys
import unicodedata
from pathlib import Path

import click

from companion.cli.common import data_option
from companion.errors import Refusal
from companion.i18n import _
from companion.watch.decks import Decks, deck_name
from companion.watch.teaching import Taught
from companion.wording import explain
from companion.wording.devices import vision_errors
from vision.imaging.pictures import SUFFIXES, load_picture
from vision.taught import Deck, confusable, cut_card, review

_UNLISTED = {".dng", ".heic", ".heif", ".jxl"}
"""Pictures that Python's own list of types may lack."""


@click.command()
@click.argument("name")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--replace", is_flag=True, help="Replace a deck of that name. It can be brought back on the page."
)
@data_option
def teach(name: str, folder: Path, replace: bool, data: Path) -> None:
    """Learn a deck from pictures of its cards.

    A picture's label is its folder's name, or else its file name up to the first dot: 7.jpg, 7.b.jpg, 7/a.jpg.
    """
    name, decks = deck_name(name), Decks(data)
    if decks.has(name) and not replace:
        raise click.ClickException(
            _("There is a deck called “{name}” already. Add --replace to replace it").format(name=name)
        )
    paths = [
        path for path in sorted(folder.rglob("*")) if _is_shown(path.relative_to(folder)) and path.is_file()
    ]
    if not paths:
        raise click.ClickException(_("There are no pictures in {folder}").format(folder=folder))
    deck, taken = Deck(), []
    for number, path in enumerate(paths, 1):
        label = unicodedata.normalize(
            "NFC", path.name.split(".")[0] if path.parent == folder else path.parent.name
        )
        try:
            with vision_errors():
                deck = deck.with_card(label, cut_card(load_picture(path).frame))
            taken.append(path)
            click.echo(f"{number}/{len(paths)} {label}", err=True)
        except Refusal as refusal:
            click.echo(f"{number}/{len(paths)} {path}: {explain(refusal)}", err=True)
    if taken:
        found = review(deck)
        for place in sorted({*found.not_cards, *dict(found.strays)}, reverse=True):
            unlike = Refusal("lesson_suspects", cards=[deck.cards[place].label])
            click.echo(f"{taken[place]}: {explain(unlike)}", err=True)
            deck = deck.without_card(place)
    failed = len(paths) - len(deck.cards)
    if not deck.cards:
        raise Refusal("nothing_taught")
    decks.put(name, deck.to_bytes(), replace=replace)
    click.echo(Taught(confusable(deck), []).sentence())
    if failed:
        click.echo(_("Pictures left out: {count}").format(count=failed), err=True)
    sys.exit(1 if failed else 0)


def _is_shown(path: Path) -> bool:
    """Whether a file is meant as a picture, in a format that can be read or not. Hidden files are not."""
    kind = mimetypes.guess_type(path.name)[0] or ""
    is_picture = kind.startswith("image/") or path.suffix.lower() in SUFFIXES | _UNLISTED
    return is_picture and not any(part.startswith((".", "__MACOSX")) for part in path.parts)
