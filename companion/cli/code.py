"""`companion code`."""

import os
from pathlib import Path

import click

from companion.access.credentials import Access
from companion.cli.common import data_option
from companion.i18n import _


@click.command()
@data_option
def code(data: Path) -> None:
    """Show the table code, for a table that has no OLED."""
    click.echo(_("Table code: {code}").format(code=Access(data, os.environ.get("COMPANION_CODE")).code))
