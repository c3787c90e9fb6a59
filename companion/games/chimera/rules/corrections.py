"""Moves that put a hand's plays or its bid right. Anyone may make them, and they are never offered.

A corrected hand scores like the same hand entered rightly: after each correction, the tricks and the
readings are worked out afresh. A play is named by its position in the hand, from 1, or by `#` and its id.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Refusal
from companion.games.base import Event, Outcome, Words, parse_number, parse_seat
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.cards import UNKNOWN
from companion.games.chimera.rules.combinations import Reading, Wild, beating_any
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.hidden import possible_readings
from companion.games.chimera.rules.judging import choose_readings, parse_play, play_words
from companion.games.chimera.rules.match import Match, Step
from companion.games.chimera.rules.moves import (
    check_holds,
    expect_words,
    outcome,
    own_choice,
    parse_bid,
    play_json,
)
from companion.games.chimera.rules.sheet import Row


def edit(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    """`edit 3 5 5 5`: the third play was really these cards."""
    hand, index = _find_play(match, words[:1], "edit 3 5 5 5")
    cards, wish = parse_play(words[1:], match.poker_order)
    new = replace(hand.plays[index], cards=cards, wish=wish)
    hand = _placed(_without(hand, index), index, new, match.wild, stand=stand)
    new = hand.plays[index]
    return outcome(
        _corrected(match, hand),
        ("edit", str(index + 1), *play_words(cards, new.reading, match.wild)),
        Event("edited", play_json(new) | {"number": index + 1}),
    )


def insert(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    """`insert 3 @1 5 5`: seat 1 played these cards unnoticed, as the third play. `#ID` is before that play."""
    expect_words(words[:2], 2, "insert 3 @1 5 5")
    hand = match.correctable
    if hand.chimera is None:
        raise Refusal("still_bidding")
    index = _position(hand, words[0], len(hand.plays) + 1)
    cards, wish = parse_play(words[2:], match.poker_order)
    new = Play(parse_seat(words[1], len(SEATS)), cards, (), False, match.entered + 1, wish)
    if index == len(hand.plays):
        hand = replace(hand, passes=0)
    hand = _placed(_back_in_turn(hand, index), index, new, match.wild, stand=stand)
    new = hand.plays[index]
    return outcome(
        _corrected(replace(match, entered=new.id), hand),
        ("insert", str(index + 1), words[1], *play_words(cards, new.reading, match.wild)),
        Event("played" if new is hand.plays[-1] else "inserted", play_json(new) | {"number": index + 1}),
    )


def give(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    """`give 3 @2`: the third play was really seat 2's. Whoever that skips is taken to have passed."""
    expect_words(words, 2, "give 3 @2")
    hand, index = _find_play(match, words[:1], "give 3 @2")
    new = replace(hand.plays[index], seat=parse_seat(words[1], len(SEATS)), out_of_turn=False)
    rest = _back_in_turn(_without(hand, index), index)
    left = rest.left[new.seat]
    if len(new.cards) > left and not stand:
        raise Refusal("too_many_cards", can_stand=True, seat=new.seat, count=len(new.cards), left=left)
    hand = _relinked(_with(rest, index, new), match.wild)
    return outcome(
        _corrected(match, hand),
        ("give", str(index + 1), words[1]),
        Event("given", play_json(hand.plays[index]) | {"number": index + 1}),
    )


def strike(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`strike 3`: the third play never happened."""
    hand, index = _find_play(match, words, "strike 3")
    old, rest = hand.plays[index], _back_in_turn(_without(hand, index), index)
    if index == len(rest.plays):
        rest = replace(rest, passes=2 if old.leads else (old.seat - rest.plays[-1].seat - 1) % len(SEATS))
    elif old.leads:
        rest = _with(_without(rest, index), index, replace(rest.plays[index], leads=True))
    event = Event("struck", play_json(old) | {"number": index + 1})
    return outcome(_corrected(match, _relinked(rest, match.wild)), ("strike", str(index + 1)), event)


def set_bid(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`set bid @1 30`: who is really the Chimera. Until the next hand is begun, it means the last one."""
    expect_words(words, 2, "set bid @1 30")
    chimera, bid = parse_seat(words[0], len(SEATS)), parse_bid(words[1])
    last = match.sheets[-1].hand if match.sheets else None
    closed = None if match.hand.begun or match.hand.bidding.second_deal else last
    hand = closed or match.hand
    hand = replace(hand, bidding=replace(hand.bidding, told=(chimera, bid)))
    if closed and hand.out is not None:
        Row.of(hand, hand.out, match.wild).checked()
    return outcome(
        _rescored(match, hand) if closed else _going_on(match, hand),
        ("set", "bid", words[0], str(bid)),
        Event("bid_set", {"seat": chimera, "bid": bid}),
    )


def misdeal(match: Match, seat: int, words: Words) -> Outcome[Match]:
    expect_words(words, 0, "misdeal")
    again = match.dealt_again(second_deal=match.hand.bidding.second_deal)
    return outcome((again, again.result() if again.winners else []), ("misdeal",), Event("misdeal"))


def _find_play(match: Match, words: Words, example: str) -> tuple[Hand, int]:
    expect_words(words, 1, example)
    hand = match.correctable
    return hand, _position(hand, words[0], len(hand.plays))


def _position(hand: Hand, word: str, last: int) -> int:
    if word.startswith("#"):
        ids, wanted = [play.id for play in hand.plays], parse_number(word[1:])
        if wanted not in ids:
            raise Refusal("play_gone")
        return ids.index(wanted)
    number = parse_number(word)
    if not 1 <= number <= last:
        raise Refusal("no_such_play", number=number)
    return number - 1


def _with(hand: Hand, index: int, play: Play) -> Hand:
    return replace(hand, plays=(*hand.plays[:index], play, *hand.plays[index:]))


def _without(hand: Hand, index: int) -> Hand:
    return replace(hand, plays=(*hand.plays[:index], *hand.plays[index + 1 :]))


def _back_in_turn(hand: Hand, index: int) -> Hand:
    """The play at `index` now comes after another, so it may not have been out of turn after all."""
    if index == len(hand.plays):
        return hand
    return _with(_without(hand, index), index, replace(hand.plays[index], out_of_turn=False))


def _placed(hand: Hand, index: int, play: Play, wild: Wild, *, stand: bool) -> Hand:
    """The hand with one more play. Unless `stand`, it must fit the plays before and after it."""
    if not stand:
        check_holds(hand, play.seat, play.cards)
    choose_readings(play.cards, play.wish, (), wild, stand=stand)
    by_default = _relinked(_with(hand, index, replace(play, wish=None)), wild)
    over = () if by_default.plays[index].leads else by_default.plays[index - 1].readings
    play = replace(play, wish=own_choice(play.cards, play.wish, over, wild))
    hand = _relinked(_with(hand, index, play), wild)
    if stand:
        return hand
    if not hand.plays[index].leads:
        choose_readings(play.cards, play.wish, hand.plays[index - 1].readings, wild)
    for following in hand.plays[index + 1 : index + 2]:
        if following.readings and not following.leads and not following.beats(hand.plays[index]):
            raise Refusal("breaks_next_play", can_stand=True, next=play_json(following))
    return hand


def _relinked(hand: Hand, wild: Wild) -> Hand:
    """Works out which plays lead, and what each counts as.

    Whoever wins a trick leads the next, so a play leads just when the one before it is the same seat's.
    A lead by another seat stays one only if it cannot have followed, or the table let it stand as one.
    """
    plays: list[Play] = []
    for index, play in enumerate(hand.plays):
        options = _options(play, wild)
        following = beating_any(options, plays[-1].readings) if plays else []
        own_trick = not plays or plays[-1].seat == play.seat
        leads = own_trick or (play.leads and (play.out_of_turn or not following))
        if following and not leads:
            options = following
        if UNKNOWN not in play.cards:
            options = (_beaten_by_next(options, play, hand.plays[index + 1 : index + 2], wild) or options)[:1]
        plays.append(replace(play, readings=tuple(options), leads=leads))
    return replace(hand, plays=tuple(plays))


def _options(play: Play, wild: Wild) -> Sequence[Reading]:
    return [play.wish] if play.wish else possible_readings(play.cards, wild)


def _beaten_by_next(
    options: Sequence[Reading], play: Play, after: Sequence[Play], wild: Wild
) -> list[Reading]:
    """The readings under which the next play, if it is another seat's, is legal."""
    replies = [reading for other in after if other.seat != play.seat for reading in _options(other, wild)]
    return [option for option in options if beating_any(replies, [option])]


def _corrected(match: Match, hand: Hand) -> Step:
    return _going_on(match, hand) if match.correctable is match.hand else _rescored(match, hand)


def _going_on(match: Match, hand: Hand) -> Step:
    if match.winners:
        raise Refusal("game_over")
    return match.with_hand(hand)


def _rescored(match: Match, hand: Hand) -> Step:
    """Corrects the last closed hand. If nobody is out of it now, it goes on, unless the next has begun."""
    index = len(match.sheets) - 1
    old = match.sheets[index].tally
    assert old is not None
    if hand.out is None and not match.hand.begun and not match.finished:
        reopened = replace(
            match, hand=hand, sheets=match.sheets.first(index), playing_on=True, earlier_end=None
        )
        return reopened, [Event("hand_reopened", {"hand": index + 1})]
    row = Row.of(hand, old.out if hand.out is None else hand.out, match.wild)
    return match.corrected(index, row, ends_at_once=True)
