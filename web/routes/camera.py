"""Setting the camera up: its picture, the play area, the card spot, and decks."""

import base64
from typing import Any

from flask import Blueprint, Response, request

from companion.errors import Malformed, Refusal
from companion.i18n import N_, _
from companion.storage.preferences import POKER, valid_area
from companion.watch.chosen_deck import faces_mean
from companion.watch.reading_json import cards_json
from companion.watch.teaching import self_check
from companion.wording.devices import vision_errors
from vision.process import jobs
from web.context import station
from web.guards import guests_only, owner_only
from web.inputs import LARGEST_PHOTO, download, field, upload

routes = Blueprint("camera", __name__, url_prefix="/page")

_ADVICE = {
    "dark": N_("Too dark: add a lamp"),
    "glare": N_("Too much glare: move the lamp to the side"),
    "blurred": N_("Blurred: focus the camera, and make its stand steady"),
    "small": N_("The cards are too small: lower the camera"),
    "no_cards": N_("Lay a few cards in the play area to try it"),
    "no_board": N_("The camera does not see the board"),
    "hidden_cells": N_("Some cells are covered, or outside the picture"),
    "spot_on_board": N_("The card spot overlaps the board: move one of them"),
}


@routes.get("/camera")
@guests_only
def setup() -> dict[str, Any]:
    here = station()
    decks = {"deck": here.preferences.deck, "decks": here.decks.names()}
    with here.table.lock:
        watcher = here.watch.watcher
        syllabus = watcher.syllabus() if watcher else None
        choices = [choice.label() for choice in watcher.choices()] if watcher else []
    game = {"own_deck": syllabus and syllabus.deck, "choices": choices}
    return decks | game | {"area": here.watch.area}


@routes.get("/camera/look")
@guests_only
def look() -> dict[str, Any]:
    here = station()
    cards = here.decks.assignment_or_poker(here.preferences.deck)
    with here.table.lock:
        watcher = here.watch.watcher
        wanted = watcher.assignment() if watcher else None
    with vision_errors():
        seen = here.vision.call(jobs.preview, wanted or cards, here.watch.area)
    with here.table.lock:
        if watcher is not here.watch.watcher:
            raise Refusal("stale")
        if watcher and wanted:
            found = watcher.describe(seen.scene, 1.0) | watcher.marks(seen.scene)
        else:
            found = cards_json(seen.scene, 1.0, faces_mean(taught=cards.deck is not None))
    advice = [code for code in seen.advice if code != "no_cards" or "spot" not in found]
    return found | {
        "picture": "data:image/jpeg;base64," + base64.b64encode(seen.jpeg).decode(),
        "size": seen.size,
        "ms": round(seen.ms),
        "advice": [_(_ADVICE[code]) for code in advice + found.get("faults", [])],
    }


@routes.post("/camera/area")
@owner_only
def set_area() -> dict[str, Any]:
    return _prefer(area=_area())


@routes.post("/camera/spot")
@owner_only
def set_spot() -> dict[str, Any]:
    return _prefer(card_spot=_area())


@routes.post("/camera/choice")
@guests_only
def choose() -> dict[str, Any]:
    here, index = station(), field("choice", int)
    with here.table.lock:
        choices = here.watch.watcher.choices() if here.watch.watcher else []
        if index not in range(len(choices)):
            raise Refusal("stale")
        choices[index].act()
    return setup()


@routes.post("/camera/jokers")
@owner_only
def forget_jokers() -> dict[str, Any]:
    return _prefer(jokers=[])


@routes.post("/decks/use")
@owner_only
def use_deck() -> dict[str, Any]:
    name = field("name", str)
    station().decks.assignment(name)
    return _prefer(deck=name)


@routes.post("/decks/remove")
@owner_only
def remove_deck() -> dict[str, Any]:
    here, name = station(), field("name", str)
    here.decks.remove(name)
    return _prefer(deck=POKER if here.preferences.deck == name else here.preferences.deck)


@routes.get("/decks/export")
@owner_only
def export_deck() -> Response:
    name = request.args.get("name", "")
    return download(station().decks.read(name), f"{name}.deck", "application/zip")


@routes.post("/decks/import")
@owner_only
def import_deck() -> dict[str, Any]:
    here = station()
    with upload("deck", LARGEST_PHOTO) as data, vision_errors():
        deck, confused = here.vision.call(jobs.build_deck, data, [])
    here.decks.save(request.args.get("name", ""), deck)
    return _prefer() | {"note": self_check(confused)}


@routes.post("/teach/<step>")
@owner_only
def teach(step: str) -> dict[str, Any]:
    teacher = station().teacher
    plain = {
        "look": teacher.capture,
        "skip": teacher.skip,
        "back": teacher.back,
        "save": teacher.finish,
        "stop": teacher.cancel,
    }
    if step == "begin":
        teacher.begin(field("name", str))
    elif step == "photo":
        with upload("photo", LARGEST_PHOTO) as data:
            teacher.capture(data)
    elif step in plain:
        plain[step]()
    else:
        raise Refusal("not_found")
    return setup()


def _area() -> list[float]:
    area = field("area", list)
    if not valid_area(area):
        raise Malformed("bad_request", field="area", expected="[left, top, right, bottom], 0–1")
    return area


def _prefer(**values: Any) -> dict[str, Any]:
    station().preferences.change(**values)
    station().table.refresh()
    return setup()
