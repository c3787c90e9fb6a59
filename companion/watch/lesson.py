"""A lesson in progress: the pictures that were cut out so far, and the card that is asked for next."""

import hashlib
import json
import logging
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from companion.access.rights import Right
from companion.errors import Refusal
from companion.i18n import _
from companion.storage.disk import write_atomically
from companion.watch.syllabus import Syllabus, syllabus_of
from companion.wording.common import listed
from vision.scenes.observations import BACK

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shown:
    """One card that was cut out of a picture."""

    label: str
    id: str
    photo: str
    """The id of the picture that it was cut from."""
    suspect: bool = False
    """It looks like another kind of card, or like no card."""


@dataclass(frozen=True)
class Lesson:
    """What a table has shown of a deck so far. It is immutable: each step gives a new one."""

    game: str
    name: str
    right: Right
    """That of whoever began it. Nobody with less may change it."""
    replace: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    shown: tuple[Shown, ...] = ()
    step: int = 0

    @cached_property
    def syllabus(self) -> Syllabus:
        return syllabus_of(self.game, self.options)

    @property
    def adds(self) -> bool:
        """It adds to a game's own deck, so any number of cards will do."""
        return self.syllabus.deck is not None

    @property
    def steps(self) -> list[tuple[str, int]]:
        """Each label, and how many cards have it."""
        return [*self.syllabus.copies.items(), *([] if self.adds else [(BACK, 1)])]

    @property
    def done(self) -> bool:
        return self.step >= len(self.steps)

    @property
    def progress(self) -> tuple[int, int]:
        return min(self.step + 1, len(self.steps)), len(self.steps)

    @property
    def missing(self) -> list[str]:
        """The labels that lack a card."""
        wanted = {} if self.adds else self.syllabus.copies
        return [label for label, copies in wanted.items() if len(self.of(label)) < copies]

    def of(self, label: str) -> list[Shown]:
        return [card for card in self.shown if card.label == label]

    def instruction(self) -> str:
        if self.done and self.missing:
            return _("Still missing: {cards}. Go back for them, or save without").format(
                cards=listed(self.missing)
            )
        if self.done:
            return _("Save the cards shown so far") if self.adds else _("That is every card. Save the deck")
        label, copies = self.steps[self.step]
        if label == BACK:
            return _("Show one card face down")
        return self.syllabus.instruction(label, copies - len(self.of(label)))

    def with_cards(self, ids: list[str], photo: str) -> "Lesson":
        """Takes the cards of one picture for the label that is asked for, and moves on once it has them all."""
        label, copies = self.steps[self.step]
        if len(ids) > copies:
            raise Refusal("too_many_shown", count=len(ids), most=copies)
        # More than were missing means that the earlier ones still lie there.
        lesson = self.without(self.of(label)) if len(self.of(label)) + len(ids) > copies else self
        lesson = replace(lesson, shown=(*lesson.shown, *(Shown(label, card, photo) for card in ids)))
        return lesson.onward() if len(lesson.of(label)) == copies else lesson

    def onward(self) -> "Lesson":
        """At the next label that lacks a card."""
        later = list(enumerate(self.steps))[self.step + 1 :]
        lacking = (step for step, (label, copies) in later if len(self.of(label)) < copies)
        return replace(self, step=next(lacking, len(self.steps)))

    def backward(self) -> "Lesson":
        """Forgets the cards of this step or, if there are none, of the step before."""
        step = self.step if not self.done and self.of(self.steps[self.step][0]) else max(0, self.step - 1)
        return replace(self, step=step).without(self.of(self.steps[step][0]))

    def without(self, cards: list[Shown]) -> "Lesson":
        """Asks for them again."""
        labels = [label for label, _copies in self.steps]
        step = min([self.step, *(labels.index(card.label) for card in cards)])
        return replace(self, shown=tuple(card for card in self.shown if card not in cards), step=step)


def picture_id(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:24]


class LessonFolder:
    """Keeps the open lesson on disk, so that a restart loses none of it."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "lesson"
        self._index = self._folder / "lesson.json"

    def load(self) -> Lesson | None:
        try:
            kept = json.loads(self._index.read_bytes())
            shown = tuple(Shown(**card) for card in kept["shown"])
            lesson = Lesson(**kept | {"right": Right(kept["right"]), "shown": shown})
            lesson.without(list(shown)).instruction()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, LookupError, Refusal) as error:
            log.warning("The lesson in %s cannot be read: %r", self._folder, error)
            return None
        return lesson

    def keep(self, lesson: Lesson | None) -> None:
        if lesson is None:
            shutil.rmtree(self._folder, ignore_errors=True)
        else:
            write_atomically(self._index, json.dumps(asdict(lesson)).encode())

    def add_picture(self, picture: bytes) -> str:
        write_atomically(self._folder / f"{picture_id(picture)}.jpg", picture)
        return picture_id(picture)

    def picture(self, card: Shown) -> bytes:
        try:
            return (self._folder / f"{card.id}.jpg").read_bytes()
        except OSError as error:
            raise Refusal("unreadable_file", path=card.label, cause=error.strerror) from error
