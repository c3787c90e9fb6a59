"""The page itself, joining, and what it needs for any game."""

from typing import Any

import segno
from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request

from companion.errors import Refusal
from companion.games import GAMES
from companion.i18n import LANGUAGES, _, language
from companion.wording import wording_for
from web.context import parts, station
from web.games import page_of
from web.guards import guests_only, has_joined, join
from web.inputs import field
from web.strings import page_strings

routes = Blueprint("page", __name__)


@routes.get("/")
def index() -> Response:
    if code := request.args.get("code"):
        # The code leaves the address bar at once, so that it is not in a screenshot or the history.
        onward = make_response(redirect("/"))
        try:
            return onward if has_joined() else join(code, onward)
        except Refusal:
            return make_response(redirect("/#wrong-code"))
    page = render_template(
        "index.html",
        language=language().replace("_", "-"),
        no_script=_("This page needs JavaScript. The panel can do it all."),
        too_old=_("This browser is too old for the page. Update it, or use another phone or the panel."),
        load_failed=_("The page did not load. Check the Wi-Fi, and tap here to try again."),
    )
    return make_response(page)


@routes.get("/page/strings.js")
def strings() -> Response:
    return Response(f"export default {page_strings(language())};", mimetype="text/javascript")


@routes.get("/page/about")
def about() -> dict[str, Any]:
    return {
        "joined": has_joined(),
        "language": language(),
        "languages": list(LANGUAGES.items()),
        "panel": parts().panel is not None,
        "games": [{"id": game, "title": wording_for(game).title()} for game in GAMES],
        "screens": [
            {
                "game": game,
                "route": screen.route,
                "label": _(screen.label),
                "script": f"./games/{game}/{screen.script}",
            }
            for game in GAMES
            for screen in getattr(page_of(game), "SCREENS", ())
        ],
    }


@routes.post("/page/join")
def join_table() -> Response:
    return join(field("code", str), jsonify(joined=True))


@routes.get("/page/invite")
@guests_only
def invite() -> dict[str, Any]:
    url = station().join_url
    qr = segno.make(url, micro=False).svg_data_uri(light="white", border=3) if url else None
    return {"code": station().access.code, "address": station().address(), "qr": qr}
