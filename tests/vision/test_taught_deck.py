"""A taught deck and its file."""

import base64
import io
import json
import zipfile

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.taught import Deck, DeckError, deck

VERSION_1 = base64.b64decode(
    "UEsDBBQAAAAAAAAAIQDP5YOBdQAAAHUAAAAJAAAAZGVjay5qc29uewogImZvcm1hdCI6ICJ0YWJsZS1jb21wYW5pb24tZGVjayIsCiAi"
    "dmVyc2lvbiI6IDEsCiAiY2FyZHMiOiBbCiAgewogICAibGFiZWwiOiAiSCIsCiAgICJwaWN0dXJlIjogIjAwMC5qcGciCiAgfQogXQp9"
    "UEsDBBQAAAAAAAAAIQCr7BzLgAIAAIACAAAHAAAAMDAwLmpwZ//Y/+AAEEpGSUYAAQEAAAEAAQAA/9sAQwADAgICAgIDAgICAwMDAwQG"
    "BAQEBAQIBgYFBgkICgoJCAkJCgwPDAoLDgsJCQ0RDQ4PEBAREAoMEhMSEBMPEBAQ/9sAQwEDAwMEAwQIBAQIEAsJCxAQEBAQEBAQEBAQ"
    "EBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQ/8AAEQgAGAAQAwERAAIRAQMRAf/EAB8AAAEFAQEBAQEBAAAAAAAA"
    "AAABAgMEBQYHCAkKC//EALUQAAIBAwMCBAMFBQQEAAABfQECAwAEEQUSITFBBhNRYQcicRQygZGhCCNCscEVUtHwJDNicoIJChYXGBka"
    "JSYnKCkqNDU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6g4SFhoeIiYqSk5SVlpeYmZqio6Slpqeoqaqys7S1tre4"
    "ubrCw8TFxsfIycrS09TV1tfY2drh4uPk5ebn6Onq8fLz9PX29/j5+v/EAB8BAAMBAQEBAQEBAQEAAAAAAAABAgMEBQYHCAkKC//EALUR"
    "AAIBAgQEAwQHBQQEAAECdwABAgMRBAUhMQYSQVEHYXETIjKBCBRCkaGxwQkjM1LwFWJy0QoWJDThJfEXGBkaJicoKSo1Njc4OTpDREVG"
    "R0hJSlNUVVZXWFlaY2RlZmdoaWpzdHV2d3h5eoKDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW"
    "19jZ2uLj5OXm5+jp6vLz9PX29/j5+v/aAAwDAQACEQMRAD8A8Mr+rT8XCgAoAKACgAoA/9lQSwECFAMUAAAAAAAAACEAz+WDgXUAAAB1"
    "AAAACQAAAAAAAAAAAAAAgAEAAAAAZGVjay5qc29uUEsBAhQDFAAAAAAAAAAhAKvsHMuAAgAAgAIAAAcAAAAAAAAAAAAAAIABnAAAADAw"
    "MC5qcGdQSwUGAAAAAAIAAgBsAAAAQQMAAAAA"
)
"""A file as the first release wrote it. Every release must open it, so it is never written anew."""


def plain(colour, height=90, width=60):
    return np.full((height, width, 3), colour, np.uint8)


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def archive(members, method=zipfile.ZIP_DEFLATED, **index):
    index = {"format": deck.FORMAT, "version": 1, "cards": [{"label": "7", "picture": "a"}]} | index
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as zipped:
        for name, data in ({"deck.json": json.dumps(index)} | members).items():
            zipped.writestr(name, data)
    return file.getvalue()


def refusal(action, *arguments):
    with pytest.raises(DeckError) as caught:
        action(*arguments)
    return caught.value.code


def test_a_deck_comes_back_from_its_file_with_any_script_in_its_labels():
    taught = Deck()
    for label, colour in [("Tỳ Hưu", 40), ("../貔貅", 120), ("Tỳ Hưu", 200)]:
        taught = taught.with_card(label, plain(colour))
    opened = Deck.from_bytes(taught.to_bytes())
    assert opened == taught
    assert opened.labels == ("Tỳ Hưu", "../貔貅")
    assert [round(picture.mean()) for picture in opened.pictures("Tỳ Hưu")] == [40, 200]
    assert opened.without("Tỳ Hưu").labels == ("../貔貅",)


def test_the_first_format_still_opens():
    opened = Deck.from_bytes(VERSION_1)
    assert opened.labels == ("H",)
    assert np.allclose(opened.pictures("H")[0], plain((200, 90, 30), 24, 16), atol=3)


def test_keys_and_members_that_a_later_release_adds_are_passed_over():
    assert Deck.from_bytes(archive({"a": jpeg(plain(9)), "notes": "x"}, maker="someone")).labels == ("7",)


def test_pictures_are_kept_upright_and_small():
    assert Deck().with_card("1", plain(9, 1000, 1600)).pictures("1")[0].shape == (400, 250, 3)


@pytest.mark.parametrize("label", ["", "  ", "a\nb", "x" * 81, "\ud800"], ids=ascii)
def test_a_bad_label_is_refused(label):
    assert refusal(Deck().with_card, label, plain(9)) == "bad_label"


@pytest.mark.parametrize("picture", [plain(9, 8, 8), plain(9, 4000, 40), plain(9)[..., 0], plain(9) / 2])
def test_a_bad_picture_is_refused(picture):
    assert refusal(Deck().with_card, "1", picture) == "bad_picture"


@pytest.mark.parametrize(("limit", "value"), [("MAX_PICTURES", 1), ("MAX_PICTURE_BYTES", 1200)])
def test_a_deck_cannot_grow_past_what_opens(monkeypatch, limit, value):
    monkeypatch.setattr(deck, limit, value)
    assert refusal(Deck().with_card("1", plain(9)).with_card, "2", plain(9)) == "too_large"


FILES = {
    "empty": (b"", "not_a_deck"),
    "a photo": (jpeg(plain(9)), "not_a_deck"),
    "another format": (archive({}, format="other"), "not_a_deck"),
    "a version in words": (archive({}, version="one"), "not_a_deck"),
    "a later version": (archive({}, version=2), "newer_format"),
    "a missing picture": (archive({}), "not_a_deck"),
    "a PNG": (archive({"a": cv2.imencode(".png", plain(9))[1].tobytes()}), "not_a_deck"),
    "a number for a label": (archive({}, cards=[{"label": 7, "picture": "a"}]), "not_a_deck"),
    "endless nesting": (archive({"deck.json": "[" * 100_000}), "not_a_deck"),
    "unbounded packing": (archive({"a": jpeg(plain(9))}, zipfile.ZIP_BZIP2), "not_a_deck"),
    "a member that swells": (archive({"a": bytes(5_000_000)}), "too_large"),
    "a huge picture": (archive({"a": jpeg(plain(9, 900, 600))}), "too_large"),
    "too many cards": (archive({}, cards=[{"label": "7", "picture": "a"}] * 501), "too_large"),
    "too many members": (archive(dict.fromkeys(map(str, range(2100)), "")), "too_large"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_bad_file_is_refused_with_its_cause(kind):
    data, code = FILES[kind]
    assert refusal(Deck.from_bytes, data) == code


def test_a_damaged_file_is_refused_or_else_opens_unchanged():
    whole = Deck().with_card("7", plain(9))
    data, refused = whole.to_bytes(), 0
    for place in range(0, len(data), 3):
        for damaged in (data[:place], data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]):
            try:
                assert Deck.from_bytes(damaged) == whole
            except DeckError:
                refused += 1
    assert refused > len(data) / 2


def test_corrections_stay_apart_from_the_lesson_and_can_be_forgotten():
    plain = [np.full((60, 40, 3), level, np.uint8) for level in (50, 100, 150)]
    lesson = Deck().with_card("1", plain[0]).with_card("2", plain[1])
    played = Deck.from_bytes(lesson.with_card("1", plain[2], corrected=True).to_bytes())
    assert [card.corrected for card in played.cards] == [False, False, True]
    assert played.without_corrections().to_bytes() == lesson.to_bytes()
    assert [card.label for card in played.without_card(0).cards] == ["2", "1"]


@given(st.text(max_size=12), st.booleans())
def test_any_label_is_refused_or_comes_back_from_the_file(label, corrected):
    try:
        taught = Deck().with_card(label, plain(90), corrected)
    except DeckError as error:
        assert error.code == "bad_label"
    else:
        assert Deck.from_bytes(taught.to_bytes()) == taught
