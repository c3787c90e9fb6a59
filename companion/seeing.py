"""What was read in a picture, as the object that `see --json` prints."""

from typing import Any

from companion.decks import meaning
from vision.observations import Box, CardReading


def see_json(file: str, ms: float, *parts: dict[str, Any]) -> dict[str, Any]:
    """Joins what several readers found. The picture is sure if each of them is."""
    seen: dict[str, Any] = {
        "file": file,
        "sure": True,
        "ms": round(ms, 1),
        "cards": [],
        "tokens": [],
        "dice": [],
    }
    for part in parts:
        seen |= part | {"sure": seen["sure"] and part["sure"]}
    return seen


def cards_json(
    reading: CardReading, scale: float, *, taught: bool, poker_order: str = "ace_low"
) -> dict[str, Any]:
    def scaled(box: Box) -> list[int]:
        return [round(value * scale) for value in box]

    cards = [
        {
            "face": card.face,
            "card": meaning(card.face, card.suit, poker_order, taught=taught),
            "confidence": round(float(card.confidence), 3),
            "box": scaled(card.box),
        }
        for card in sorted(reading.cards, key=lambda card: card.box)
    ]
    doubts = [{"box": scaled(doubt.box), "guesses": list(doubt.guesses)} for doubt in reading.doubts]
    return {"sure": reading.sure, "cards": cards, "doubts": doubts}
