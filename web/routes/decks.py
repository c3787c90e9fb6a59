"""Decks and lessons. Each change answers with the camera's set-up."""

from typing import Any

from flask import Blueprint, Response, request

from companion.actions.decks import BringBackDeck, ChooseDeck, ForgetCorrections, ImportDeck, RemoveDeck
from companion.actions.lessons import (
    BeginLesson,
    SaveLesson,
    SetLessonAside,
    ShowCards,
    Step,
    StepLesson,
    TakeOutCard,
)
from companion.errors import Refusal
from web.context import station
from web.guards import do, guests_only, owner_only
from web.inputs import LARGEST_PHOTO, download, field, flag, upload
from web.routes.camera import setup

routes = Blueprint("decks", __name__, url_prefix="/page")


@routes.post("/decks/use")
@guests_only
def use_deck() -> dict[str, Any]:
    do(ChooseDeck(field("name", str)))
    return setup()


@routes.post("/decks/remove")
@owner_only
def remove_deck() -> dict[str, Any]:
    do(RemoveDeck(field("name", str)))
    return setup()


@routes.post("/decks/bring-back")
@owner_only
def bring_back_deck() -> dict[str, Any]:
    do(BringBackDeck(field("id", str)))
    return setup()


@routes.post("/decks/forget")
@owner_only
def forget_corrections() -> dict[str, Any]:
    do(ForgetCorrections(field("name", str)))
    return setup()


@routes.get("/decks/export")
@owner_only
def export_deck() -> Response:
    name = request.args.get("name", "")
    return download(station().decks.read(name), f"{name}.deck", "application/zip")


@routes.post("/decks/import")
@guests_only
def import_deck() -> dict[str, Any]:
    with upload("deck", LARGEST_PHOTO) as data:
        taught = do(ImportDeck(request.args.get("name", ""), data, flag("replace")))
    return setup() | {"note": taught.sentence()}


@routes.post("/teach/begin")
@guests_only
def begin() -> dict[str, Any]:
    do(BeginLesson(field("name", str), field("game", str, "") or None, field("replace", bool, False)))
    return setup()


@routes.post("/teach/skip", defaults={"step": "skip"})
@routes.post("/teach/back", defaults={"step": "back"})
@routes.post("/teach/stop", defaults={"step": "stop"})
@routes.post("/teach/resume", defaults={"step": "resume"})
@guests_only
def take_step(step: Step) -> dict[str, Any]:
    do(StepLesson(step))
    return setup()


@routes.post("/teach/aside")
@guests_only
def set_aside() -> dict[str, Any]:
    do(SetLessonAside())
    return setup()


@routes.post("/teach/look")
@guests_only
def look() -> dict[str, Any]:
    do(ShowCards(None, request.args.get("step", type=int)))
    return setup()


@routes.post("/teach/photo")
@guests_only
def photo() -> dict[str, Any]:
    with upload("photo", LARGEST_PHOTO) as data:
        do(ShowCards(data, request.args.get("step", type=int)))
    return setup()


@routes.post("/teach/take-out")
@guests_only
def take_out() -> dict[str, Any]:
    do(TakeOutCard(field("card", str, "") or None))
    return setup()


@routes.post("/teach/save")
@guests_only
def save() -> dict[str, Any]:
    taught = do(SaveLesson(flag("anyway")))
    return setup() | {"note": taught.sentence()}


@routes.get("/teach/cards/<card_id>.jpg")
@guests_only
def card_picture(card_id: str) -> Response:
    teacher = station().teacher
    for card in teacher.kept.shown if teacher.kept else ():
        if card.id == card_id:
            headers = {"Cache-Control": "private, max-age=3600"}
            return Response(teacher.folder.picture(card), mimetype="image/jpeg", headers=headers)
    raise Refusal("not_found")
