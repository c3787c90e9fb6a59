"""Chimera behind the interface that every game has."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import STAND, Chance, Event, Offers, Option, Options, Outcome, Status, Words
from companion.games.chimera.rules import arranging, corrections, moves, tallies
from companion.games.chimera.rules.bidding import Bidding
from companion.games.chimera.rules.cards import POKER_ORDERS
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.offers import offers
from companion.games.chimera.rules.view import view

_Handler = Callable[[Match, int, Words], Outcome[Match]]

_WHILE_PLAYING: dict[str, _Handler] = {
    "bid": moves.bid,
    "pass": moves.pass_turn,
    "play": moves.play,
    "out": moves.out,
    "misdeal": corrections.misdeal,
    "score": tallies.score,
    "tally": tallies.tally,
}
_AT_ANY_TIME: dict[str, _Handler] = {
    "edit": corrections.edit,
    "give": corrections.give,
    "strike": corrections.strike,
    "insert": corrections.insert,
    "set bid": corrections.set_bid,
    "amend": tallies.amend,
    "rescore": tallies.rescore,
    "finish": arranging.finish,
    "continue": arranging.play_on,
    "set target": arranging.set_target,
    "swap": arranging.swap,
}
_STANDING: dict[str, _Handler] = {
    "play": partial(moves.play, stand=True),
    "edit": partial(corrections.edit, stand=True),
    "give": partial(corrections.give, stand=True),
    "insert": partial(corrections.insert, stand=True),
}


class Chimera:
    """The `Rules` of Chimera, whose state is a `Match`."""

    id = "chimera"
    seats = range(3, 4)
    options = (
        Option("target", 400, arranging.TARGETS, usual=(300, 400, 800)),
        Option("poker_order", "ace_low", tuple(POKER_ORDERS)),
        Option("poker_faces", False),
        Option("rebid", False),
        Option("wild_hero", False),
        Option("wild_trap", False),
        Option("wild_runs_only", False),
    )

    def start(self, players: int, options: Options) -> Match:
        wild = Wild(options["wild_hero"], options["wild_trap"], options["wild_runs_only"])
        hand = Hand(Bidding(options["rebid"]))
        return Match(
            options["target"], wild, options["poker_order"], hand, poker_faces=options["poker_faces"]
        )

    def apply(self, state: Match, seat: int, words: Words, chance: Chance) -> Outcome[Match]:
        words = tuple(word.lower() for word in words)
        stand = words[:1] == (STAND,)
        if stand:
            words = words[1:]
        length = 2 if words[:1] == ("set",) else 1
        verb, rest = " ".join(words[:length]), words[length:]
        handlers = _STANDING if stand else _WHILE_PLAYING | _AT_ANY_TIME
        if verb not in handlers:
            raise Malformed("unknown_move", word=verb[:20], known=list(handlers))
        if state.phase == "over" and verb not in _AT_ANY_TIME:
            raise Refusal("game_over")
        done = handlers[verb](state, seat, rest)
        if stand:
            return replace(done, words=(STAND, *done.words), events=(Event("stood"), *done.events))
        return done

    def offers(self, state: Match, seat: int, after: Words) -> Offers:
        return offers(state, seat, tuple(word.lower() for word in after))

    def status(self, state: Match) -> Status:
        if not state.winners:
            return Status(state.phase, state.hand.turn, state.totals)
        # Every move stores its status, so only the last one lists the game's bids.
        tallies = (row.tally for row in state.sheets if row.tally)
        bids = tuple((tally.chimera, tally.bid, tally.out == tally.chimera) for tally in tallies)
        return Status(state.phase, None, state.totals, state.winners, bids)

    def view(self, state: Match) -> dict[str, Any]:
        return view(state)
