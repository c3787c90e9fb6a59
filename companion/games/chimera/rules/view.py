"""All that a screen may show of a game, as JSON values."""

from dataclasses import asdict
from typing import Any

from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.rules.cards import POKER_ORDERS, TEXT, UNKNOWN
from companion.games.chimera.rules.combinations import readings
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match, leaders
from companion.games.chimera.rules.moves import play_json
from companion.games.chimera.rules.sheet import with_lists
from companion.games.chimera.rules.tallies import known_facts


def view(match: Match) -> dict[str, Any]:
    hand, contract = match.hand, match.hand.bidding.contract
    top = hand.top
    return {
        "target": match.target,
        "faces": dict(zip(TEXT.values(), POKER_ORDERS[match.poker_order], strict=False)),
        "poker_order": match.poker_order,
        "poker_faces": match.poker_faces or match.poker_order != "ace_low",
        "wild": asdict(match.wild),
        "rebid": hand.bidding.rebid,
        "hand": len(match.sheets) + 1,
        "begun": hand.begun,
        "second_deal": hand.bidding.second_deal,
        "calls": [{"seat": seat, "bid": bid} for seat, bid in hand.bidding.calls],
        "bids": [bid for bid in BIDS if bid > hand.bidding.highest],
        "raisers": hand.raisers,
        "chimera": hand.chimera,
        "bid": contract[1] if contract else None,
        "left": list(hand.left),
        "unseen": {TEXT[card]: count for card, count in hand.unseen.items()},
        "trick": _plays(hand)[-len(hand.tricks[-1]) :] if top else [],
        "to_beat": top.reading.as_json() if top and top.reading else None,
        "led": bool(hand.plays),
        "plays": _plays(match.correctable),
        "other_readings": _other_readings(match),
        "known": with_lists(known_facts(match)) | {"played": sorted({play.seat for play in hand.plays})},
        "sheet": [row.shown for row in match.sheets],
        "earlier_end": _earlier_end(match),
    }


def _plays(hand: Hand) -> list[dict[str, Any]]:
    return [
        play_json(play) | {"illegal": hand.breaks_rules(index)} for index, play in enumerate(hand.counted)
    ]


def _other_readings(match: Match) -> list[dict[str, Any]]:
    """What else the lead on the table could count as."""
    top = match.hand.top
    if top is None or not top.leads or UNKNOWN in top.cards:
        return []
    return [other.as_json() for other in readings(top.cards, match.wild) if other != top.reading]


def _earlier_end(match: Match) -> dict[str, int] | None:
    if match.earlier_end is None:
        return None
    return {"hand": match.earlier_end, "seat": leaders(match.sheets.first(match.earlier_end).totals)[0]}
