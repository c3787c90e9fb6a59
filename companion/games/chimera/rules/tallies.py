"""Moves that score a hand from its facts or its points, or amend one. Hands count from 1 within the game."""

from dataclasses import asdict, replace
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Outcome, Words, parse_number, parse_seat, seat_word
from companion.games.chimera.rules.bidding import SEATS, Bidding
from companion.games.chimera.rules.counting import count_hand
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.moves import bidding_won, expect_words, outcome, parse_bid
from companion.games.chimera.rules.scoring import MOST
from companion.games.chimera.rules.sheet import Row

Facts = dict[str, Any]
"""Some of the fields of a `Tally`."""

_TALLY_EXAMPLE = "tally @0 20 @1 traps 1 flight 0 idle 0 twos 1 0 2 elevens 0 3 1"
_AMEND_EXAMPLE = "amend 2 chimera @0 bid 20 out @1 twos 1 0 2"
_RESULT = ("chimera", "bid", "out")
_PER_SEAT = ("twos", "elevens")


def tally(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`tally @0 20 @1 …`: scores the hand from its Chimera, bid and who went out, then bonuses and card points.

    What is left out is taken from the plays that were entered.
    """
    return outcome(match.closed(tallied_row(match, words).checked()), ("tally", *words))


def tallied_row(match: Match, words: Words) -> Row:
    """The score that the words of a `tally` come to, even if they contradict each other."""
    expect_words(words[:3], 3, _TALLY_EXAMPLE)
    named = (word for pair in zip(_RESULT, words, strict=False) for word in pair)
    facts = {"idle": 0} | known_facts(match) | _parse_facts((*named, *words[3:]), _TALLY_EXAMPLE)
    return Row.of(_told(match.hand, facts), facts["out"], match.wild)


def amend(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`amend 2 out @1 twos 1 0 2`: changes the named facts of a hand, open or closed, and nothing else."""
    expect_words(words[:2], 2, _AMEND_EXAMPLE)
    index, facts = parse_number(words[0]) - 1, _parse_facts(words[1:], _AMEND_EXAMPLE)
    amended = Event("amended", {"hand": index + 1})
    if index == len(match.sheets) and not match.winners:
        hand = _told(match.hand, facts)
        if hand.chimera is not None:
            Row.of(hand, hand.chimera if hand.out is None else hand.out, match.wild).checked()
        if hand.out is not None:
            amended = Event("went_out", {"seat": hand.out})
        elif match.hand.chimera is None and hand.bidding.contract:
            amended = bidding_won(*hand.bidding.contract)
        return outcome(match.with_hand(hand), ("amend", *words), amended)
    old = _row(match, index)
    if old.hand and old.tally:
        hand = _told(old.hand, facts)
        if hand.out != old.tally.out and "out" not in facts:
            hand = _told(hand, {"out": old.tally.out})
    else:
        hand = _told(Hand(Bidding(match.hand.bidding.rebid)), facts)
    if hand.out is None:
        raise Refusal("result_unknown")
    row = Row.of(hand, hand.out, match.wild).checked()
    return outcome(match.corrected(index, row), ("amend", *words), amended)


def score(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`score 40 0 15`: ends the hand with these points, in the order of the seats."""
    expect_words(words, len(SEATS), "score 40 0 15")
    return outcome(match.closed(Row(tuple(map(parse_number, words)))), ("score", *words))


def rescore(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """`rescore 2 40 0 15`: the second hand was really worth these points. A tally that differs is dropped."""
    expect_words(words, 1 + len(SEATS), "rescore 2 40 0 15")
    number, *points = map(parse_number, words)
    old = _row(match, number - 1)
    row = old if old.points == tuple(points) else Row(tuple(points))
    return outcome(match.corrected(number - 1, row, ends_at_once=True), ("rescore", *words))


def known_facts(match: Match) -> Facts:
    """The bonuses and card points of the hand in progress so far. The open trick goes to its holder."""
    hand = match.hand
    so_far = asdict(count_hand(hand, hand.plays[-1].seat if hand.plays else 0, match.wild))
    return {name: so_far[name] for name in ("traps", "flight", *_PER_SEAT)}


def fact_words(facts: Facts) -> Words:
    """The words with which `amend` gives these facts."""
    words: list[str] = []
    for name, value in facts.items():
        if name in _PER_SEAT:
            words += [name, *map(str, value)]
        else:
            words += [name, seat_word(value) if name in ("chimera", "out") else str(value)]
    return tuple(words)


def _parse_facts(words: Words, example: str) -> Facts:
    facts: Facts = {}
    while words:
        name = words[0]
        if name in facts or name not in (*_RESULT, *MOST):
            raise Malformed("bad_form", example=example)
        length = len(SEATS) if name in _PER_SEAT else 1
        values, words = words[1 : 1 + length], words[1 + length :]
        expect_words(values, length, example)
        facts[name] = _parse_fact(name, values)
    return facts


def _parse_fact(name: str, words: Words) -> int | tuple[int, ...]:
    if name == "bid":
        return parse_bid(words[0])
    if name in _RESULT:
        return parse_seat(words[0], len(SEATS))
    numbers = tuple(map(parse_number, words))
    if min(numbers) < 0 or sum(numbers) > MOST[name]:
        raise Refusal("impossible_count", item=name, most=MOST[name])
    return numbers if name in _PER_SEAT else numbers[0]


def _told(hand: Hand, facts: Facts) -> Hand:
    """The hand with these facts laid over its bidding and its plays."""
    if facts.keys() & set(_RESULT):
        chimera, bid = hand.bidding.contract or (None, None)
        chimera, bid = facts.get("chimera", chimera), facts.get("bid", bid)
        if chimera is None or bid is None:
            raise Refusal("result_unknown")
        hand = replace(hand, bidding=replace(hand.bidding, told=(chimera, bid)))
    rest = {name: value for name, value in facts.items() if name not in ("chimera", "bid")}
    return replace(hand, told=replace(hand.told, **rest))


def _row(match: Match, index: int) -> Row:
    if index not in range(len(match.sheets)):
        raise Refusal("no_such_hand", number=index + 1)
    return match.sheets[index]
