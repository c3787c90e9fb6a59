"""Keeps request bodies from filling the disk. waitress stores each whole, before the app can ask who sent it."""

import errno
import json
import os
import shutil
import tempfile
from contextlib import suppress
from copy import copy
from http import HTTPStatus
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from companion.errors import Refusal
from companion.storage.backup import LARGEST_BACKUP
from companion.storage.disk import not_stored
from companion.wording import explain

KEPT_FREE = 100_000_000
"""Bytes that no body may take, so that moves are stored whatever is being uploaded."""
_RESTORE = "/page/owner/restore"


class _Refused(Error):
    """A refusal that waitress sends by itself, in the app's form."""

    def __init__(self, status: HTTPStatus, refusal: Refusal) -> None:
        super().__init__(json.dumps({"error": refusal.code, "message": explain(refusal)}))
        self._status = f"{status.value} {status.phrase}"

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        return self._status, [("Content-Type", "application/json")], self.body.encode()


class _Nowhere:
    """Takes the rest of a body, since a browser reads no answer until it has sent it all."""

    def append(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass

    def __len__(self) -> int:
        return 0


class _Request(HTTPRequestParser):
    path: str
    _failure: OSError | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path == _RESTORE:
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = LARGEST_BACKUP

    def received(self, data: bytes) -> int:
        try:
            self._check_room()
            consumed = super().received(data)
        except OSError as error:
            receiver: Any = self.body_rcv
            with suppress(OSError):
                receiver.buf.close()
            receiver.buf, self._failure = _Nowhere(), error
            consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            refusal = Refusal("too_large", most=self.adj.max_request_body_size // 1000)
            self.error = _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, refusal)
        elif self._failure and self.completed:
            self.error = _Refused(HTTPStatus.INSUFFICIENT_STORAGE, not_stored(self._failure))
        return consumed

    def _check_room(self) -> None:
        on_disk = self._failure is None and self.body_bytes_received > self.adj.inbuf_overflow
        if on_disk and shutil.disk_usage(tempfile.gettempdir()).free < KEPT_FREE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class Channel(HTTPChannel):
    parser_class = _Request
