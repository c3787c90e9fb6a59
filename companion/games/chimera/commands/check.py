"""`companion check`."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from companion.cli.common import data_option, json_option
from companion.games.chimera.checking import check_play
from companion.storage.textfiles import decode_text

_encode = json.JSONEncoder(ensure_ascii=False).encode


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--over", metavar="CARDS", help="The play to beat.")
@json_option
@data_option
def check(cards: tuple[str, ...], over: str | None, as_json: bool, data: Path) -> None:
    """Name a Chimera combination, and say whether it beats another.

    With - for CARDS, read one play per line, with an optional tab and the play to beat.
    """
    show = _encode if as_json else _message
    fine = True
    for lines in _batches() if cards == ("-",) else [[" ".join(cards)]]:
        answers = [
            check_play(played, beaten.strip() or over)
            for played, _, beaten in (line.partition("\t") for line in lines)
        ]
        fine &= all(answer["legal"] and answer["beats"] is not False for answer in answers)
        click.echo("".join(f"{show(answer)}\n" for answer in answers), nl=False)
    sys.exit(0 if fine else 1)


def _message(answer: dict[str, Any]) -> str:
    return str(answer["message"])


def _batches() -> Iterator[list[str]]:
    """The lines of standard input as they come, so that a program can ask and be answered in turn."""
    stream = sys.stdin.buffer
    read = stream.read1 if isinstance(stream, io.BufferedReader) else stream.read
    rest = read(65536)
    if rest.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        rest = decode_text(rest + stream.read()).encode()
    rest = rest.removeprefix(codecs.BOM_UTF8)
    while True:
        whole, newline, rest = rest.rpartition(b"\n")
        if newline:
            yield whole.decode(errors="replace").split("\n")
        if not (more := read(65536)):
            break
        rest += more
    if rest:
        yield [rest.decode(errors="replace")]
