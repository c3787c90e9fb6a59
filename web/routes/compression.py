"""Sends scripts and styles compressed, since a Pi's hotspot is slow and several phones join at once."""

import gzip
from functools import lru_cache

from flask import Blueprint, Response, request

routes = Blueprint("compression", __name__)

_KINDS = ("text/javascript", "text/css")
_compressed = lru_cache(maxsize=128)(gzip.compress)


@routes.after_app_request
def compress(response: Response) -> Response:
    if response.mimetype in _KINDS and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(_compressed(response.get_data()))
            response.content_encoding = "gzip"
    return response
