"""Walks a table through showing its deck, one kind of card at a time. Panel and phones share it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from companion.access.rights import Right
from companion.errors import Refusal
from companion.i18n import _
from companion.watch.base import Kit
from companion.watch.decks import deck_name
from companion.watch.lesson import Lesson, LessonFolder, picture_id
from companion.watch.syllabus import choosing_game, games_with_cards, own_decks, syllabus_of
from companion.wording.common import listed
from vision.process import jobs

PATIENCE = 600.0
"""A lesson that is left alone for this long is set aside, and the camera goes back to the game."""


@dataclass(frozen=True)
class Taught:
    """What is to be said of a deck that was saved."""

    confusable: list[tuple[str, str]]
    missing: list[str]

    def sentence(self) -> str:
        said = []
        if self.missing:
            said.append(
                _("These cards are missing, and will not be read: {cards}").format(cards=listed(self.missing))
            )
        if self.confusable:
            pairs = listed(f"{one} / {other}" for one, other in self.confusable)
            said.append(_("These could be confused: {pairs}").format(pairs=pairs))
        return _(". ").join([_("The deck is saved"), *(said or [_("Every kind of card is told apart")])])


class Teacher:
    """Holds the table's one lesson. `capture` and `finish` wait for the camera, so the lock must not be held."""

    def __init__(self, kit: Kit) -> None:
        self.folder = LessonFolder(kit.data)
        self.kept = self.folder.load()
        """The lesson, whether it is open or set aside."""
        self._kit = kit
        self._open = self.kept is not None
        self._touched = kit.clock()
        self._working = threading.Lock()

    @property
    def lesson(self) -> Lesson | None:
        """The lesson, while it has the camera."""
        return self.kept if self._open else None

    @property
    def busy(self) -> bool:
        return self._working.locked()

    def tick(self) -> None:
        with self._kit.table.lock:
            if self._open and not self.busy and self._kit.clock() - self._touched > PATIENCE:
                self.set_aside()

    def begin(
        self, name: str, game: str | None = None, right: Right = Right.GUEST, *, replace: bool = False
    ) -> None:
        """A game that has a deck of its own is taught that one, whatever the name."""
        if self.kept and self.kept.shown:
            raise Refusal("lesson_open", name=self.kept.name)
        playing = self._kit.table.now.game
        game = game or self._game_meant(name)
        options = playing.lineup.options if playing and playing.lineup.game == game else {}
        if own := syllabus_of(game).deck:
            name = own
        elif (name := deck_name(name)) in own_decks():
            raise Refusal("deck_of_other_game", name=name)
        elif not replace:
            self._kit.decks.check_free(name)
        plain = {key: value for key, value in options.items() if not isinstance(value, dict)}
        self._set(Lesson(game, name, right, replace, plain))

    def current(self) -> Lesson:
        if self.kept is None:
            raise Refusal("no_lesson")
        return self.kept

    def cancel(self) -> None:
        self._set(None)

    def set_aside(self) -> None:
        self._open = False
        self._kit.table.refresh()

    def resume(self) -> None:
        self._set(self.current())

    def skip(self) -> None:
        self._set(self.current().onward())

    def back(self) -> None:
        self._set(self.current().backward())

    def take_out(self, card_id: str | None = None) -> None:
        """Takes one card out or, with none named, those that are suspect."""
        lesson = self.current()
        cards = [card for card in lesson.shown if (card.id == card_id if card_id else card.suspect)]
        if not cards:
            raise Refusal("stale")
        self._set(lesson.without(cards))

    def capture(self, photo: bytes | None = None) -> None:
        """A photo that was taken already is passed over, since a phone may send one twice."""
        with self._work():
            lesson = self.current()
            if lesson.done or (photo and any(card.photo == picture_id(photo) for card in lesson.shown)):
                return
            found = self._kit.jobs.call(jobs.cut_for_teaching, photo)
            if not found:
                raise Refusal("deck_no_card")
            ids = [self.folder.add_picture(picture) for picture in found]
            self._set(lesson.with_cards(ids, picture_id(photo) if photo else ""), after=lesson)

    def finish(self, *, anyway: bool = False) -> Taught:
        """Unless told `anyway`, it saves no card that is suspect, and replaces no deck by part of one."""
        with self._work():
            lesson, decks = self.current(), self._kit.decks
            if not lesson.shown:
                raise Refusal("nothing_taught")
            if lesson.replace and lesson.missing and decks.has(lesson.name) and not anyway:
                raise Refusal("lesson_incomplete", name=lesson.name, cards=lesson.missing)
            old = decks.read(lesson.name) if lesson.adds and decks.has(lesson.name) else None
            cards = [(card.label, self.folder.picture(card)) for card in lesson.shown]
            built = self._kit.jobs.call(jobs.build_deck, old, cards)
            if built.suspects and not anyway:
                shown = tuple(
                    replace(card, suspect=n in built.suspects) for n, card in enumerate(lesson.shown)
                )
                self._set(replace(lesson, shown=shown), after=lesson)
                raise Refusal(
                    "lesson_suspects", cards=list(dict.fromkeys(c.label for c in shown if c.suspect))
                )
            with self._kit.table.lock:
                if self.kept is not lesson:
                    raise Refusal("stale")
                decks.put(lesson.name, built.file, replace=lesson.replace or lesson.adds)
                if not lesson.adds:
                    self._kit.preferences.change(deck=lesson.name)
                self._set(None)
            return Taught(built.confusable, lesson.missing)

    def _game_meant(self, name: str) -> str:
        """A new deck has a name. Without one, it is the own deck of the game on the table."""
        playing, own = self._kit.table.now.game, own_decks()
        if name in own:
            return own[name]
        if not name.strip() and playing and playing.lineup.game in own.values():
            return playing.lineup.game
        for game in (choosing_game(), *games_with_cards()):
            if game:
                return game
        raise Refusal("no_cards_to_teach")

    @contextmanager
    def _work(self) -> Iterator[None]:
        if not self._working.acquire(blocking=False):
            raise Refusal("too_busy")
        try:
            self._kit.table.refresh()
            yield
        finally:
            self._working.release()
            self._kit.table.refresh()

    def _set(self, lesson: Lesson | None, after: Lesson | None = None) -> None:
        """`after` is the lesson that slow work began from, which someone may have changed meanwhile."""
        with self._kit.table.lock:
            if after and self.kept is not after:
                raise Refusal("stale")
            self.folder.keep(lesson)
            self.kept, self._open, self._touched = lesson, lesson is not None, self._kit.clock()
            self._kit.table.refresh()
