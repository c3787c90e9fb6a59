"""What a running table tells whoever started it. Secrets go to a terminal only, and never to a log."""

import sys
from contextlib import suppress

import click
import segno

from companion.cli.pin import show_new_pin
from companion.errors import Refusal
from companion.i18n import _
from companion.station import Station
from companion.wording import explain


class Terminal:
    """Prints the way in once the table serves, and again whenever the code changes."""

    def __init__(self, station: Station, hint: str) -> None:
        self._station = station
        self._hint = hint
        self._port = 0
        self._code_shown: str | None = None

    def serving(self, port: int) -> None:
        self._port = port
        if sys.stdout.isatty():
            self._show_code()
            self._show_first_pin()
        else:
            click.echo(
                _("Open {url}").format(url=f"http://{self._station.address() or f'localhost:{port}'}/")
            )
            click.echo(_("The command `companion code` shows the table code."))
        if not self._station.access.has_pin:
            click.echo(explain(Refusal("no_pin")))
        click.echo(self._hint)

    def tick(self) -> None:
        """A new party's code is shown too, since a laptop has no panel to read it from."""
        if self._code_shown not in (None, self._station.access.code):
            self._show_code()

    def _show_code(self) -> None:
        code = self._code_shown = self._station.access.code
        url = self._station.join_url or f"http://localhost:{self._port}/?code={code}"
        segno.make(url, error="l", micro=False).terminal(compact=True)
        click.echo(_("Open {url} or scan the code above.").format(url=url))
        click.echo(_("Table code: {code}").format(code=code))

    def _show_first_pin(self) -> None:
        access = self._station.access
        if not access.has_pin and not access.file.record.pin_lost:
            with suppress(Refusal):  # the disk takes nothing, which the table reports
                show_new_pin(access)
