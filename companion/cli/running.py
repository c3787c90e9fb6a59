"""Serves the phones and keeps the process alive until it is told to stop."""

import queue
import signal
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.cli.greeter import Greeter
from companion.cli.terminal import Terminal
from companion.device.network import reachable_address
from companion.device.notify import notify
from companion.device.problem_log import log_problems
from companion.errors import Refusal
from companion.panel import Panel
from companion.station import Station
from companion.storage.keeper import StorageKeeper
from companion.wording import explain

if TYPE_CHECKING:
    from flask import Flask

    from web.server import Server

_TICK = 1.0

Chore = Callable[[threading.Event], None]
"""Runs on a thread of its own until the event is set."""


def run_table(
    station: Station,
    panel: Panel | None,
    hint: str,
    *,
    panel_answers: Callable[[], bool] | None = None,
    chores: Callable[[Callable[[], bool]], Sequence[Chore]] = lambda watched: (),
) -> None:
    """With `panel_answers` there is a real panel, so a port that is taken is waited for rather than fatal.

    `chores` is given a function that says whether any phone has the page open.
    """
    stopped = _set_by_signals()
    # After the panel is up, because Flask is slow to import on a Pi.
    from web import create_app
    from web.context import EXTENSION

    app = create_app(station, panel)
    streams = app.extensions[EXTENSION].streams
    log_problems(station.table)
    for chore in (
        StorageKeeper(station.table).run,
        station.watch.think_until,
        *chores(lambda: streams.open > 0),
    ):
        threading.Thread(target=chore, args=(stopped,), daemon=True).start()
    server: Server | None = None
    terminal = Terminal(station, hint)
    greeter = Greeter(station, panel) if panel and panel_answers else None
    try:
        server = _serve(app, station, terminal, patient=panel_answers is not None)
        notify("READY=1")
        while not stopped.wait(_TICK):
            server = server or _serve(app, station, terminal, patient=True)
            station.tick()
            terminal.tick()
            if greeter:
                greeter.tick()
            if (server is None or server.answers()) and (panel_answers is None or panel_answers()):
                notify("WATCHDOG=1")
    finally:
        notify("STOPPING=1")
        if server:
            server.stop()


def _set_by_signals() -> threading.Event:
    """A handler must not set the event itself: it may have interrupted the holder of the event's lock."""
    stopped, received = threading.Event(), queue.SimpleQueue[int]()

    def relay() -> None:
        received.get()
        stopped.set()

    threading.Thread(target=relay, name="signals", daemon=True).start()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _frame: received.put(number))
    return stopped


def _serve(app: "Flask", station: Station, terminal: Terminal, *, patient: bool) -> "Server | None":
    from web.server import Server

    settings, table = station.settings, station.table
    try:
        server = Server(app, settings.host, settings.port)
    except Refusal as refusal:
        if not patient:
            raise
        station.address = lambda: None
        if "web" not in table.now.problems:
            table.report("web", partial(explain, refusal))
        return None
    station.address = partial(reachable_address, settings.host, server.port)
    table.report("web", None)
    terminal.serving(server.port)
    return server
