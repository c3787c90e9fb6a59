"""What the watcher does for the camera and not for the score: the play area, the jokers and the deck."""

from collections import Counter

from companion.games.chimera.watch.changes import Corrected
from companion.games.chimera.watch.jokers import Jokers
from companion.games.chimera.watch.labels import JOKERS, things
from companion.games.chimera.watch.watched_game import WatchedGame
from companion.storage.preferences import Area
from companion.table.questions import Question
from companion.watch.base import Kit
from companion.watch.changes import Point, Rest
from companion.watch.decks import NUMBERED, remember_corner
from vision.process.assignments import Cards
from vision.process.messages import Sighting
from vision.scenes.observations import CardReading, Doubt, SeenCard

_LOOKS_KEPT = 20
_FOREIGN_READINGS = 2


class CameraSettings:
    """Every call holds the table's lock."""

    def __init__(self, kit: Kit, jokers: Jokers) -> None:
        self.notices: tuple[Question, ...] = ()
        self._kit = kit
        self._jokers = jokers
        self._looks: dict[Point, SeenCard | Doubt] = {}
        self._aspect = 9 / 16
        self._asked_corner = False
        self._foreign: Counter[str] = Counter()
        """For each deck, how many readings have shown cards of another."""

    def saw(self, sighting: Sighting, reading: CardReading, rest: Rest) -> None:
        self._aspect = sighting.size[1] / sighting.size[0]
        self._notice(reading, rest)
        pairs = zip(rest.laid, things(reading), strict=True)
        looks = self._looks | {piece.place: seen for piece, seen in pairs if seen.look}
        self._looks = dict(list(looks.items())[-_LOOKS_KEPT:])

    def learn(self, watched: WatchedGame) -> None:
        """A play that a person corrected to hold one joker says which joker that is."""
        for change in watched.unstored:
            if isinstance(change, Corrected) and change.words:
                rests = (one for one in watched.estimate.hand.changes if isinstance(one, Rest))
                places = [piece.place for rest in rests for piece in rest.laid if piece.id in change.pieces]
                looks = [self._looks[place] for place in places if place in self._looks]
                named = {word for word in change.words if word in JOKERS}
                if len(looks) == len(named) == 1 and self._cards == Cards():
                    self._jokers.name(looks[0], named.pop())

    def answered(self, question: Question, choice: int, area: Area) -> None:
        preferences, chosen = self._kit.preferences, question.choices[choice]
        if question.code == "outside" and chosen == "yes":
            self._widen(area, question.facts["places"])
        elif question.code == "wrong_deck" and chosen == "numbered":
            preferences.change(deck=NUMBERED)
        elif question.code == "corner" and chosen != "strike":
            remember_corner(preferences, chosen, question.facts["look"])
        self.notices = tuple(notice for notice in self.notices if notice.id != question.id)
        if question.kind == "notice":
            self._kit.table.refresh()  # which gives the camera its new orders

    @property
    def _cards(self) -> Cards | None:
        return self._kit.decks.chosen(self._kit.preferences)

    def _notice(self, reading: CardReading, rest: Rest) -> None:
        """Each is given once for a deck."""
        deck, cards = self._kit.preferences.deck, self._cards
        numbered = bool(cards and cards.numbered)
        self.notices = tuple(notice for notice in self.notices if notice.facts["deck"] == deck)
        self._foreign[deck] += reading.wrong_deck
        if reading.wrong_deck:
            if self._foreign[deck] == _FOREIGN_READINGS:
                choices = ("ok",) if numbered else ("numbered", "ok")
                self.notices = (Question("wrong_deck", {"deck": deck}, choices, "notice"),)
            return
        for piece, seen in zip(rest.laid, things(reading), strict=True):
            if numbered and isinstance(seen, Doubt) and seen.foreign and seen.look and not self._asked_corner:
                facts = {
                    "deck": deck,
                    "place": list(piece.place),
                    "look": [round(one, 3) for one in seen.look],
                }
                self.notices += (Question("corner", facts, ("C", "P", "H", "strike"), "notice"),)
                self._asked_corner = True

    def _widen(self, area: Area, places: list[list[float]]) -> None:
        left, top, right, bottom = area
        for x, y, length in places:
            left, right = min(left, x + 0.5 - length), max(right, x + 0.5 + length)
            top, bottom = (
                min(top, (y - length) / self._aspect + 0.5),
                max(bottom, (y + length) / self._aspect + 0.5),
            )
        self._kit.preferences.change(
            area=[round(min(1.0, max(0.0, edge)), 3) for edge in (left, top, right, bottom)]
        )
