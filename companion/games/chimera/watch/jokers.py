"""Tells the two jokers apart. Many decks print both in black, so black alone proves nothing."""

from contextlib import suppress
from typing import Any

from companion.errors import Refusal
from companion.storage.preferences import Preferences
from vision.scenes.observations import Doubt, SeenCard

_SAME_LOOK = 0.95
_MARGIN = 0.04
_KEPT = 6


class Jokers:
    """Remembers, in the preferences, how the jokers that this table has named look."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @property
    def _named(self) -> list[dict[str, Any]]:
        return list(self._preferences.values.get("jokers", ()))

    def which(self, joker: SeenCard) -> str | None:
        """`P`, `C`, or None if only the play can tell."""
        alike = [known for known in self._named if known["suit"] == joker.suit]
        cards = {known["card"] for known in alike}
        if joker.suit == "red" and not alike:
            self.name(joker, "C")
            return "C"
        other_ink = {known["card"] for known in self._named if known["suit"] not in (joker.suit, None)}
        if joker.suit == "black" and not alike and other_ink == {"C"}:
            return "P"
        if joker.suit and len(cards) == 1 and (other_ink - cards or (joker.suit, cards) == ("red", {"C"})):
            return str(cards.pop())
        return self.by_look(joker)

    def by_look(self, joker: SeenCard | Doubt) -> str | None:
        likeness = {
            card: max(
                (_likeness(joker, known) for known in self._named if known["card"] == card), default=0.0
            )
            for card in "PC"
        }
        best, other = sorted("PC", key=likeness.__getitem__, reverse=True)
        return best if likeness[best] > max(_SAME_LOOK, likeness[other] + _MARGIN) else None

    def name(self, joker: SeenCard | Doubt, card: str) -> None:
        suit = joker.suit if isinstance(joker, SeenCard) else None
        known = {"card": card, "suit": suit, "look": [round(value, 3) for value in joker.look]}
        with suppress(Refusal):  # with a full disk, it is simply not remembered
            self._preferences.change(jokers=[*self._named[1 - _KEPT :], known])


def _likeness(joker: SeenCard | Doubt, known: dict[str, Any]) -> float:
    if len(joker.look) != len(known["look"]):
        return 0.0
    return float(sum(one * other for one, other in zip(joker.look, known["look"], strict=True)))
