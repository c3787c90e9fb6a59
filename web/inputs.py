"""Reads what a request sent, or refuses it by name. And sends files back."""

import io
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeVar

from flask import Response, request, send_file

from companion.errors import Malformed, Refusal
from companion.storage.disk import disk_errors

LARGEST_PHOTO = 40_000_000

_Value = TypeVar("_Value")
_KINDS = {int: "integer", str: "string", list: "array", dict: "object", bool: "boolean"}
_UPLOAD_WAIT = 60.0
_upload_turn, _upload_queue = threading.Semaphore(1), threading.Semaphore(8)


def body() -> dict[str, Any]:
    try:
        value = json.loads(request.get_data())
        # Refuses NaN, and half a surrogate pair.
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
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


def strings(name: str) -> list[str]:
    values = field(name, list)
    if not all(isinstance(value, str) for value in values):
        raise Malformed("bad_request", field=name, expected="JSON [string]")
    return values


def flag(name: str) -> bool:
    """A query parameter such as `?hold=1`."""
    return request.args.get(name, "").lower() not in ("", "0", "false", "no")


@contextmanager
def uploaded_file(name: str, most: int) -> Iterator[IO[bytes]]:
    """One upload is unpacked and used at a time. The others wait on disk, and too many are turned away."""
    request.max_content_length = most
    with _holding(_upload_queue, 0), _holding(_upload_turn, _UPLOAD_WAIT):
        with disk_errors():
            files = request.files
        if name not in files:
            raise Malformed("bad_request", field=name, expected="multipart/form-data")
        yield files[name].stream


@contextmanager
def upload(name: str, most: int) -> Iterator[bytes]:
    with uploaded_file(name, most) as file:
        yield file.read()


@contextmanager
def _holding(places: threading.Semaphore, wait: float) -> Iterator[None]:
    if not places.acquire(timeout=wait):
        raise Refusal("too_busy")
    try:
        yield
    finally:
        places.release()


def download(content: bytes | IO[bytes], name: str, mimetype: str) -> Response:
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    return send_file(file, mimetype, as_attachment=True, download_name=name)
