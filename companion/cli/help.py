"""`--help` in the table's language. The docstrings and `help` texts of the commands are messages."""

import inspect
import os
from collections.abc import Iterator
from copy import copy
from pathlib import Path

import click

from companion.cli.common import DATA_VARIABLE, tables_language
from companion.i18n import _, speaking
from companion.storage.shelves import default_data


def translated(command: click.Command) -> click.Command:
    """Help is printed before `--data` is read, so its language is that of the default data folder."""
    with speaking(tables_language(Path(os.environ.get(DATA_VARIABLE) or default_data()))):
        command = copy(command)
        command.params = list(map(copy, command.params))
        for part in helped_parts(command):
            part.help = _(help_message(part))
    if isinstance(command, click.Group):
        command.commands = {name: translated(inner) for name, inner in command.commands.items()}
    return command


def helped_parts(command: click.Command) -> Iterator[click.Command | click.Option]:
    yield command
    yield from (part for part in command.params if isinstance(part, click.Option) and part.help)


def help_message(part: click.Command | click.Option) -> str:
    paragraphs = inspect.cleandoc(part.help or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
