"""Which cards on the card spot are new. They may be left to pile up there, or be taken off."""

from dataclasses import dataclass

from companion.games.base import Words
from companion.games.comet_race.watch.describing import card_of
from companion.games.comet_race.watch.glimpse import Glimpse
from vision.imaging.boxes import shift
from vision.scenes.board_game_reading import SpotCard, box_gap

_UNMOVED, _NUDGED, _UNMOVED_IF_COVERED, _STILL_THERE = 0.025, 0.06, 0.2, 0.5
"""In card lengths."""
_MOST_REMEMBERED = 24


@dataclass(eq=False)
class Laid:
    """A card that was laid on the spot and not yet entered, with what the table has said of it."""

    seen: SpotCard
    sighting: int
    card: str | None
    guess: str | None = None
    again: bool = False
    """It may be a card that was entered already."""
    bearing: float | None = None
    at: float = 0.0
    """When the arm that laid it was furthest in."""
    early: bool | None = None
    """Whether its arm was the first of several."""
    seat: int | None = None
    stand: Words = ()
    targets: Words = ()
    page: int = 0


class Spot:
    def __init__(self) -> None:
        self.waiting: list[Laid] = []
        self._showing: tuple[SpotCard, ...] = ()
        self._pile: list[SpotCard] = []
        """The cards that were laid since the spot was last empty. Some may be hidden under others."""
        self._gone: list[SpotCard] = []

    def see(self, glimpse: Glimpse) -> None:
        cards = glimpse.sight.cards
        if not glimpse.sighting.obscured:
            self.waiting = [
                laid
                for laid in self.waiting
                if any(shift(laid.seen.box, card.box) < _STILL_THERE for card in cards)
            ]
            if not cards and self._pile:
                self._pile, self._gone = [], self._pile
        new = [card for card in cards if not self._lay_there(card)]
        if cards and not (new or any(card.picture for card in cards) or glimpse.unchanged(cards[-1].box)):
            new = [SpotCard(None, cards[-1].box)]  # the pile has changed, and its top cannot be made out
        if not glimpse.unwatched:
            self.waiting += [_laid(card, glimpse, self._may_be_old(card, cards)) for card in new]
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


def _laid(card: SpotCard, glimpse: Glimpse, again: bool) -> Laid:
    guess = next(filter(None, map(card_of, card.guesses)), None)
    laid = Laid(card, glimpse.number, card_of(card.face), guess, again, at=glimpse.sighting.began)
    if arm := glimpse.arm_at(card.box):
        visits = glimpse.sighting.visits
        laid.bearing, laid.at = arm.bearing, (arm.began + arm.ended) / 2
        laid.early = arm is visits[0] if len(visits) > 1 else None
    return laid
