"""Moves that put a hand right. Anyone may make them, and they are never offered.

Plays are numbered from 1 within their hand, and hands from 1 within the game.
"""

from dataclasses import replace

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Outcome, Words, parse_number, parse_seat
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.combinations import beating, readings
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.judging import choose_reading, parse_play, play_words
from companion.games.chimera.rules.match import Match, Step
from companion.games.chimera.rules.moves import check_holds, expect_words, outcome, parse_bid, play_json
from companion.games.chimera.rules.scoring import Sheet, Tally, count_hand, score_by_hand, score_tally

_TALLY_EXAMPLE = "tally @0 20 @1 traps 1 flight 0 idle 0 twos 1 0 2 elevens 0 3 1"
# word: how many numbers follow it, and the most that they can add up to
_TALLY_PARTS = {"traps": (1, 13), "flight": (1, 1), "idle": (1, 2), "twos": (3, 4), "elevens": (3, 4)}


def edit(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    """`edit 3 5 5 5`: the third play was really these cards."""
    hand, index = _find_play(match, words[:1], "edit 3 5 5 5")
    cards, wish = parse_play(words[1:], match.poker_order)
    old = hand.plays[index]
    if not stand:
        check_holds(_replaced(hand, index), old.seat, cards)
    to_beat = None if old.leads else hand.plays[index - 1].reading
    reading = choose_reading(cards, wish, to_beat, match.wild, stand=stand)
    following = next((play for play in hand.plays[index + 1 : index + 2] if not play.leads), None)
    if following and following.reading and not stand:
        options = [wish] if wish else beating(readings(cards, match.wild), to_beat)
        fitting = [option for option in options if beating([following.reading], option)]
        if not fitting:
            raise Refusal("breaks_next_play", can_stand=True, next=play_json(following))
        reading = fitting[0]
    new = replace(old, cards=cards, reading=reading)
    return outcome(
        _corrected(match, _replaced(hand, index, new)),
        ("edit", str(index + 1), *play_words(cards, reading, match.wild)),
        Event("edited", play_json(new) | {"number": index + 1}),
    )


def give(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    """`give 3 @2`: the third play was really seat 2's. Whoever that skips is taken to have passed."""
    expect_words(words, 2, "give 3 @2")
    hand, index = _find_play(match, words[:1], "give 3 @2")
    new = replace(hand.plays[index], seat=parse_seat(words[1], len(SEATS)))
    left = _replaced(hand, index).left[new.seat]
    if len(new.cards) > left and not stand:
        raise Refusal("too_many_cards", can_stand=True, seat=new.seat, count=len(new.cards), left=left)
    return outcome(
        _corrected(match, _replaced(hand, index, new)),
        ("give", str(index + 1), words[1]),
        Event("given", play_json(new) | {"number": index + 1}),
    )


def strike(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`strike 3`: the third play never happened."""
    hand, index = _find_play(match, words, "strike 3")
    old, rest = hand.plays[index], _replaced(hand, index)
    if index == len(rest.plays):
        rest = replace(rest, passes=2 if old.leads else (old.seat - rest.plays[-1].seat - 1) % len(SEATS))
    elif old.leads:
        rest = _replaced(rest, index, replace(rest.plays[index], leads=True))
    event = Event("struck", play_json(old) | {"number": index + 1})
    return outcome(_corrected(match, rest), ("strike", str(index + 1)), event)


def misdeal(match: Match, seat: int, words: Words) -> Outcome[Match]:
    expect_words(words, 0, "misdeal")
    again = match.dealt_again(second_deal=match.hand.bidding.second_deal)
    return outcome((again, []), ("misdeal",), Event("misdeal"))


def score(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`score 40 0 15`: ends the hand with these points, in the order of the seats."""
    expect_words(words, len(SEATS), "score 40 0 15")
    return outcome(_closed(match, score_by_hand([parse_number(word) for word in words])), ("score", *words))


def rescore(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`rescore 2 40 0 15`: the second hand was really worth these points."""
    expect_words(words, 1 + len(SEATS), "rescore 2 40 0 15")
    number, *points = map(parse_number, words)
    if not 1 <= number <= len(match.sheets):
        raise Refusal("no_such_hand", number=number)
    if number == len(match.sheets):
        match = replace(match, previous=None)
    sheet = score_by_hand(points, match.sheets[number - 1].tally)
    return outcome(match.with_sheet(number - 1, sheet), ("rescore", *words))


def tally(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`tally @0 20 @1 …`: scores a hand from its Chimera, bid and who went out, then bonuses and card points."""
    expect_words(words[:3], 3, _TALLY_EXAMPLE)
    counts: dict[str, tuple[int, ...]] = {}
    rest = words[3:]
    while rest:
        if rest[0] not in _TALLY_PARTS or rest[0] in counts:
            raise Malformed("bad_form", example=_TALLY_EXAMPLE)
        length, most = _TALLY_PARTS[rest[0]]
        expect_words(rest[1 : 1 + length], length, _TALLY_EXAMPLE)
        numbers = counts[rest[0]] = tuple(map(parse_number, rest[1 : 1 + length]))
        if min(numbers) < 0 or sum(numbers) > most:
            raise Refusal("impossible_count", item=rest[0], most=most)
        rest = rest[1 + length :]
    told = Tally(
        parse_seat(words[0], len(SEATS)),
        parse_bid(words[1]),
        parse_seat(words[2], len(SEATS)),
        traps=sum(counts.get("traps", ())),
        flight=sum(counts.get("flight", ())),
        idle=sum(counts.get("idle", ())),
        twos=counts.get("twos", Tally.twos),
        elevens=counts.get("elevens", Tally.elevens),
    )
    return outcome(_closed(match, score_tally(told)), ("tally", *words))


def _closed(match: Match, sheet: Sheet) -> Step:
    return replace(match.dealt_again(), previous=None).with_sheet(len(match.sheets), sheet)


def _find_play(match: Match, words: Words, example: str) -> tuple[Hand, int]:
    expect_words(words, 1, example)
    number = parse_number(words[0])
    if not 1 <= number <= len(match.correctable.plays):
        raise Refusal("no_such_play", number=number)
    return match.correctable, number - 1


def _replaced(hand: Hand, index: int, *new: Play) -> Hand:
    return replace(hand, plays=(*hand.plays[:index], *new, *hand.plays[index + 1 :]))


def _corrected(match: Match, hand: Hand) -> Step:
    if match.correctable is match.hand:
        return match.with_hand(hand)
    counted = count_hand(hand)
    if counted:
        return replace(match, previous=hand).with_sheet(len(match.sheets) - 1, score_tally(counted))
    if match.hand.bidding.calls:
        raise Refusal("hand_closed")
    reopened = replace(match, hand=hand, previous=None, sheets=match.sheets[:-1])
    return reopened, [Event("hand_reopened", {"hand": len(match.sheets)})]
