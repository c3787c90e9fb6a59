"""Typed text, folded so that the ways of typing the same thing compare equal."""

import re
import unicodedata
from typing import Literal

_PIECE = re.compile(r".{1,256}[^\x00-\x7f]{0,256}", re.DOTALL)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_TONE = "[\u0300\u0301\u0303\u0309\u0323]"
_EARLY_TONE = re.compile(rf"(o(?={_TONE}[ae])|u(?={_TONE}y)|qu|gi)({_TONE})([aeiouy][\u0302\u0306\u031b]?)")
"""Vietnamese keyboards put the tone of oa, oe and uy on either vowel, and some put it on the u of qu or the i of gi."""


def normalised(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """In pieces, because `unicodedata` takes quadratic time over a long run of combining marks."""
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))


def caseless(text: str) -> str:
    """Equal for spellings that differ only in case, width, spacing or Unicode form.

    Format 1 told names apart by this, and named files after it, so it never changes.
    """
    return " ".join(normalised("NFKC", text).casefold().split())


def folded(text: str) -> str:
    """Also equal for Hòa and Hoà, for Đ and the Icelandic Ð, and with or without characters that do not show."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = normalised("NFD", caseless(_UNSEEN.sub("", text)).replace("ð", "đ"))
    return normalised("NFC", _EARLY_TONE.sub(r"\1\3\2", letters))
