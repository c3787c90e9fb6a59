"""`companion teach`."""

import sys
import unicodedata
from pathlib import Path

import click

from companion.cli.common import data_option
from companion.errors import Refusal
from companion.i18n import _
from companion.watch.decks import Decks, deck_name
from companion.watch.teaching import self_check
from companion.wording import explain
from companion.wording.devices import vision_errors
from vision.imaging.pictures import SUFFIXES, load_picture
from vision.taught import Deck, confusable, cut_card


@click.command()
@click.argument("name")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@data_option
def teach(name: str, folder: Path, data: Path) -> None:
    """Learn a deck from pictures of its cards.

    A picture's label is its folder's name, or else its file name up to the first dot: 7.jpg, 7.b.jpg, 7/a.jpg.
    """
    name = deck_name(name)
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES | {".heic"}
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise click.ClickException(_("There are no pictures in {folder}").format(folder=folder))
    deck, failed = Deck(), 0
    for number, path in enumerate(paths, 1):
        label = unicodedata.normalize(
            "NFC", path.name.split(".")[0] if path.parent == folder else path.parent.name
        )
        try:
            with vision_errors():
                deck = deck.with_card(label, cut_card(load_picture(path).frame))
            click.echo(f"{number}/{len(paths)} {label}", err=True)
        except Refusal as refusal:
            failed += 1
            click.echo(f"{number}/{len(paths)} {path}: {explain(refusal)}", err=True)
    if failed == len(paths):
        raise Refusal("nothing_taught")
    Decks(data).save(name, deck.to_bytes())
    click.echo(self_check(confusable(deck)))
    if failed:
        click.echo(_("Pictures left out: {count}").format(count=failed), err=True)
    sys.exit(1 if failed else 0)
