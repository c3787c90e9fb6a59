"""What was read in a picture, as the object that `see --json` prints."""

from collections.abc import Callable, Iterable
from typing import Any

from vision.board import BoardReading
from vision.dice import DiceReading
from vision.scenes.observations import CardReading, Doubt

Meaning = Callable[[str, str | None], str | None]
"""The game's card that a face and a suit stand for, if any."""

_TOKEN_DOUBT = 40
"""The side of the box around a place where a token or crate is doubted, in pixels of the frame."""
_COVERED = 0.02
"""With more of the board out of sight than this, a token may be out of sight too."""


def see_json(file: str, ms: float, *parts: dict[str, Any]) -> dict[str, Any]:
    return {"file": file, "ms": round(ms, 1)} | joined_json(*parts)


def joined_json(*parts: dict[str, Any]) -> dict[str, Any]:
    """Joins what several readers found. The picture is sure if each of them is."""
    seen: dict[str, Any] = {"sure": True, "cards": [], "tokens": [], "dice": [], "doubts": []}
    for part in parts:
        doubts = seen["doubts"] + part.get("doubts", [])
        seen |= part | {"sure": seen["sure"] and part["sure"], "doubts": doubts}
    return seen


def no_meaning(face: str, suit: str | None) -> str | None:
    return None


def cards_json(reading: CardReading, scale: float, meaning: Meaning) -> dict[str, Any]:
    cards = [
        {
            "face": card.face,
            "card": meaning(card.face, card.suit),
            "confidence": round(float(card.confidence), 3),
            "box": _scaled(card.box, scale),
        }
        for card in sorted(reading.cards, key=lambda card: card.box)
    ]
    return {"sure": reading.sure, "cards": cards, "doubts": _doubts_json(reading.doubts, scale)}


def tokens_json(reading: BoardReading, scale: float) -> dict[str, Any]:
    """`board` is the outline of the board's picture, or None if it was not found."""
    half = _TOKEN_DOUBT // 2
    places = [(token.x, token.y) for token in reading.doubts]
    places += [(crate.x, crate.y) for crate in reading.crate_doubts]
    places += [(crate.x, crate.y) for crate in reading.crates if crate.heaped]
    doubts = [Doubt((round(x) - half, round(y) - half, 2 * half, 2 * half)) for x, y in dict.fromkeys(places)]
    return {
        "sure": reading.sure and not doubts and not reading.hidden and reading.covered < _COVERED,
        "tokens": [
            {
                "colour": token.colour,
                "x": round(token.x * scale),
                "y": round(token.y * scale),
                "cell": token.cell,
            }
            for token in sorted(reading.tokens, key=lambda token: (token.x, token.y))
        ],
        "crates": [
            {"x": round(crate.x * scale), "y": round(crate.y * scale)}
            for crate in sorted(reading.crates, key=lambda crate: (crate.x, crate.y))
        ],
        "board": [_scaled(corner, scale) for corner in reading.outline] or None,
        "hidden": sorted(reading.hidden),
        "doubts": _doubts_json(doubts, scale),
    }


def dice_json(reading: DiceReading, scale: float) -> dict[str, Any]:
    return {
        "sure": reading.sure,
        "dice": [die.pips for die in reading.dice],
        "dice_boxes": [_scaled(die.box, scale) for die in reading.dice],
        "doubts": _doubts_json(reading.doubts, scale),
    }


def _doubts_json(doubts: Iterable[Doubt], scale: float) -> list[dict[str, Any]]:
    return [{"box": _scaled(doubt.box, scale), "guesses": list(doubt.guesses)} for doubt in doubts]


def _scaled(pixels: Iterable[float], scale: float) -> list[int]:
    return [round(value * scale) for value in pixels]
