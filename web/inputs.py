"""Reads what a request sent, or refuses it by name. And sends files back."""

import io
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import Response, request, send_file

from companion.errors import Malformed, Refusal

LARGEST_PHOTO = 40_000_000

_Value = TypeVar("_Value")
_KINDS = {int: "integer", str: "string", list: "array", dict: "object", bool: "boolean"}
_UPLOAD_WAIT = 60.0
_upload_turn = threading.Lock()
_upload_queue = threading.BoundedSemaphore(8)


def body() -> dict[str, Any]:
    try:
        value = json.loads(request.get_data())
        json.dumps(
            value, ensure_ascii=False, allow_nan=False
        ).encode()  # refuses NaN and half a surrogate pair
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Malformed("bad_request", field="body", expected="JSON object")
    return value


def field(name: str, kind: type[_Value], default: _Value | None = None) -> _Value:
    value = body().get(name)
    value = default if value is None else value
    if type(value) is not kind:
        raise Malformed("bad_request", field=name, expected=f"JSON {_KINDS[kind]}")
    return value


@contextmanager
def upload(name: str, most: int) -> Iterator[bytes]:
    """One upload is in memory at a time. The others wait on disk, and too many are turned away."""
    request.max_content_length = most
    try:
        files = request.files
    except OSError as error:
        raise Refusal("storage_failed", cause=error.strerror) from error
    if name not in files:
        raise Malformed("bad_request", field=name, expected="multipart/form-data")
    if not _upload_queue.acquire(blocking=False):
        raise Refusal("too_busy")
    try:
        if not _upload_turn.acquire(timeout=_UPLOAD_WAIT):
            raise Refusal("too_busy")
        try:
            yield files[name].read()
        finally:
            _upload_turn.release()
    finally:
        _upload_queue.release()


def download(data: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(data), mimetype, as_attachment=True, download_name=name)
