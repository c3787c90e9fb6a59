"""Reads one picture outside the course of a game: for a phone's photo, the set-up page or a check."""

from collections.abc import Callable
from typing import Any

from companion.errors import Refusal
from companion.watch.base import Kit
from companion.watch.chosen_deck import faces_mean
from companion.watch.reading_json import cards_json
from companion.watch.watch import Watch
from vision.process.assignments import Cards
from vision.process.jobs import PictureReading
from vision.scenes.observations import CardReading

Described = tuple[PictureReading, dict[str, Any]]
"""What was seen, and the same as the object that `see` prints."""


def read_cards(kit: Kit, deck: str, job: Callable[..., PictureReading], *arguments: object) -> Described:
    cards = kit.decks.assignment(deck, kit.preferences)
    seen = kit.jobs.call(job, cards, *arguments)
    assert isinstance(seen.scene, CardReading)
    return seen, cards_json(seen.scene, seen.scale, faces_mean(taught=cards != Cards()))


def read_for_game(
    watch: Watch, job: Callable[..., PictureReading], *arguments: object, marks: bool = False
) -> Described:
    """Reads as the game on the table is read, or else with the chosen deck. `stale` if the game is changed."""
    kit, watcher = watch.kit, watch.watcher
    if watcher:
        watcher.prepare()
    with kit.table.lock:
        wanted = watcher.assignment() if watcher else None
    if watcher is None or wanted is None:
        return read_cards(kit, kit.preferences.deck, job, *arguments)
    seen = kit.jobs.call(job, wanted, *arguments)
    with kit.table.lock:
        if watcher is not watch.watcher:
            raise Refusal("stale")
        return seen, watcher.describe(seen.scene, seen.scale) | (watcher.marks(seen.scene) if marks else {})


def picture_faults(seen: PictureReading, found: dict[str, Any]) -> list[str]:
    """Codes for `wording.advice`. Where cards are played on a spot, it is no fault that none lies there."""
    faults = [code for code in seen.advice if code != "no_cards"] + list(found.get("faults", []))
    if "no_cards" in seen.advice and "spot" not in found:
        faults.append("wrong_deck" if len(found["doubts"]) >= 2 else "no_cards")
    return faults
