"""Reads one picture outside the course of a game: for a phone's photo, the set-up page or a check."""

from collections.abc import Callable
from typing import Any

from companion.errors import Refusal
from companion.watch.chosen_deck import faces_mean
from companion.watch.reading_json import cards_json
from companion.watch.watch import Watch
from companion.wording.devices import vision_errors
from vision.process.assignments import Cards
from vision.process.jobs import PictureReading
from vision.process.supervisor import Vision

Described = tuple[PictureReading, dict[str, Any]]
"""What was seen, and the same as the object that `see` prints."""


def read_cards(
    vision: Vision, cards: Cards, job: Callable[..., PictureReading], *arguments: object
) -> Described:
    with vision_errors():
        look = vision.call(job, cards, *arguments)
    return look, cards_json(look.scene, look.scale, faces_mean(taught=cards != Cards()))


def read_for_game(
    watch: Watch, vision: Vision, job: Callable[..., PictureReading], *arguments: object, marks: bool = False
) -> Described:
    """Reads as the game on the table is read, or else with the chosen deck. `stale` if the game is changed."""
    kit, watcher = watch.kit, watch.watcher
    if watcher:
        watcher.prepare()
    with kit.table.lock:
        wanted = watcher.assignment() if watcher else None
    if watcher is None or wanted is None:
        return read_cards(vision, kit.decks.assignment(kit.preferences.deck), job, *arguments)
    with vision_errors():
        look = vision.call(job, wanted, *arguments)
    with kit.table.lock:
        if watcher is not watch.watcher:
            raise Refusal("stale")
        return look, watcher.describe(look.scene, look.scale) | (watcher.marks(look.scene) if marks else {})


def picture_faults(look: PictureReading, found: dict[str, Any]) -> list[str]:
    """Codes for `wording.advice`. Where cards are played on a spot, it is no fault that none lies there."""
    faults = [code for code in look.advice if code != "no_cards"] + list(found.get("faults", []))
    if "no_cards" in look.advice and "spot" not in found:
        faults.append("wrong_deck" if len(found["doubts"]) >= 2 else "no_cards")
    return faults
