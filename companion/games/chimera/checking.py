"""Answers “is this a Chimera play, and does it beat that one?” away from any game."""

from functools import lru_cache
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import split_words
from companion.games.chimera.rules.cards import UNKNOWN, Cards, card_words
from companion.games.chimera.rules.combinations import STANDARD, Reading, Wild, readings
from companion.games.chimera.rules.judging import check_exists, choose_readings, parse_play
from companion.games.chimera.wording import describe
from companion.i18n import N_, language, speaking
from companion.wording import Voice, explain

_PLAIN = Voice()


def check_play(
    cards: str, over: str | None = None, wild: Wild = STANDARD, voice: Voice = _PLAIN
) -> dict[str, Any]:
    """The object that `companion check --json` prints."""
    found: list[Reading] = []
    over = over if over and over.strip() else None
    try:
        played, found = _read(cards, wild)
        if over is None:
            message = _named(found[0], language()) if voice is _PLAIN else _name(found[0], voice)
            return _answer(found, None, message)
        to_beat = _table_reading(over, wild, voice)
        (best,) = choose_readings(played, found[0] if len(found) == 1 else None, (to_beat,), wild)
        found = [best, *(reading for reading in found if reading != best)]
        phrases = {"reading": describe(best.as_json(), voice), "over": describe(to_beat.as_json(), voice)}
        return _answer(found, True, voice.fill(N_("{reading} beats {over}"), phrases))
    except Refusal as refusal:
        return _answer(found, None if over is None else False, explain(refusal, "chimera", voice))


def _read(text: str, wild: Wild) -> tuple[Cards, list[Reading]]:
    cards, wish = parse_play(split_words(text.lower()), "ace_low")
    if UNKNOWN in cards:
        raise Malformed("unknown_card", word="?")
    check_exists(cards)
    found = readings(cards, wild)
    if wish and wish not in found:
        raise Refusal("not_that_reading", cards=card_words(cards), reading=wish.as_json())
    if not found:
        raise Refusal("not_a_combination", cards=card_words(cards))
    return cards, [wish] if wish else found


def _table_reading(text: str, wild: Wild, voice: Voice) -> Reading:
    try:
        return _read(text, wild)[1][0]
    except Refusal as refusal:
        raise Refusal("bad_play_to_beat", cause=explain(refusal, "chimera", voice)) from refusal


def _name(reading: Reading, voice: Voice) -> str:
    phrase = describe(reading.as_json(), voice)
    return phrase[:1].upper() + phrase[1:]


@lru_cache(maxsize=1024)
def _named(reading: Reading, language: str) -> str:
    with speaking(language):
        return _name(reading, _PLAIN)


def _answer(found: list[Reading], beats: bool | None, message: str) -> dict[str, Any]:
    readings = [reading.as_json() for reading in found]
    return {"legal": bool(found), "readings": readings, "beats": beats, "message": message}
