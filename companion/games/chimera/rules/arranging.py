"""Moves that arrange the game and not a hand: when it ends, and who sits where."""

from dataclasses import replace

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Outcome, Words, parse_number, parse_seat
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.moves import expect_words, outcome
from companion.games.chimera.rules.sheet import Row, ScoreSheet

TARGETS = range(1, 10_001)


def finish(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`finish` ends the game on the scores that stand. `finish 3` ends it where a correction says it did."""
    if words:
        expect_words(words, 1, "finish")
        number = parse_number(words[0])
        if number != match.earlier_end:
            raise Refusal("no_earlier_end")
        match = replace(match.dealt_again(), sheets=match.sheets.first(number), finished=False)
    elif match.winners:
        raise Refusal("game_over")
    else:
        match = replace(match, finished=True)
    match = replace(match, earlier_end=None)
    return outcome((match, match.result()), ("finish", *words), Event("finished"))


def play_on(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`continue`: the hands after an earlier end still count."""
    expect_words(words, 0, "continue")
    if match.earlier_end is None:
        raise Refusal("no_earlier_end")
    return outcome((replace(match, earlier_end=None), []), ("continue",), Event("continued"))


def set_target(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`set target 800`. It takes up a game that was over, and never cuts a hand short."""
    expect_words(words, 1, "set target 800")
    target = parse_number(words[0])
    if target not in TARGETS:
        raise Malformed("bad_option", name="target", value=words[0], allowed=f"{TARGETS[0]}–{TARGETS[-1]}")
    match = replace(match, target=target, finished=False, playing_on=match.hand.begun, earlier_end=None)
    changed = Event("target_set", {"target": target})
    return outcome((match, match.result()), ("set", "target", str(target)), changed)


def swap(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`swap @0 @2`: two players change seats between hands, and their scores go with them."""
    expect_words(words, 2, "swap @0 @2")
    one, other = (parse_seat(word, len(SEATS)) for word in words)
    if one == other:
        raise Malformed("bad_form", example="swap @0 @2")
    if match.hand.plays:
        raise Refusal("swap_in_mid_hand")
    order = tuple({one: other, other: one}.get(seat, seat) for seat in SEATS)
    sheets = ScoreSheet().extended(_reseated_row(row, order, match) for row in match.sheets)
    return Outcome(replace(match, sheets=sheets, hand=_reseated(match.hand, order)), ("swap", *words), ())


def _reseated_row(row: Row, order: tuple[int, ...], match: Match) -> Row:
    if row.hand and row.tally:
        return Row.of(_reseated(row.hand, order), order[row.tally.out], match.wild)
    return Row(tuple(row.points[seat] for seat in order))


def _reseated(hand: Hand, order: tuple[int, ...]) -> Hand:
    bidding, told = hand.bidding, hand.told
    return replace(
        hand,
        bidding=replace(
            bidding,
            calls=tuple((order[seat], bid) for seat, bid in bidding.calls),
            told=(order[bidding.told[0]], bidding.told[1]) if bidding.told else None,
        ),
        plays=tuple(replace(play, seat=order[play.seat]) for play in hand.plays),
        told=replace(
            told,
            out=None if told.out is None else order[told.out],
            twos=tuple(told.twos[seat] for seat in order) if told.twos else None,
            elevens=tuple(told.elevens[seat] for seat in order) if told.elevens else None,
        ),
    )
