"""Decides whether cards may be played, and as what."""

from collections.abc import Mapping, Sequence

from companion.errors import Malformed, Refusal
from companion.games.base import Words
from companion.games.chimera.rules.cards import (
    COPIES,
    TEXT,
    UNKNOWN,
    Cards,
    card_words,
    parse_card,
    parse_played_cards,
)
from companion.games.chimera.rules.combinations import KINDS, Reading, Wild, beating_any
from companion.games.chimera.rules.hidden import possible_readings


def parse_play(words: Words, poker_order: str) -> tuple[Cards, Reading | None]:
    """Reads `3 4 5 6 P`, or `3 4 5 6 P as straight 6` with the reading that it asks for."""
    if "as" not in words:
        return parse_played_cards(words, poker_order), None
    split = words.index("as")
    cards, wish = parse_played_cards(words[:split], poker_order), words[split + 1 :]
    if len(wish) != 2 or wish[0] not in KINDS:
        raise Malformed("bad_reading")
    return cards, Reading(wish[0], parse_card(wish[1], poker_order), len(cards))


def play_words(cards: Cards, reading: Reading | None, wild: Wild) -> Words:
    """The reverse of `parse_play`. The reading is spelled out if there is more than one."""
    if reading and len(possible_readings(cards, wild)) > 1:
        return (*card_words(cards), "as", reading.kind, TEXT[reading.rank])
    return tuple(card_words(cards))


def check_exists(cards: Cards, unseen: Mapping[int, int] = COPIES) -> None:
    for card in set(cards) - {UNKNOWN}:
        if cards.count(card) > unseen[card]:
            gone = COPIES[card] - unseen[card]
            raise Refusal("no_such_card", can_stand=True, card=TEXT[card], copies=COPIES[card], gone=gone)


def choose_readings(
    cards: Cards, wish: Reading | None, over: Sequence[Reading], wild: Wild, *, stand: bool = False
) -> tuple[Reading, ...]:
    """What the cards count as, on a play that counts as any of `over`. A lead has no `over`.

    That is one reading, unless unknown cards leave it open, or the cards form nothing and `stand`.
    """
    options = possible_readings(cards, wild)
    if wish:
        if wish not in options:
            raise Refusal("not_that_reading", cards=card_words(cards), reading=wish.as_json())
        options = (wish,)
    allowed = tuple(beating_any(options, over))
    if allowed or stand:
        return (allowed or options) if UNKNOWN in cards else (allowed or options)[:1]
    raise why_not(cards, options, over)


def why_not(cards: Cards, options: Sequence[Reading], over: Sequence[Reading]) -> Refusal:
    """Why cards with these readings may not be played on `over`."""
    if not options:
        return Refusal("not_a_combination", can_stand=True, cards=card_words(cards))
    if len(over) > 1 or (UNKNOWN in cards and len(options) > 1):
        return Refusal("cannot_follow", can_stand=True, cards=card_words(cards))
    to_beat = over[0]
    alike = [option for option in options if option.kind == to_beat.kind]
    code = "too_low" if (alike and len(cards) == to_beat.size) or to_beat.kind == "flight" else "other_kind"
    return Refusal(code, can_stand=True, reading=(alike or options)[0].as_json(), over=to_beat.as_json())
