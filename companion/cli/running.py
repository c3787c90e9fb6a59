"""Serves the phones and keeps the process alive until it is told to stop."""

import signal
import threading
from functools import partial

import click
import segno

from companion.games.base import Refusal
from companion.i18n import _
from companion.network import reachable_address
from companion.panel import Panel
from companion.station import Station
from companion.wording import explain

_TICK = 1.0


def run_table(station: Station, panel: Panel | None, hint: str, *, headless_ok: bool = False) -> None:
    """`headless_ok`: there is a real panel, so a port that is taken is waited for rather than fatal."""
    from web import create_app  # after the panel is up, because Flask is slow to import on a Pi
    from web.server import Server

    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_args: stopped.set())
    app, settings, table = create_app(station, panel), station.settings, station.table
    server: Server | None = None
    threading.Thread(target=_check_storage, args=(station,), name="storage", daemon=True).start()
    try:
        while not stopped.is_set():
            if server is None:
                try:
                    server = Server(app, settings.host, settings.port)
                except Refusal as refusal:
                    if not headless_ok:
                        raise
                    if "web" not in table.now.problems:
                        click.echo(explain(refusal), err=True)
                        table.report("web", partial(explain, refusal))
                else:
                    station.address = partial(reachable_address, settings.host, server.port)
                    table.report("web", None)
                    _announce(station, server.port, hint)
            station.watch.tick()
            stopped.wait(_TICK)
    finally:
        if server:
            server.stop()


def _check_storage(station: Station) -> None:
    try:
        station.table.check_storage()
    except Refusal as refusal:
        station.table.report("storage", partial(explain, refusal))


def _announce(station: Station, port: int, hint: str) -> None:
    url = station.join_url or f"http://localhost:{port}/?code={station.access.code}"
    segno.make(url, error="l", micro=False).terminal(compact=True)
    click.echo(_("Open {url} or scan the code above.").format(url=url))
    click.echo(_("Table code: {code}").format(code=station.access.code))
    click.echo(hint)
