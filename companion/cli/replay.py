"""`companion replay`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from companion.cli.common import data_option, echo_json, json_option
from companion.errors import Refusal
from companion.i18n import _
from companion.storage.shelves import open_shelves
from companion.storage.textfiles import read_text
from companion.table import records
from companion.watch import tape
from companion.watch.open_questions import WordedQuestion
from companion.wording.common import listed


@click.command()
@click.argument("files", metavar="RECORD...", nargs=-1, required=True)
@json_option
@data_option
def replay(files: tuple[str, ...], as_json: bool, data: Path) -> None:
    """Referee and score written records, or tapes of the camera."""
    shelves, fine = open_shelves(data), True
    for file in files:
        asked: list[WordedQuestion] = []
        try:
            if _is_tape(Path(file)):
                outcome, asked = tape.replay(read_text(Path(file), tape.LONGEST_TAPE), shelves)
            else:
                outcome = records.replay(read_text(Path(file), records.LONGEST_RECORD), shelves)
        except Refusal as refusal:
            outcome = records.Replay(error=refusal, line=refusal.facts.get("line"))
        result = {"file": file} | outcome.as_json()
        if asked:
            result["questions"] = [question.text for question in asked]
        fine &= outcome.error is None
        if as_json:
            echo_json(result)
        else:
            click.echo("\n  ".join([_summary(result), *result.get("questions", ())]))
    sys.exit(0 if fine else 1)


def _is_tape(path: Path) -> bool:
    """A record may come through a pipe, which can be read only once, so only a plain file is looked into."""
    with suppress(OSError, ValueError):  # reading it as a record says what is wrong
        if path.is_file():
            with path.open("rb") as file:
                return tape.is_tape(file.read(64).decode("utf-8-sig", "replace"))
    return False


def _summary(result: dict[str, Any]) -> str:
    if error := result["error"]:
        place = f"{result['file']}:{error['line']}" if error["line"] else result["file"]
        return f"{place}: {error['message']}"
    scores = listed(f"{name} {score}" for name, score in result["scores"].items())
    return f"{result['file']}: {scores} ({_('finished') if result['over'] else _('unfinished')})"
