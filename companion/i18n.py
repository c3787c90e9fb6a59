"""gettext for a program that speaks several languages at once: each thread has its own."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LANGUAGES = {"en": "English", "vi": "Tiếng Việt", "zh_Hant": "繁體中文"}
LOCALE = Path(__file__).parent / "locale"

_language = ContextVar("language", default="en")


def catalogues(language: str) -> list[Path]:
    """The language's `.po` files: the shared one, and then each game's."""
    return [*LOCALE.glob(f"{language}.po"), *sorted(LOCALE.parent.glob(f"games/*/locale/{language}.po"))]


@cache
def translations(language: str) -> NullTranslations:
    """Every `.po` file of the language, compiled in memory so that there is no build step."""
    merged = NullTranslations()
    for path in catalogues(language):
        from babel.messages import mofile, pofile  # slow to import, and English never needs it

        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
        compiled.seek(0)
        merged.add_fallback(GNUTranslations(compiled))
    return merged


def language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def match_language(tag: str) -> str | None:
    """Ours for a tag such as `vi-VN`, `zh_TW` or `en`."""
    base = tag.replace("-", "_").split("_")[0].lower()
    return next((ours for ours in LANGUAGES if ours.split("_")[0] == base), None)


def _(message: str) -> str:
    return translations(_language.get()).gettext(message)


def pgettext(context: str, message: str) -> str:
    """For an English text that has more than one meaning."""
    return translations(_language.get()).pgettext(context, message)


def ngettext(one: str, many: str, count: int) -> str:
    return translations(_language.get()).ngettext(one, many, count)


def N_(message: str) -> str:
    """Marks a message in a table for extraction. It is translated where it is used."""
    return message
