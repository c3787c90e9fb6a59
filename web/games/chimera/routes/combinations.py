"""Help with Chimera's combinations. It changes nothing, so it needs no code."""

from typing import Any

from flask import Blueprint, request

from companion.errors import Malformed, Refusal
from companion.games.base import Words, seat_word, split_words
from companion.games.chimera.checking import check_play
from companion.games.chimera.reference import combinations
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.cards import TEXT, UNKNOWN, card_words, parse_played_cards
from companion.games.chimera.rules.combinations import STANDARD, readings
from companion.games.chimera.rules.match import Match
from companion.games.chimera.wording import card_signs, describe, judged
from companion.table.game import Game
from companion.table.table import LONGEST_MOVE
from companion.wording import Voice, explain
from web.context import station

routes = Blueprint("chimera", __name__, url_prefix="/page/chimera")


@routes.get("/check")
def check() -> dict[str, Any]:
    """Tries `cards` out as the end of `move`, such as `edit #3`, or else as the next play of whoever could make it."""
    cards, game = request.args.get("cards", "")[:LONGEST_MOVE], _game()
    verb = split_words(request.args.get("move", "")[:LONGEST_MOVE])
    if game and (verb or game.status.phase == "play"):
        return {"cards": cards} | _tried(game, verb or _next_play(game.state_as(Match)), split_words(cards))
    wild, voice = (game.state_as(Match).wild, game.lineup.voice) if game else (STANDARD, Voice())
    answer = check_play(cards, None, wild, voice)
    return {"cards": cards, "good": answer["legal"], "message": answer["message"], "readings": []}


@routes.get("/combinations")
def list_combinations() -> dict[str, Any]:
    game = _game()
    match, voice = (game.state_as(Match), game.lineup.voice) if game else (None, Voice())
    top = match.hand.top if match else None
    kinds = [
        {
            "name": listed.name,
            "note": listed.note,
            "cards": card_words(listed.cards),
            "beats": listed.beats_as is not None,
            "from": describe(listed.beats_as.as_json(), voice)
            if listed.beats_as and listed.kind != "flight"
            else "",
        }
        for listed in combinations(match)
    ]
    to_beat = None
    if top:
        to_beat = (
            describe(top.reading.as_json(), voice)
            if top.reading
            else card_signs(card_words(top.cards), voice)
        )
    return {"to_beat": to_beat, "kinds": kinds}


def _next_play(match: Match) -> Words:
    """Whoever asks may not be on turn, so on a trick the cards are given to the opponent who has the most."""
    hand = match.hand
    if hand.top is None:
        return ("play",)
    seat = max((seat for seat in SEATS if seat != hand.top.seat), key=hand.left.__getitem__)
    return ("insert", str(len(hand.plays) + 1), seat_word(seat))


def _tried(game: Game, verb: Words, words: Words) -> dict[str, Any]:
    """`readings` are those that the move could ask for, the default first."""
    match, voice, seat = game.state_as(Match), game.lineup.voice, game.status.turn or 0
    try:
        cards = parse_played_cards(words, match.poker_order)
        if verb[0] not in ("play", "edit", "insert"):
            raise Malformed("bad_form", example="edit #3")
        event = game.after(seat, (*verb, *words)).moves[-1].events[0]
    except Refusal as refusal:
        return {"good": False, "message": explain(refusal, game.lineup.game, voice), "readings": []}
    facts, allowed = event.facts, []
    for reading in () if UNKNOWN in cards else readings(cards, match.wild):
        wish = ("as", reading.kind, TEXT[reading.rank])
        if game.allows(seat, (*verb, *words, *wish)):
            allowed.append({"words": " ".join(wish), "phrase": describe(reading.as_json(), voice)})
            if reading.as_json() == facts["reading"]:
                allowed.insert(0, allowed.pop())
    over = game.view["to_beat"] if event.code == "played" and not facts["leads"] else None
    message = judged(facts["reading"], over, voice) if facts["reading"] else card_signs(facts["cards"], voice)
    return {"good": True, "message": message, "readings": allowed}


def _game() -> Game | None:
    game = station().table.now.game
    return game if game and not game.read_only and game.lineup.game == "chimera" else None
