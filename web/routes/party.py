"""What a party chooses for itself."""

from typing import Any

from flask import Blueprint

from companion.actions.games import ShowGuide
from companion.actions.party import SwitchCamera, SwitchSound
from web.guards import do, guests_only
from web.inputs import field

routes = Blueprint("party", __name__, url_prefix="/page/party")


@routes.post("/sound")
@guests_only
def switch_sound() -> dict[str, Any]:
    do(SwitchSound(field("value", bool)))
    return {}


@routes.post("/camera")
@guests_only
def switch_camera() -> dict[str, Any]:
    do(SwitchCamera(field("value", bool)))
    return {}


@routes.post("/guide")
@guests_only
def show_guide() -> dict[str, Any]:
    do(ShowGuide(field("value", bool)))
    return {}
