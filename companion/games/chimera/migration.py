"""Carries the games and records of format 1 over to today's rules, with the scores that their tables saw."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.errors import Refusal
from companion.games.base import STAND, Words, parse_number, parse_seat
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.combinations import LARGEST_HAND
from companion.games.chimera.rules.hand import DEALT, Hand
from companion.games.chimera.rules.judging import choose_readings, parse_play
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.scoring import tally_plays
from companion.games.chimera.rules.sheet import Row
from companion.games.chimera.rules.tallies import fact_words, tallied_row
from companion.storage.entries import Entry
from companion.table.lineup import Lineup
from companion.table.records import Move, apply_recorded

_NO_POINTS = {"traps": 0, "flight": 0, "twos": (0, 0, 0), "elevens": (0, 0, 0)}


def migrate(lineup: Lineup, entries: Sequence[Entry]) -> list[Move]:
    """A move that is now refused is let stand, or else left out. A hand that now scores otherwise is amended."""
    moves: list[Move] = []
    match = lineup.opening()

    def made(move: Move) -> bool:
        nonlocal match
        with suppress(Refusal):
            match = apply_recorded(lineup, match, move)[1]
            moves.append(move)
            return True
        return False

    for entry in entries:
        assert entry.move is not None
        move = _whole_tally(match, entry.move)
        if not made(move):
            made(Move(move.seat, (STAND, *move.words)))
        for scored in (event.facts for event in entry.events if event.code == "hand_scored"):
            index, points = scored["hand"] - 1, tuple(scored["points"])
            for words in _ways_to_score(scored):
                if index >= len(match.sheets) or match.sheets[index].points != points:
                    made(Move(0, words))
    return moves


def _ways_to_score(scored: Mapping[str, Any]) -> Iterator[Words]:
    """First by its tally, which keeps the bid in History. Then by its points, for a closed hand or an open one."""
    number, points = str(scored["hand"]), tuple(map(str, scored["points"]))
    if scored.get("chimera") is not None:
        counts = {(item["code"], item["seat"]): item["count"] for item in scored["items"]}
        facts = {name: scored[name] for name in ("chimera", "bid", "out")}
        facts |= {name: counts.get((name, scored["chimera"]), 0) for name in ("traps", "flight", "idle")}
        facts |= {name: [counts.get((name, seat), 0) for seat in SEATS] for name in ("twos", "elevens")}
        yield ("amend", number, *fact_words(facts))
    yield ("rescore", number, *points)
    yield ("score", *points)


def is_format_1(options: Collection[str]) -> bool:
    """Format 1 wrote these two options into every record, and did not have the third."""
    return {"target", "poker_order"} <= set(options) and "poker_faces" not in options


def replay_move(lineup: Lineup, match: Match, move: Move) -> tuple[Lineup, Match]:
    """A record holds no points, so its tallies and corrections are read as the table that wrote it meant them."""
    words = tuple(word.lower() for word in move.words)
    stand = words[:1] == (STAND,)
    words = words[1:] if stand else words
    if words[:1] in (("edit",), ("give",), ("strike",)):
        try:
            apply_recorded(lineup, match, move)
        except Refusal as refusal:  # the rest judge the play by tricks that have been worked out afresh
            if not refusal.can_stand and refusal.code != "game_over":
                raise
        return lineup, _scored(match, _corrected(match, words, stand=stand))
    return apply_recorded(lineup, match, _whole_tally(match, move))


def _whole_tally(match: Match, move: Move) -> Move:
    """What a `tally` left out was none, and one that contradicts itself had its points all the same."""
    if move.words[:1] != ("tally",):
        return move
    unsaid = {name: none for name, none in _NO_POINTS.items() if name not in move.words}
    words = (*move.words, *fact_words(unsaid if match.hand.plays else {}))
    row = tallied_row(match, words[1:])
    try:
        row.checked()
    except Refusal:
        words = ("score", *map(str, row.points))
    return move if words == move.words else Move(move.seat, words)


def _corrected(match: Match, words: Words, *, stand: bool) -> Hand:
    """Only the named play changes: the tricks stay as they were entered."""
    hand = match.correctable
    plays, index = list(hand.plays), parse_number(words[1]) - 1
    old = plays[index]
    if words[0] == "give":
        plays[index] = replace(old, seat=parse_seat(words[2], len(SEATS)))
    elif words[0] == "edit":
        cards, wish = parse_play(words[2:], match.poker_order)
        over = () if old.leads else plays[index - 1].readings
        readings = choose_readings(cards, wish, over, match.wild, stand=stand)
        plays[index] = replace(old, cards=cards, readings=readings)
    else:
        del plays[index]
        if index == len(plays):
            hand = replace(hand, passes=2 if old.leads else (old.seat - plays[-1].seat - 1) % len(SEATS))
        elif old.leads:
            plays[index] = replace(plays[index], leads=True)
    return replace(hand, plays=tuple(plays))


def _scored(match: Match, hand: Hand) -> Match:
    """Every play counts, also those after someone's last card."""
    left = [LARGEST_HAND if seat == hand.chimera else DEALT for seat in SEATS]
    for play in hand.plays:
        left[play.seat] -= len(play.cards)
    out = next((play.seat for play in reversed(hand.plays) if left[play.seat] <= 0), None)
    is_open = match.correctable is match.hand
    earlier = match.sheets if is_open else match.sheets.first(len(match.sheets) - 1)
    if out is None or hand.bidding.contract is None:
        return replace(match, hand=hand, sheets=earlier)
    plays = ((play.seat, play.cards, play.kind, play.leads) for play in hand.plays)
    tally = tally_plays(*hand.bidding.contract, out, plays)
    sheets = earlier.extended([Row(tally.points, tally, hand)])
    return replace(match.dealt_again() if is_open else match, sheets=sheets)
