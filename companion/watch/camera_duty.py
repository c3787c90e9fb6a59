"""Keeps the camera on the right work: the game, a lesson or a check, with the chosen deck, or off."""

import time
from collections.abc import Callable
from functools import partial

from companion.i18n import _
from companion.table.table import Snapshot
from companion.watch.table_check import TableCheck
from companion.watch.teaching import PATIENCE, Teacher
from companion.watch.watch import Watch
from vision.process.supervisor import Vision


class CameraDuty:
    """While cards are laid for a lesson or a check, the game's watcher is told nothing of them."""

    def __init__(
        self,
        watch: Watch,
        vision: Vision,
        teacher: Teacher,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._vision = vision
        self._source = vision.source
        """The camera that the settings name."""
        self.check: TableCheck | None = None
        self._watch = watch
        self._teacher = teacher
        self._clock = clock
        self._kit = watch.kit
        self._checked_at = clock()
        self._deck: object = None
        self._seq = self._kit.table.now.seq
        self._kit.table.listen(self._changed)
        self._changed(self._kit.table.now)

    def other_work(self) -> str | None:
        """Says why the camera is not following the game, if it is not."""
        if self._teacher.lesson:
            return _("A deck is being taught, so the camera is not following the game")
        return (
            _("The table is being checked, so the camera is not following the game") if self.check else None
        )

    def set_check(self, check: TableCheck | None) -> None:
        self.check, self._checked_at = check, self._clock()
        self._kit.table.refresh()

    def tick(self) -> None:
        self._teacher.tick()
        with self._kit.table.lock:
            if self.check and self._clock() - self._checked_at > PATIENCE:
                self.set_check(None)
            self._follow_deck()

    def _follow_deck(self) -> None:
        """A command may have changed the chosen deck's file, or taken it away."""
        kit = self._kit
        deck = name, cards = kit.preferences.deck, kit.decks.chosen(kit.preferences)
        if deck != self._deck:
            self._deck = deck
            kit.table.report("chosen deck", partial(_deck_gone, name) if cards is None else None)
            kit.table.refresh()

    def _wanted_source(self) -> str:
        chosen = self._kit.preferences.values
        if chosen.get("camera_on") is False:
            return "none"
        return (chosen.get("camera_source") or "auto") if self._source == "auto" else self._source

    def _changed(self, now: Snapshot) -> None:
        if now.seq != self._seq:  # people have gone back to playing
            self._seq, self.check = now.seq, None
        if (source := self._wanted_source()) != self._vision.source:
            self._vision.switch(source)
        paused = bool(self._teacher.lesson or self.check)
        if paused != self._watch.paused:
            self._watch.paused = paused
            self._kit.table.refresh()


def _deck_gone(name: str) -> str:
    return _("The deck “{name}” is missing, so no cards are read. Choose another").format(name=name)
