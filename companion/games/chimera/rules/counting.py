"""Fills in a hand's tally from its plays."""

from collections import Counter
from dataclasses import replace

from companion.games.chimera.rules.bidding import BIDS, SEATS
from companion.games.chimera.rules.cards import PI_XIU, UNKNOWN, Cards
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.hidden import hidden_cards
from companion.games.chimera.rules.scoring import Tally, tally_plays


def count_hand(hand: Hand, out: int, wild: Wild) -> Tally:
    """The tally if `out` has no cards left: what the table told, and the rest from the plays."""
    chimera, bid = hand.bidding.contract or (out, BIDS[0])
    plays = [
        (play.seat, cards, play.kind, play.leads)
        for play, cards in zip(hand.counted, _likeliest_cards(hand, wild), strict=True)
    ]
    if hand.top and hand.top.seat != out and hand.counted == hand.plays:
        plays.append((out, (), None, False))  # a last play that nobody entered wins the open trick
    told = {name: value for name, value in vars(hand.told).items() if value is not None}
    tally = replace(tally_plays(chimera, bid, out, plays), **told)
    if hand.told.idle is not None:
        return tally
    hunters = ({play.seat for play in hand.counted} - {chimera}) | tally.active_hunters
    return replace(tally, idle=len(SEATS) - 1 - len(hunters) if hand.plays else 0)


def rests_on_a_guess(hand: Hand, out: int, wild: Wild) -> bool:
    """Whether 2s or 11s that nobody counted could be among cards that were played but not seen."""
    uncounted = {card for card, told in ((2, hand.told.twos), (11, hand.told.elevens)) if told is None}
    if hand.left[out]:
        return any(hand.unseen[card] for card in uncounted)
    hidden = (
        hidden_cards(play.cards, play.readings, hand.unseen, wild)
        for play in hand.counted
        if UNKNOWN in play.cards
    )
    return any(len(candidates) > 1 and candidates & uncounted for candidates in hidden)


def _likeliest_cards(hand: Hand, wild: Wild) -> list[Cards]:
    """The cards of each play. An unknown one that can be only one card, or else the Pi Xiu, is that card."""
    unseen, filled = Counter(hand.unseen), []
    for play in hand.counted:
        cards = play.cards
        if UNKNOWN in cards:
            candidates = hidden_cards(cards, play.readings, unseen, wild) - {PI_XIU}
            if len(candidates) == 1:
                card = candidates.pop()
                count = min(cards.count(UNKNOWN), unseen[card])
                unseen[card] -= count
                cards = (*cards[:-count], *[card] * count)
        filled.append(cards)
    return filled
