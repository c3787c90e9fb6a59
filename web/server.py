"""Runs the app on waitress, on a thread of its own."""

import logging
import socket
import threading

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.backup import LARGEST_BACKUP
from companion.games.base import Refusal
from web.context import EXTENSION
from web.streams import MOST_STREAMS

_SILENT_PEER_MS = 25_000


class Server:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app = app
        try:
            listener = socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=256
            )
        except (OSError, UnicodeError, TypeError) as error:
            raise Refusal(
                "port_in_use", port=port, cause=getattr(error, "strerror", None) or str(error)
            ) from error
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # A phone that leaves the Wi-Fi sends no close. Its next heartbeat goes unanswered, and this ends it.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MS)
        self.port: int = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            app,
            sockets=[listener],
            threads=MOST_STREAMS + 16,
            connection_limit=500,
            channel_request_lookahead=1,  # which is what lets a stream notice that its client has gone
            channel_timeout=30,
            max_request_body_size=LARGEST_BACKUP + 1_000_000,
            asyncore_use_poll=True,
            log_socket_errors=False,
            ident="table-companion",
        )
        threading.Thread(target=self._server.run, name="web", daemon=True).start()

    def stop(self) -> None:
        self._app.extensions[EXTENSION].streams.close()
        server = self._server
        server.task_dispatcher.shutdown(timeout=1)
        # waitress's sockets may be closed only on its own thread.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))  # type: ignore[union-attr]
