"""Every message of the Python code and of the page's scripts is translated, and can be drawn."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from companion.cli import cli
from companion.cli.help import help_message, helped_parts
from companion.i18n import LANGUAGES, catalogues
from companion.panel import font
from web.strings import page_messages

ROOT = Path(__file__).parents[1]
each_language = pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])


def last_form(text):
    return text if isinstance(text, str) else text[-1]


def messages_in(path):
    """Babel's extractor misses calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext"):
            yield from [argument.value for argument in node.args[:2] if isinstance(argument, ast.Constant)][
                -1:
            ]


@cache
def python_messages():
    paths = (path for package in ("companion", "web") for path in (ROOT / package).rglob("*.py"))
    commands = [cli, *(cli.get_command(None, name) for name in cli.list_commands(None))]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    helps = (help_message(part) for command in commands for part in helped_parts(command))
    return {*helps, *(message for path in paths for message in messages_in(path))}


@cache
def catalogue(language):
    pairs = []
    for path in catalogues(language):
        with path.open("rb") as file:
            pairs += [(last_form(entry.id), last_form(entry.string)) for entry in read_po(file) if entry.id]
    return pairs


def blanks(text):
    return set(re.findall(r"\{(\w+)", text))


@each_language
def test_no_message_is_untranslated(language):
    translated = {message for message, text in catalogue(language) if text}
    assert sorted({*python_messages(), *page_messages()} - translated) == []


@each_language
def test_translations_have_the_same_blanks(language):
    assert [message for message, text in catalogue(language) if blanks(message) != blanks(text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_oled_has_every_glyph(language):
    texts = [text for message, text in catalogue(language) if message in python_messages()]
    letters = set("".join(texts or python_messages()))
    assert {letter for letter in letters - {"\n"} if font.glyph(letter) is None} == set()
