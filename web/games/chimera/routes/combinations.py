"""Help with Chimera's combinations. It changes nothing, so it needs no code."""

from typing import Any

from flask import Blueprint, request

from companion.games.chimera.checking import check_play
from companion.games.chimera.rules.combinations import FLIGHT, SHAPES, Reading, beats
from companion.games.chimera.rules.judging import play_words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.wording import KIND_NAMES, describe
from companion.i18n import _
from companion.table.table import LONGEST_MOVE
from companion.wording import Voice
from web.context import station

routes = Blueprint("chimera", __name__, url_prefix="/page/chimera")

_EXAMPLES = {
    "single": "7",
    "pair": "7 7",
    "pair_run": "3 3 4 4 5 5",
    "triple": "7 7 7",
    "triple_run": "4 4 4 5 5 5",
    "triple_single": "7 7 7 2",
    "triple_pair": "7 7 7 2 2",
    "triple_run_singles": "4 4 4 5 5 5 1 9",
    "triple_run_pairs": "4 4 4 5 5 5 1 1 9 9",
    "straight": "3 4 5 6 7",
    "four_singles": "7 7 7 7 2 9",
    "four_pairs": "7 7 7 7 2 2 9 9",
    "trap": "7 7 7 7",
    "flight": "P C",
}


@routes.get("/check")
def check() -> dict[str, Any]:
    """Judges cards by the house rules of the game on the table and, with `follow`, against its trick."""
    cards, (match, voice) = request.args.get("cards", "")[:LONGEST_MOVE], _table()
    if match is None:
        answer = check_play(cards)
    else:
        top = match.hand.top if "follow" in request.args else None
        over = " ".join(play_words(top.cards, top.reading, match.wild)) if top and top.reading else None
        answer = check_play(cards, over, match.wild, voice)
    return answer | {"phrases": [describe(reading, voice) for reading in answer["readings"]]}


@routes.get("/combinations")
def combinations() -> dict[str, Any]:
    match, voice = _table()
    to_beat = match.hand.to_beat if match else None
    rows = []
    for kind, example in _EXAMPLES.items():
        lowest = _lowest_beating(kind, to_beat) if to_beat else None
        needs = describe(lowest.as_json(), voice) if lowest and kind != "flight" else ""
        rows.append(
            {"name": _(KIND_NAMES[kind]), "cards": example.split(), "beats": bool(lowest), "from": needs}
        )
    return {"to_beat": describe(to_beat.as_json(), voice) if to_beat else None, "kinds": rows}


def _lowest_beating(kind: str, to_beat: Reading) -> Reading | None:
    every = [Reading(shape.kind, rank, shape.size) for shape in SHAPES for rank in shape.ranks]
    return min(
        (other for other in [*every, FLIGHT] if other.kind == kind and beats(other, to_beat)), default=None
    )


def _table() -> tuple[Match | None, Voice]:
    game = station().table.now.game
    if game and not game.read_only and isinstance(game.state, Match):
        return game.state, game.lineup.voice
    return None, Voice()
