"""Runs the app on waitress, on a thread of its own."""

import json
import logging
import socket
import threading
from typing import Any, ClassVar
from weakref import WeakSet

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import Error, RequestEntityTooLarge

from companion.device.network import listen
from companion.errors import Refusal
from companion.storage.backup import LARGEST_BACKUP
from companion.wording import explain
from web.app import LARGEST_REQUEST
from web.context import EXTENSION
from web.streams import MOST_STREAMS

MOST_UPLOADING = 400_000_000
"""waitress stores a body before the app can refuse it, so this limit is what keeps the disk from filling."""
_SILENT_PEER_MS = 25_000
_ANSWER_TIME = 5.0


class _Refused(Error):
    """A refusal that waitress sends by itself, in the app's form."""

    def __init__(self, status: str, refusal: Refusal) -> None:
        super().__init__(json.dumps({"error": refusal.code, "message": explain(refusal)}))
        self._status = status

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        return self._status, [("Content-Type", "application/json")], self.body.encode()


class _Request(HTTPRequestParser):
    _large: ClassVar["WeakSet[_Request]"] = WeakSet()
    _counting = threading.Lock()

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error = _Refused("413 Content Too Large", Refusal("too_large", most=LARGEST_BACKUP // 1000))
        elif self.body_bytes_received > LARGEST_REQUEST and not self.error:
            with self._counting:
                self._large.add(self)
                if sum(request.body_bytes_received for request in self._large) > MOST_UPLOADING:
                    self.error, self.completed = (
                        _Refused("503 Service Unavailable", Refusal("too_busy")),
                        True,
                    )
        return consumed

    def close(self) -> None:
        with self._counting:
            self._large.discard(self)
        super().close()


class _Channel(HTTPChannel):
    parser_class = _Request

    def handle_close(self) -> None:
        if self.request:  # an upload that was broken off
            self.request.close()
        super().handle_close()


class _Ping:
    """A task for waitress's threads."""

    def __init__(self) -> None:
        self.done = threading.Event()

    def service(self) -> None:
        self.done.set()

    def cancel(self) -> None:
        pass


class Server:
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
            max_request_body_size=LARGEST_BACKUP + 1_000_000,
            asyncore_use_poll=True,
            log_socket_errors=False,
            ident="table-companion",
        )
        server.channel_class = _Channel
        self._server = server
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)
        self._thread.start()

    def answers(self) -> bool:
        """Sends a task the way of a request: through the thread that reads sockets, to one that runs routes."""
        ping = _Ping()
        self._server.trigger.pull_trigger(lambda: self._server.add_task(ping))
        return ping.done.wait(_ANSWER_TIME)

    def stop(self) -> None:
        self._app.extensions[EXTENSION].streams.close()
        server = self._server
        server.task_dispatcher.shutdown(timeout=1)
        # waitress's sockets may be closed only on its own thread.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        self._thread.join(1)
