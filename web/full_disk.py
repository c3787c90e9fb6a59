"""Answers an upload that the disk cannot hold. waitress stores a body before the app sees it, and would hang up."""

import json
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error

from companion.errors import Refusal
from companion.wording import explain


class _NoRoom(Error):
    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        answer = {"error": "storage_failed", "message": explain(Refusal("storage_failed", cause=self.body))}
        return "507 Insufficient Storage", [("Content-Type", "application/json")], json.dumps(answer).encode()


class _Nowhere:
    """Takes the rest of the body, since a browser reads no answer until it has sent it all."""

    def append(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass

    def __len__(self) -> int:
        return 0


class _Request(HTTPRequestParser):
    _cause: str | None = None

    def received(self, data: bytes) -> int:
        try:
            consumed = super().received(data)
        except OSError as error:
            receiver: Any = self.body_rcv
            with suppress(OSError):
                receiver.buf.close()
            receiver.buf, self._cause = _Nowhere(), error.strerror
            consumed = super().received(data)
        if self._cause and self.completed:
            self.error = _NoRoom(self._cause)
        return consumed


class Channel(HTTPChannel):
    parser_class = _Request
