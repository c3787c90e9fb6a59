"""`companion replay`."""

import sys
from pathlib import Path
from typing import Any

import click

from companion.cli.common import data_option, echo_json, json_option
from companion.errors import Refusal
from companion.i18n import _
from companion.storage.shelves import open_shelves
from companion.storage.textfiles import read_text
from companion.table import records
from companion.wording.common import listed


@click.command()
@click.argument("files", metavar="RECORD...", nargs=-1, required=True)
@json_option
@data_option
def replay(files: tuple[str, ...], as_json: bool, data: Path) -> None:
    """Referee and score written records."""
    shelves, fine = open_shelves(data), True
    for file in files:
        try:
            outcome = records.replay(read_text(Path(file), records.LONGEST_RECORD), shelves)
        except Refusal as refusal:
            outcome = records.Replay(error=refusal, line=refusal.facts.get("line"))
        result = {"file": file} | outcome.as_json()
        fine &= outcome.error is None
        if as_json:
            echo_json(result)
        else:
            click.echo(_summary(result))
    sys.exit(0 if fine else 1)


def _summary(result: dict[str, Any]) -> str:
    if error := result["error"]:
        place = f"{result['file']}:{error['line']}" if error["line"] else result["file"]
        return f"{place}: {error['message']}"
    scores = listed(f"{name} {score}" for name, score in result["scores"].items())
    return f"{result['file']}: {scores} ({_('finished') if result['over'] else _('unfinished')})"
