"""Runs the app on waitress, on a thread of its own."""

import logging
import socket
import threading
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.device.network import listen
from web.bodies import Channel
from web.context import EXTENSION
from web.streams import MOST_STREAMS

_LARGEST_BODY = 100_000_000
"""Each route has a lower limit of its own, but for a restore: see `bodies.py`."""
_SILENT_PEER_MS = 25_000
_ANSWER_TIME = 5.0


class _Ping:
    """A task for waitress's threads."""

    def __init__(self) -> None:
        self.done = threading.Event()

    def service(self) -> None:
        self.done.set()

    def cancel(self) -> None:
        pass


class Server:
    """Listens from the moment that it is made until `stop`. Raises `Refusal` if the port cannot be had."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app = app
        listener = listen(host, port)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # A phone that leaves the Wi-Fi sends no close. Its next heartbeat goes unanswered, and this ends it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MS)
        self.port: int = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server: Any = create_server(
            app,
            sockets=[listener],
            threads=MOST_STREAMS + 16,
            connection_limit=500,
            channel_request_lookahead=1,  # which is what lets a stream notice that its client has gone
            channel_timeout=30,
            max_request_body_size=_LARGEST_BODY,
            # What each of those connections may hold in memory.
            max_request_header_size=32_000,
            inbuf_overflow=64_000,
            log_socket_errors=False,
            ident="table-companion",
        )
        server.channel_class = Channel
        self._server = server
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def answers(self) -> bool:
        """Sends a task the way of a request: through the thread that reads sockets, to one that runs routes."""
        ping = _Ping()
        self._server.trigger.pull_trigger(lambda: self._server.add_task(ping))
        return ping.done.wait(_ANSWER_TIME)

    def stop(self) -> None:
        self._app.extensions[EXTENSION].streams.close()
        self._server.task_dispatcher.shutdown(timeout=1)
        self._stopped.set()
        self._server.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._server._map)

    def _run(self) -> None:
        """waitress's own loop, in turns, so that it has ended before its sockets are closed."""
        server = self._server
        while not self._stopped.is_set():
            wasyncore.loop(timeout=1, use_poll=True, map=server._map, count=1)
            # It times idle connections by the date, which a Pi may set back.
            now = time.time()
            if server.next_channel_cleanup > now + server.adj.cleanup_interval:
                server.next_channel_cleanup = now
                for channel in server.active_channels.values():
                    channel.last_activity = min(channel.last_activity, now)
