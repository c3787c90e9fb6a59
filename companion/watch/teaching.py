"""Walks a table through showing its deck, one kind of card at a time. Panel and phones share it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.errors import Refusal
from companion.i18n import _
from companion.table.prompts import Text
from companion.watch.base import Syllabus
from companion.watch.chosen_deck import chosen_syllabus
from companion.watch.decks import deck_name
from companion.watch.watch import Watch
from companion.wording import explain
from companion.wording.common import listed
from companion.wording.devices import vision_errors
from vision.process import jobs
from vision.process.supervisor import Vision


@dataclass
class Lesson:
    name: str
    syllabus: Syllabus
    pictures: dict[str, list[bytes]] = field(default_factory=dict)
    step: int = 0

    @property
    def steps(self) -> list[tuple[str, int]]:
        return list(self.syllabus.copies.items())

    @property
    def done(self) -> bool:
        return self.step >= len(self.steps)

    @property
    def progress(self) -> tuple[int, int]:
        return min(self.step + 1, len(self.steps)), len(self.steps)

    def instruction(self) -> str:
        if self.done:
            return _("That is every card. Save the deck")
        label, copies = self.steps[self.step]
        return self.syllabus.instruction(label, copies - len(self.pictures.get(label, ())))


class Teacher:
    """`capture` and `finish` wait for the camera's process, so the table's lock must not be held."""

    def __init__(self, watch: Watch, vision: Vision) -> None:
        self.lesson: Lesson | None = None
        self.note: Text | None = None
        """How the last step went."""
        self._watch = watch
        self._vision = vision
        self._kit = watch.kit
        self._working = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._working.locked()

    def begin(self, name: str) -> None:
        """If the game on the table has a deck of its own, that is the one taught, whatever the name."""
        watcher = self._watch.watcher
        syllabus = (watcher.syllabus() if watcher else None) or chosen_syllabus()
        self._set(Lesson(syllabus.deck or deck_name(name), syllabus), None)

    def cancel(self) -> None:
        self._set(None, None)

    def skip(self) -> None:
        lesson = self._current()
        lesson.step = min(lesson.step + 1, len(lesson.steps))
        self._set(lesson, None)

    def back(self) -> None:
        """Forgets the cards of this step or, if there are none, of the step before."""
        lesson = self._current()
        if lesson.done or not lesson.pictures.get(lesson.steps[lesson.step][0]):
            lesson.step = max(0, lesson.step - 1)
        lesson.pictures.pop(lesson.steps[lesson.step][0], None)
        self._set(lesson, None)

    def capture(self, photo: bytes | None = None) -> None:
        lesson = self._current()
        if lesson.done:
            return
        label, copies = lesson.steps[lesson.step]
        with self._work():
            found = self._vision.call(jobs.cut_for_teaching, photo)
            if not found:
                raise Refusal("deck_no_card")
            if len(found) > copies:
                raise Refusal("too_many_shown", count=len(found), most=copies)
            # More than were missing means that the earlier ones still lie there.
            earlier = lesson.pictures.get(label, [])
            lesson.pictures[label] = found if len(earlier) + len(found) > copies else earlier + found
            lesson.step += len(lesson.pictures[label]) == copies
            self.note = None

    def finish(self) -> None:
        lesson = self._current()
        cards = [(label, picture) for label, pictures in lesson.pictures.items() for picture in pictures]
        with self._work():
            if not cards:
                raise Refusal("nothing_taught")
            decks = self._kit.decks
            old = (
                decks.read(lesson.name) if lesson.syllabus.deck and decks.file(lesson.name).exists() else None
            )
            deck, confused = self._vision.call(jobs.build_deck, old, cards)
            decks.save(lesson.name, deck)
            if not lesson.syllabus.deck:
                self._kit.preferences.change(deck=lesson.name)
            self._set(None, lambda: self_check(confused))

    def in_background(self, work: Callable[[], None]) -> None:
        """For the panel, whose keys act with the lock held. A refusal ends up in `note`."""

        def run() -> None:
            try:
                work()
            except Refusal as error:
                refusal = error
                self._set(self.lesson, lambda: explain(refusal))

        threading.Thread(target=run, name="teaching", daemon=True).start()

    def _current(self) -> Lesson:
        if self.lesson is None:
            raise Refusal("no_lesson")
        return self.lesson

    @contextmanager
    def _work(self) -> Iterator[None]:
        if not self._working.acquire(blocking=False):
            raise Refusal("too_busy")
        try:
            self._kit.table.refresh()
            with vision_errors():
                yield
        finally:
            self._working.release()
            self._kit.table.refresh()

    def _set(self, lesson: Lesson | None, note: Text | None) -> None:
        with self._kit.table.lock:
            self.lesson, self.note, self._watch.paused = lesson, note, lesson is not None
            self._kit.table.refresh()


def self_check(confused: list[tuple[str, str]]) -> str:
    if not confused:
        return _("The deck is saved. Every kind of card is told apart")
    pairs = listed(f"{one} / {other}" for one, other in confused)
    return _("The deck is saved. These could be confused: {pairs}").format(pairs=pairs)
