"""What the page needs to show Comet Race and to build its moves. It changes nothing, so it needs no code."""

import json
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from companion.errors import Refusal
from companion.games.base import split_words
from companion.games.comet_race.boards.sprite import sprite
from companion.games.comet_race.boards.town import SHOP_PLOTS
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import OUR_BOARD
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.shops import FARM, SHOPS
from companion.games.comet_race.wording.cards import card_name, catalogue
from companion.games.comet_race.wording.labels import CONDITIONS
from companion.games.comet_race.wording.places import CELL_EFFECTS, FIRST_EDITION_PLACES, PLACES
from companion.games.comet_race.wording.steps import next_step
from companion.i18n import _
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
        "firstEdition": FIRST_EDITION_PLACES,
        "conditions": {name: _(text) for name, text in CONDITIONS.items()},
        "cardNames": {card: card_name(card) for card in CARDS},
        "plots": {OUR_BOARD: SHOP_PLOTS},
    }
    written = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    script = "".join(f"export const {name}={written(value)};" for name, value in known.items())
    return Response(script, mimetype="text/javascript")


@routes.get("/cards")
def cards() -> dict[str, Any]:
    return {"cards": [asdict(card) for card in catalogue()]}


@routes.get("/step")
def step() -> dict[str, Any]:
    """The next word of a move that a phone is building."""
    game = station().table.now.game
    if game is None or game.read_only or game.lineup.game != RULES.id:
        raise Refusal("stale")
    after = split_words(request.args.get("after", "")[:LONGEST_MOVE].lower())
    offers = partial(game.offers, request.args.get("seat", 0, type=int))
    return asdict(next_step(offers, after, game.view, game.lineup.voice))
