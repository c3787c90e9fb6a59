"""What the commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.i18n import speaking
from companion.settings import load_settings
from companion.storage.preferences import Preferences
from companion.storage.shelves import default_data

DATA_VARIABLE = "COMPANION_DATA"

_Command = TypeVar("_Command", bound=Callable[..., Any])


def data_option(command: _Command) -> _Command:
    """Passes `data`, the folder of games, taught decks and boards."""
    return click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        default=default_data,
        envvar=DATA_VARIABLE,
        callback=_speak_tables_language,
        help="Folder of games, taught decks and boards. Default: your data folder.",
    )(command)


def json_option(command: _Command) -> _Command:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")(command)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def tables_language(data: Path) -> str:
    return Preferences(data, load_settings(None)[0].language).language


def _speak_tables_language(context: click.Context, option: click.Parameter, data: Path) -> Path:
    context.find_root().with_resource(speaking(tables_language(data)))
    return data
