"""The `companion` command. This is the only package that imports `web`."""

import io
import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from companion.cli.help import translated
from companion.errors import Refusal
from companion.games import game_modules
from companion.wording import explain

_SHARED = ("serve", "demo", "see", "teach", "replay", "code", "pin", "doctor")


def _command_modules() -> dict[str, str]:
    """A command is the function of its own name in a module of that name, here or in a game's `commands`."""
    modules = {name: f"{__name__}.{name}" for name in _SHARED}
    for package in game_modules("commands"):
        for found in pkgutil.iter_modules(package.__path__):
            modules[found.name] = f"{package.__name__}.{found.name}"
    return modules


class _Commands(click.Group):
    """Imports a command's module only when it is used, so that a quick one does not wait for Flask."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_command_modules())

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        module = _command_modules().get(name)
        return translated(getattr(import_module(module), name)) if module else None

    def format_help_text(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        click.Group.format_help_text(translated(self), context, formatter)

    def invoke(self, context: click.Context) -> Any:
        with context:  # keeps the table's language until the error is worded
            try:
                return super().invoke(context)
            except Refusal as refusal:
                raise click.ClickException(explain(refusal)) from refusal
            except BrokenPipeError:
                raise
            except OSError as error:
                raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="table-companion")
def cli() -> None:
    """A camera, a referee and a scoreboard for Chimera and Comet Race."""


def main() -> None:
    # The matrices are small, and on a busy machine NumPy's idle threads triple the time of a reading.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    try:
        cli(prog_name="companion")
    except Exception as error:
        if os.environ.get("COMPANION_DEBUG"):
            raise
        sys.exit(f"Error: {error!r}. This is a bug: set COMPANION_DEBUG=1 to see where.")
