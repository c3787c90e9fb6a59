"""Chimera behind the interface that every game has."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import STAND, Chance, Event, Offers, Option, Options, Outcome, Status, Words
from companion.games.chimera.rules import corrections, moves
from companion.games.chimera.rules.bidding import BIDS, Bidding
from companion.games.chimera.rules.cards import POKER_ORDERS, TEXT
from companion.games.chimera.rules.combinations import Wild, readings
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.offers import offers

_Handler = Callable[[Match, int, Words], Outcome[Match]]

_WHILE_PLAYING: dict[str, _Handler] = {
    "bid": moves.bid,
    "pass": moves.pass_turn,
    "play": moves.play,
    "misdeal": corrections.misdeal,
    "score": corrections.score,
    "tally": corrections.tally,
}
_AT_ANY_TIME: dict[str, _Handler] = {
    "edit": corrections.edit,
    "give": corrections.give,
    "strike": corrections.strike,
    "rescore": corrections.rescore,
}
_STANDING: dict[str, _Handler] = {
    "play": partial(moves.play, stand=True),
    "edit": partial(corrections.edit, stand=True),
    "give": partial(corrections.give, stand=True),
}


class Chimera:
    id = "chimera"
    seats = range(3, 4)
    options = (
        Option("target", 400, range(1, 10_001), usual=(300, 400, 800)),
        Option("poker_order", "ace_low", tuple(POKER_ORDERS)),
        Option("rebid", False),
        Option("wild_hero", False),
        Option("wild_trap", False),
        Option("wild_runs_only", False),
    )

    def start(self, players: int, options: Options) -> Match:
        wild = Wild(options["wild_hero"], options["wild_trap"], options["wild_runs_only"])
        return Match(options["target"], wild, options["poker_order"], Hand(Bidding(options["rebid"])))

    def apply(self, state: Match, seat: int, words: Words, chance: Chance) -> Outcome[Match]:
        words = tuple(word.lower() for word in words)
        stand = words[:1] == (STAND,)
        verb, *rest = words[stand:] or ("",)
        handlers = _STANDING if stand else _WHILE_PLAYING | _AT_ANY_TIME
        if verb not in handlers:
            raise Malformed("unknown_move", word=verb[:20], known=list(handlers))
        if state.phase == "over" and verb not in _AT_ANY_TIME:
            raise Refusal("game_over")
        done = handlers[verb](state, seat, tuple(rest))
        if stand:
            return replace(done, words=(STAND, *done.words), events=(Event("stood"), *done.events))
        return done

    def offers(self, state: Match, seat: int, after: Words) -> Offers:
        return offers(state, seat, tuple(word.lower() for word in after))

    def status(self, state: Match) -> Status:
        tallies = (sheet.tally for sheet in state.sheets if sheet.tally)
        bids = tuple((tally.chimera, tally.bid, tally.out == tally.chimera) for tally in tallies)
        if state.winner is not None:
            return Status(state.phase, None, state.totals, (state.winner,), bids)
        return Status(state.phase, state.hand.turn, state.totals, (), bids)

    def view(self, state: Match) -> dict[str, Any]:
        hand, contract = state.hand, state.hand.bidding.contract
        return {
            "target": state.target,
            "faces": dict(zip(TEXT.values(), POKER_ORDERS[state.poker_order], strict=False)),
            "poker_order": state.poker_order,
            "hand": len(state.sheets) + 1,
            "second_deal": hand.bidding.second_deal,
            "calls": [{"seat": seat, "bid": bid} for seat, bid in hand.bidding.calls],
            "bids": [bid for bid in BIDS if bid > hand.bidding.highest],
            "chimera": hand.chimera,
            "bid": contract[1] if contract else None,
            "left": list(hand.left),
            "unseen": {TEXT[card]: count for card, count in hand.unseen.items()},
            "trick": [moves.play_json(play) for play in hand.tricks[-1]] if hand.top else [],
            "passes": hand.passes if hand.top else 0,
            "to_beat": hand.to_beat.as_json() if hand.to_beat else None,
            "plays": [moves.play_json(play) for play in state.correctable.plays],
            "other_readings": _other_readings(state),
            "sheet": [sheet.as_json() for sheet in state.sheets],
        }


def _other_readings(match: Match) -> list[dict[str, Any]]:
    """What else the lead on the table could count as."""
    top = match.hand.top
    if top is None or not top.leads:
        return []
    return [other.as_json() for other in readings(top.cards, match.wild) if other != top.reading]
