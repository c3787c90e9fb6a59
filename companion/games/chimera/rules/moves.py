"""The ordinary moves: bid, pass and play."""

from dataclasses import replace
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Outcome, Words, parse_number
from companion.games.chimera.rules.bidding import BIDS, PASS
from companion.games.chimera.rules.cards import Cards, card_words
from companion.games.chimera.rules.combinations import readings
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.judging import check_exists, choose_reading, parse_play, play_words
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
    if match.phase != "bidding":
        raise Refusal("bidding_over")
    return outcome(
        _call(match, seat, amount), ("bid", str(amount)), Event("bid", {"seat": seat, "bid": amount})
    )


def pass_turn(match: Match, seat: int, words: Words) -> Outcome[Match]:
    expect_words(words, 0, "pass")
    passed, hand = Event("passed", {"seat": seat}), match.hand
    if match.phase == "bidding":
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
    reading = choose_reading(cards, wish, None if leads else hand.to_beat, match.wild, stand=stand)
    made = Play(seat, cards, reading, leads)
    others = len(readings(cards, match.wild)) > 1 and leads and wish is None
    return outcome(
        match.with_hand(replace(hand, plays=(*hand.plays, made), passes=0)),
        ("play", *play_words(cards, reading, match.wild)),
        Event("played", play_json(made) | {"others": others}),
    )


def check_holds(hand: Hand, seat: int, cards: Cards) -> None:
    if len(cards) > hand.left[seat]:
        raise Refusal("too_many_cards", can_stand=True, seat=seat, count=len(cards), left=hand.left[seat])
    check_exists(cards, hand.unseen)


def play_json(play: Play) -> dict[str, Any]:
    reading = play.reading.as_json() if play.reading else None
    return {"seat": play.seat, "cards": card_words(play.cards), "reading": reading, "leads": play.leads}


def _call(match: Match, seat: int, amount: int) -> Step:
    bidding = match.hand.bidding.call(seat, amount)
    contract = bidding.contract
    if contract is None and bidding.all_passed:
        return match.dealt_again(second_deal=True), [Event("redeal")]
    events = []
    if contract:
        facts = {"seat": contract[0], "bid": contract[1], "forced": bidding.all_passed}
        events.append(Event("bidding_won", facts | {"swap": BIDS.index(contract[1])}))
    return replace(match, hand=Hand(bidding)), events
