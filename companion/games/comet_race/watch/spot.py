"""Which cards on the card spot are new. They may be left to pile up there, or be taken off."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.games.base import Words
from companion.games.comet_race.deck import card_of
from companion.games.comet_race.watch.observation import Observation
from companion.watch.changes import Reach
from vision.imaging.boxes import shift
from vision.scenes.board_game_reading import SpotCard, box_gap

_UNMOVED, _NUDGED, _UNMOVED_IF_COVERED, _STILL_THERE = 0.025, 0.06, 0.2, 0.5
"""In card lengths."""
_REACHED = 0.2
"""In widths of the frame."""
_MOST_REMEMBERED = 24
_SAID = ("card", "guess", "again", "seat", "stand", "targets")


@dataclass(eq=False)
class Laid:
    """A card that was laid on the spot and not yet entered, with what the table has said of it."""

    seen: SpotCard
    rest: int
    card: str | None
    guess: str | None = None
    again: bool = False
    """It may be a card that was entered already."""
    seat: int | None = None
    stand: bool = False
    targets: Words = ()
    complete: bool = False
    """The table has said that it has no further target."""
    reach: Reach | None = None
    at: float = 0.0
    """When the arm that laid it was furthest in."""
    early: bool | None = None
    """Whether its arm was the first of several."""

    def as_facts(self) -> dict[str, Any]:
        """All that a question needs to be answered after a restart."""
        return {"box": [int(edge) for edge in self.seen.box], **{key: getattr(self, key) for key in _SAID}}

    def is_asked_about(self, facts: Mapping[str, Any]) -> bool:
        return (list(self.seen.box), self.card) == (facts["box"], facts["card"])

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> "Laid":
        said: dict[str, Any] = {key: facts[key] for key in _SAID} | {"targets": tuple(facts["targets"])}
        return cls(SpotCard(facts["card"], tuple(facts["box"])), 0, **said)


class Spot:
    """The pile on the card spot from rest to rest. A newly laid card waits here until it is played or dropped."""

    def __init__(self) -> None:
        self.waiting: list[Laid] = []
        self._showing: tuple[SpotCard, ...] = ()
        self._pile: list[SpotCard] = []
        """The cards that were laid since the spot was last empty. Some may be hidden under others."""
        self._gone: list[SpotCard] = []

    def see(self, observation: Observation) -> None:
        cards = observation.reading.cards
        if not observation.sighting.obscured:
            self.waiting = [
                laid
                for laid in self.waiting
                if any(shift(laid.seen.box, card.box) < _STILL_THERE for card in cards)
            ]
            if not cards and self._pile:
                self._pile, self._gone = [], self._pile
        new = [card for card in cards if not self._lay_there(card)]
        if cards and not (new or any(card.picture for card in cards) or observation.unchanged(cards[-1].box)):
            new = [SpotCard(None, cards[-1].box)]  # the pile has changed, and its top cannot be made out
        if not observation.unwatched:
            self.waiting += [_laid(card, observation, self._may_be_old(card, cards)) for card in new]
        self._pile, self._showing = [*self._pile, *new][-_MOST_REMEMBERED:], cards

    def claim(self, card: str) -> Laid | None:
        """Gives up the waiting card that a move entered by hand is most likely to be."""
        laid = min(self.waiting, key=lambda laid: laid.card != card, default=None)
        self.waiting = [other for other in self.waiting if other is not laid]
        return laid

    def _lay_there(self, card: SpotCard) -> bool:
        """A covered card is new only if it has a name that the pile did not have."""
        if card.picture:
            olds = (old for old in self._pile if box_gap(old.box, card.box) < _UNMOVED)
            return any(old.looks_like(card) or not (old.face or old.picture) for old in olds)
        return not card.face or any(
            old.face == card.face or (not old.face and box_gap(old.box, card.box) < _UNMOVED_IF_COVERED)
            for old in self._pile
        )

    def _may_be_old(self, card: SpotCard, cards: tuple[SpotCard, ...]) -> bool:
        """A card that was nudged, or uncovered, looks like a second copy that hides the first."""
        if card.face and not card.picture:
            return True  # a corner that shows from under the pile
        if card.face and sum(other.looks_like(card) for other in cards) > 1:
            return False
        nearly_there = (old for old in (*self._pile, *self._gone) if box_gap(old.box, card.box) < _NUDGED)
        return any(old.looks_like(card) for old in (*self._showing, *nearly_there))


def _laid(card: SpotCard, observation: Observation, again: bool) -> Laid:
    guess = next(filter(None, map(card_of, card.guesses)), None)
    laid = Laid(card, observation.number, card_of(card.face), guess, again, at=observation.sighting.began)
    if len(arms := observation.reaches_to(card.box, _REACHED)) == 1:
        laid.reach, laid.at = arms[0], arms[0].at
        laid.early = None if observation.only_reach else arms[0] is observation.reaches[0]
    return laid
