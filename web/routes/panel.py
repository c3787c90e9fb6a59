"""The panel's picture and keys, for programs and for the page's mirror."""

import io
from typing import Any

from flask import Blueprint, Response

from companion.access.rights import Right
from companion.errors import Refusal
from companion.panel import Panel
from companion.panel.keys import HOLD
from companion.panel.screen import KEYS
from web.context import parts, station
from web.guards import actor, guests_only
from web.inputs import field, flag
from web.table_json import table_json

routes = Blueprint("panel", __name__)

_LONGEST_WAIT_MS = 60_000


@routes.get("/panel.png")
@guests_only
def picture() -> Response:
    png = io.BytesIO()
    _panel().picture(mirrored=True)[0].save(png, "PNG")
    return Response(png.getvalue(), mimetype="image/png")


@routes.post("/api/panel/<int:key>")
@guests_only
def press(key: int) -> dict[str, Any]:
    """A program's press always counts, and any refusal is shown on the panel."""
    panel, index = _panel(), _index(key)
    try:
        panel.press(index, hold=flag("hold"), phone=actor())
    except Refusal as refusal:
        panel.show_refusal(refusal)
    return table_json(station(), station().table.now)


@routes.post("/page/panel/<int:key>")
@guests_only
def tap(key: int) -> dict[str, Any]:
    """A person's tap counts as a finger on the real key would. It `waited` some milliseconds to be sent."""
    panel, waited = _panel(), min(max(0, field("waited", int, 0)), _LONGEST_WAIT_MS)
    hold = field("hold", bool, False)
    went_down = panel.clock() - waited / 1000 - (HOLD if hold else 0)
    panel.press(_index(key), hold=hold, at=went_down, phone=actor(Right.GUEST))
    return {}


def _index(key: int) -> int:
    if not 1 <= key <= KEYS:
        raise Refusal("not_found")
    return key - 1


def _panel() -> Panel:
    panel = parts().panel
    if panel is None:
        raise Refusal("not_found")
    return panel
