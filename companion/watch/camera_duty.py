"""Keeps the camera on the right work: the game, a lesson or a check, with the chosen deck, or off."""

from functools import partial

from companion.access.party import Party
from companion.i18n import _
from companion.table.table import Snapshot
from companion.watch.base import Kit
from companion.watch.table_check import TableCheck
from companion.watch.teaching import PATIENCE, Teacher
from vision.process.supervisor import Vision


class CameraDuty:
    """While cards are laid for a lesson or a check, the game's watcher is told nothing of them."""

    def __init__(self, kit: Kit, vision: Vision, teacher: Teacher, party: Party) -> None:
        """It begins with the table's next change or refresh."""
        self.check: TableCheck | None = None
        self._kit = kit
        self._vision = vision
        self._teacher = teacher
        self._party = party
        self._source = vision.source
        """The camera that the settings name."""
        self._checked_at = kit.clock()
        self._deck: object = None
        self._seq = kit.table.now.seq
        kit.table.listen(self._changed)

    def has_other_work(self) -> bool:
        return bool(self._teacher.lesson or self.check)

    def other_work(self) -> str | None:
        """Says why the camera is not following the game, if it is not."""
        if self._teacher.lesson:
            return _("A deck is being taught, so the camera is not following the game")
        return (
            _("The table is being checked, so the camera is not following the game") if self.check else None
        )

    def set_check(self, check: TableCheck | None) -> None:
        self.check, self._checked_at = check, self._kit.clock()
        self._kit.table.refresh()

    def tick(self) -> None:
        self._teacher.tick()
        with self._kit.table.lock:
            if self.check and self._kit.clock() - self._checked_at > PATIENCE:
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
        if not self._party.camera_on:
            return "none"
        chosen = self._kit.preferences.values.get("camera_source")
        return chosen if chosen and self._source == "auto" else self._source

    def _changed(self, now: Snapshot) -> None:
        if now.seq != self._seq:  # people have gone back to playing
            self._seq, self.check = now.seq, None
        if (source := self._wanted_source()) != self._vision.source:
            self._vision.switch(source)


def _deck_gone(name: str) -> str:
    return _("The deck “{name}” is missing, so no cards are read. Choose another").format(name=name)
