"""The ordinary moves: bid, pass, play and out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Outcome, Words, parse_number
from companion.games.chimera.rules.bidding import BIDS, PASS
from companion.games.chimera.rules.cards import UNKNOWN, Cards, card_words
from companion.games.chimera.rules.combinations import Reading, Wild, readings
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.judging import check_exists, choose_readings, parse_play, play_words
from companion.games.chimera.rules.match import Match, Step


def outcome(step: Step, words: Words, *first: Event) -> Outcome[Match]:
    match, events = step
    return Outcome(match, words, (*first, *events))


def expect_words(words: Words, count: int, example: str) -> None:
    if len(words) != count:
        raise Malformed("bad_form", example=example)


def parse_bid(word: str) -> int:
    amount = parse_number(word)
    if amount not in BIDS:
        raise Refusal("no_such_bid", bid=amount)
    return amount


def bid(match: Match, seat: int, words: Words) -> Outcome[Match]:
    expect_words(words, 1, "bid 20")
    amount = parse_bid(words[0])
    if match.phase != "bidding" and seat not in match.hand.raisers:
        raise Refusal("bidding_over")
    return outcome(
        _call(match, seat, amount), ("bid", str(amount)), Event("bid", {"seat": seat, "bid": amount})
    )


def pass_turn(match: Match, seat: int, words: Words) -> Outcome[Match]:
    expect_words(words, 0, "pass")
    passed, hand = Event("passed", {"seat": seat}), match.hand
    if match.phase == "bidding" or seat in hand.raisers:
        return outcome(_call(match, seat, PASS), ("pass",), passed)
    if seat != hand.turn:
        raise Refusal("not_your_turn", seat=seat, turn=hand.turn)
    if hand.top is None:
        raise Refusal("leader_must_play", seat=seat)
    events = [Event("trick_won", {"seat": hand.top.seat})] if hand.passes else []
    return outcome((replace(match, hand=replace(hand, passes=hand.passes + 1)), events), ("pass",), passed)


def play(match: Match, seat: int, words: Words, *, stand: bool = False) -> Outcome[Match]:
    cards, wish = parse_play(words, match.poker_order)
    hand = match.hand
    if match.phase != "play":
        raise Refusal("still_bidding")
    if not stand:
        if seat != hand.turn:
            raise Refusal("not_your_turn", can_stand=True, seat=seat, turn=hand.turn)
        check_holds(hand, seat, cards)
    leads = hand.top is None or hand.top.seat == seat
    over = () if leads else hand.standing
    counts_as = choose_readings(cards, wish, over, match.wild, stand=stand)
    chosen = own_choice(cards, wish, over, match.wild)
    out_of_turn = leads and bool(hand.plays) and hand.plays[-1].seat != seat
    made = Play(seat, cards, counts_as, leads, match.entered + 1, chosen, out_of_turn)
    others = leads and wish is None and UNKNOWN not in cards and len(readings(cards, match.wild)) > 1
    return outcome(
        replace(match, entered=made.id).with_hand(replace(hand, plays=(*hand.plays, made), passes=0)),
        ("play", *play_words(cards, made.reading, match.wild)),
        Event("played", play_json(made) | {"others": others}),
    )


def out(match: Match, seat: int, words: Words) -> Outcome[Match]:
    """This seat has no cards left, whatever the counts say."""
    expect_words(words, 0, "out")
    if match.phase != "play":
        raise Refusal("still_bidding")
    hand = replace(match.hand, told=replace(match.hand.told, out=seat))
    return outcome(match.with_hand(hand), ("out",), Event("went_out", {"seat": seat}))


def own_choice(cards: Cards, wish: Reading | None, over: Sequence[Reading], wild: Wild) -> Reading | None:
    """The wish, unless it is the default. Records spell out both, but only a choice outlives a correction."""
    return wish if wish and (wish,) != choose_readings(cards, None, over, wild, stand=True) else None


def check_holds(hand: Hand, seat: int, cards: Cards) -> None:
    if len(cards) > hand.left[seat]:
        raise Refusal("too_many_cards", can_stand=True, seat=seat, count=len(cards), left=hand.left[seat])
    check_exists(cards, hand.unseen)


def play_json(play: Play) -> dict[str, Any]:
    reading = play.reading.as_json() if play.reading else None
    cards = card_words(play.cards)
    return {"id": play.id, "seat": play.seat, "cards": cards, "reading": reading, "leads": play.leads}


def bidding_won(chimera: int, bid: int, *, forced: bool = False) -> Event:
    return Event("bidding_won", {"seat": chimera, "bid": bid, "forced": forced, "swap": BIDS.index(bid)})


def _call(match: Match, seat: int, amount: int) -> Step:
    bidding = match.hand.bidding.call(seat, amount)
    contract = bidding.contract
    if bidding.all_passed and not bidding.second_deal:
        return match.dealt_again(second_deal=True), [Event("redeal")]
    events = []
    if contract and contract != match.hand.bidding.contract:
        events.append(bidding_won(*contract, forced=bidding.forced))
    return replace(match, hand=replace(match.hand, bidding=bidding)), events
