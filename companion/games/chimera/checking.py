"""Answers “is this a Chimera play, and does it beat that one?” away from any game."""

from functools import lru_cache
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import split_words
from companion.games.chimera.rules.cards import UNKNOWN, Cards, card_words
from companion.games.chimera.rules.combinations import STANDARD, Reading, Wild, readings
from companion.games.chimera.rules.judging import check_exists, choose_readings, parse_play
from companion.games.chimera.wording import judged
from companion.i18n import language, speaking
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
            message = (
                _named(found[0], language()) if voice is _PLAIN else judged(found[0].as_json(), None, voice)
            )
            return _answer(found, None, message)
        to_beat = _table_reading(over, wild, voice)
        (best,) = choose_readings(played, found[0] if len(found) == 1 else None, (to_beat,), wild)
        found = [best, *(reading for reading in found if reading != best)]
        return _answer(found, True, judged(best.as_json(), to_beat.as_json(), voice))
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


@lru_cache(maxsize=1024)
def _named(reading: Reading, language: str) -> str:
    with speaking(language):
        return judged(reading.as_json(), None, _PLAIN)


def _answer(found: list[Reading], beats: bool | None, message: str) -> dict[str, Any]:
    readings = [reading.as_json() for reading in found]
    return {"legal": bool(found), "readings": readings, "beats": beats, "message": message}
