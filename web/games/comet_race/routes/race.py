"""What the page needs to show Comet Race and to build its moves. It changes nothing, so it needs no code."""

import json
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from companion.errors import Refusal
from companion.games.base import Words, split_words
from companion.games.comet_race.boards.sprite import sprite
from companion.games.comet_race.boards.town import SHOP_PLOTS
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import OUR_BOARD
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.shops import FARM, SHOPS
from companion.games.comet_race.wording.cards import card_name, catalogue
from companion.games.comet_race.wording.labels import CONDITIONS
from companion.games.comet_race.wording.places import CELL_EFFECTS, PLACES
from companion.games.comet_race.wording.sentences import waiting
from companion.games.comet_race.wording.steps import next_step
from companion.i18n import _
from companion.table.game import Game
from companion.table.table import LONGEST_MOVE
from web.context import station

routes = Blueprint("comet_race", __name__, url_prefix="/page/comet-race")


@routes.get("/icons.svg")
def icons() -> Response:
    return Response(sprite(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@routes.get("/words.js")
def words() -> Response:
    """A module, so that the first drawing has its labels."""
    places = {
        kind: {"name": _(name)}
        | ({"effect": _(CELL_EFFECTS[kind])} if kind in CELL_EFFECTS else {})
        | ({"row": "farm" if kind in FARM else "works"} if kind in SHOPS else {})
        for kind, name in PLACES.items()
    }
    known = {
        "places": places,
        "conditions": {name: _(text) for name, text in CONDITIONS.items()},
        "cardNames": {card: card_name(card) for card in CARDS},
        "plots": {OUR_BOARD: SHOP_PLOTS},
    }
    written = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    script = "".join(f"export const {name}={written(value)};" for name, value in known.items())
    return Response(script, mimetype="text/javascript")


@routes.get("/cards")
def cards() -> dict[str, Any]:
    return {"cards": catalogue()}


@routes.get("/now")
def now() -> dict[str, Any]:
    """What the game waits for, with its choices, and the verbs of each seat."""
    seq, game = _race()
    awaited = game.view["waiting"]
    return {
        "seq": seq,
        "prompt": waiting(game.view, game.lineup.voice),
        "waiting": awaited,
        "step": _step(game, awaited["seat"], (awaited["verb"],)) if awaited else None,
        "verbs": [game.offers(seat).next for seat in range(len(game.lineup.names))],
    }


@routes.get("/step")
def step() -> dict[str, Any]:
    seq, game = _race()
    after = split_words(request.args.get("after", "")[:LONGEST_MOVE].lower())
    return {"seq": seq, **_step(game, request.args.get("seat", 0, type=int), after)}


def _step(game: Game, seat: int, after: Words) -> dict[str, Any]:
    return asdict(next_step(partial(game.offers, seat), after, game.view, game.lineup.voice))


def _race() -> tuple[int, Game]:
    table = station().table.now
    if table.game is None or table.game.read_only or table.game.lineup.game != RULES.id:
        raise Refusal("stale")
    return table.seq, table.game
