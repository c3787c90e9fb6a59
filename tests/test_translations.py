"""Every message of the Python code and of the page's scripts is translated, and can be drawn."""

import re

import pytest

from companion.i18n import LANGUAGES, pgettext, speaking
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from tools.messages import ON_A_KEY, read_catalogue, templates

pytestmark = pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])


@pytest.fixture(scope="module")
def wanted():
    return templates()


def last_form(text):
    return text if isinstance(text, str) else text[-1]


def keys(catalogue):
    return {(message.id, message.context) for message in catalogue if message.id}


def translated(wanted, language):
    """Each message as the source has it, with its English and its translation."""
    for folder, template in wanted.items():
        catalogue = read_catalogue(folder, language)
        for message in filter(lambda message: message.id, template):
            known = catalogue.get(message.id, message.context)
            yield message, last_form(message.id), last_form(known.string) if known else ""


def test_each_catalogue_has_its_messages_and_no_other(wanted, language):
    for folder, template in wanted.items():
        assert keys(read_catalogue(folder, language)) == keys(template), "Run `make messages`"


def test_every_message_is_translated_with_the_same_blanks(wanted, language):
    def blanks(text):
        return set(re.findall(r"\{(\w+)", text))

    found = translated(wanted, language)
    assert [english for _, english, text in found if not text or blanks(english) != blanks(text)] == []


def test_the_oled_has_every_glyph_and_labels_fit_their_keys(wanted, language):
    in_python = [
        found
        for found in translated(wanted, language)
        if any(path.endswith(".py") for path, _ in found[0].locations)
    ]
    letters = {letter for _, english, text in in_python for letter in english + text} - {"\n"}
    assert {letter for letter in letters if font.glyph(letter) is None} == set()
    labels = [text for message, _, text in in_python if ON_A_KEY in message.auto_comments]
    assert labels and [text for text in labels if font.width(text) > KEY_ROOM] == []


def test_a_message_with_a_context_is_found_in_its_games_catalogue(language):
    with speaking(language):
        assert pgettext("Chimera's deck", "The box's cards") != "The box's cards"
