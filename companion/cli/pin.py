"""`companion pin`."""

import os
from pathlib import Path

import click

from companion.access.access_file import new_digits
from companion.access.credentials import Access
from companion.cli.common import data_option
from companion.i18n import _


@click.command()
@click.option("--choose", is_flag=True, help="Type a PIN of your own.")
@click.option("--if-missing", is_flag=True, help="Leave a table that has a PIN as it is.")
@data_option
def pin(choose: bool, if_missing: bool, data: Path) -> None:
    """Make a new owner's PIN, and show it. A table that is running takes it at once."""
    access = Access(data, os.environ.get("COMPANION_CODE"), os.environ.get("COMPANION_PIN"))
    if if_missing and access.has_pin:
        return
    if choose:
        again = _("The same PIN again")
        access.set_pin(click.prompt(_("New PIN, 4 to 8 digits"), hide_input=True, confirmation_prompt=again))
        click.echo(_("The PIN is set"))
    else:
        show_new_pin(access)


def show_new_pin(access: Access) -> None:
    digits = new_digits()
    access.set_pin(digits)
    click.echo(_("Owner's PIN: {pin}").format(pin=digits))
    click.echo(_("Write it down: it is not shown again. The command `companion pin` makes a new one."))
