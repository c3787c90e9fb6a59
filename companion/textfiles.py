"""Decodes text files as editors and Windows save them."""

import codecs
import unicodedata

from companion.games.base import Malformed


def decode_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, with or without a BOM. Returns NFC text whose lines end in a line feed."""
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[0:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # A legacy code page cannot be told from another, and a guess would change people's names.
        raise Malformed("bad_encoding", line=data.count(b"\n", 0, error.start) + 1) from error
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
