"""Setting the camera up: its picture, the play area and the card spot."""

import base64
from typing import Any

from flask import Blueprint

from companion.actions.camera import BeginCheck, ChooseCamera, EndCheck, RunTrial, SetArea, SetUpAgain
from companion.actions.decks import ForgetAnswers
from companion.watch.decks import deck_title
from companion.watch.reading import picture_faults, read_for_game
from companion.watch.syllabus import own_decks
from companion.wording import wording_for
from companion.wording.advice import advice_on
from vision.cameras.listing import list_cameras
from vision.process import jobs
from web.context import station
from web.guards import do, guests_only, owner_only
from web.inputs import field

routes = Blueprint("camera", __name__, url_prefix="/page/camera")


@routes.get("")
@guests_only
def setup() -> dict[str, Any]:
    here = station()
    with here.table.lock:
        choices = [choice.label() for choice in here.watch.watcher.choices()] if here.watch.watcher else []
    return {
        "area": here.watch.area,
        "choices": choices,
        "deck": here.preferences.deck,
        "decks": here.decks.stored(),
        "playable": [[name, deck_title(name)] for name in here.decks.choices()],
        "own_decks": [
            {"name": deck, "game": game, "title": wording_for(game).title()}
            for deck, game in own_decks().items()
        ],
        "source": here.preferences.values.get("camera_source", "auto"),
        "cameras": list(map(vars, list_cameras())) if here.settings.camera == "auto" else [],
        "check": _check_json(),
        "binned": [vars(binned) for binned in here.decks.bin.contents()],
    }


def _check_json() -> dict[str, Any] | None:
    check = station().duty.check
    if check is None:
        return None
    return {
        "step": len(check.results) + 1,
        "steps": len(check.trials),
        "done": check.done,
        "text": check.text(),
        "results": [result.sentence() for result in check.results],
        "advice": check.advice(),
    }


@routes.post("/check/begin")
@guests_only
def begin_check() -> dict[str, Any]:
    do(BeginCheck())
    return setup()


@routes.post("/check/look")
@guests_only
def run_trial() -> dict[str, Any]:
    do(RunTrial(field("step", int)))
    return setup()


@routes.post("/check/end")
@guests_only
def end_check() -> dict[str, Any]:
    do(EndCheck())
    return setup()


@routes.get("/look")
@guests_only
def look() -> dict[str, Any]:
    seen, found = read_for_game(station().watch, jobs.preview, station().watch.area, marks=True)
    return found | {
        "picture": "data:image/jpeg;base64," + base64.b64encode(seen.jpeg).decode(),
        "size": seen.size,
        "ms": round(seen.ms),
        "advice": [advice_on(code) for code in picture_faults(seen, found)],
    }


@routes.post("/source")
@owner_only
def choose_camera() -> dict[str, Any]:
    do(ChooseCamera(field("source", str)))
    return setup()


@routes.post("/area")
@guests_only
def set_area() -> dict[str, Any]:
    do(SetArea("area", field("area", list)))
    return setup()


@routes.post("/spot")
@guests_only
def set_spot() -> dict[str, Any]:
    do(SetArea("card_spot", field("area", list)))
    return setup()


@routes.post("/choice")
@guests_only
def choose() -> dict[str, Any]:
    do(SetUpAgain(field("choice", int)))
    return setup()


@routes.post("/jokers")
@guests_only
def forget_answers() -> dict[str, Any]:
    do(ForgetAnswers())
    return setup()
