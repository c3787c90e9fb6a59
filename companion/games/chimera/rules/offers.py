"""The words that can come next in a legal move."""

from collections.abc import Sequence

from companion.errors import Malformed
from companion.games.base import Offers, Words
from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.rules.cards import TEXT, card_words, parse_cards
from companion.games.chimera.rules.combinations import Reading, beating_any, readings, weakest
from companion.games.chimera.rules.completions import next_cards
from companion.games.chimera.rules.match import Match


def offers(match: Match, seat: int, after: Words) -> Offers:
    hand = match.hand
    bids: list[Words] = [("bid", str(bid)) for bid in BIDS if bid > hand.bidding.highest]
    if match.phase == "over":
        return Offers()
    if seat in hand.raisers:
        return _among(bids, after)
    if hand.turn not in (None, seat):
        return Offers()
    if match.phase == "bidding":
        return _among([("pass",), *bids], after)
    if after[:1] == ("play",):
        return _in_play(match, seat, after[1:])
    moves: list[Words] = [("pass",)] if match.hand.top else []
    if _in_play(match, seat, ()).next:
        moves.append(("play",))
    return _among(moves, after)


def _among(moves: list[Words], after: Words) -> Offers:
    following = (move[len(after)] for move in moves if move[: len(after)] == after and move != after)
    return Offers(tuple(dict.fromkeys(following)), after in moves)


def _in_play(match: Match, seat: int, after: Words) -> Offers:
    hand = match.hand
    split = after.index("as") if "as" in after else len(after)
    try:
        cards = parse_cards(after[:split], match.poker_order) if split else ()
    except Malformed:
        return Offers()
    held = len(cards) <= hand.left[seat] and all(cards.count(card) <= hand.unseen[card] for card in cards)
    allowed = beating_any(readings(cards, match.wild), hand.standing) if held else []
    if split < len(after):
        wish = (*after[split : split + 2], *(word.upper() for word in after[split + 2 :]))
        return _among([("as", reading.kind, TEXT[reading.rank]) for reading in allowed], wish)
    bars: Sequence[Reading | None] = weakest(hand.standing) or [None]
    following = {
        card for bar in bars for card in next_cards(cards, hand.unseen, hand.left[seat], bar, match.wild)
    }
    words = card_words(sorted(following))
    return Offers((*words, "as") if len(allowed) > 1 else tuple(words), bool(allowed))
