"""Choosing, adding and removing decks."""

from dataclasses import dataclass

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.actions.party import prefer
from companion.errors import Refusal
from companion.station import Station
from companion.storage.preferences import POKER
from companion.watch.decks import deck_name
from companion.watch.syllabus import own_deck_with, own_decks
from companion.watch.teaching import Taught
from vision.process import jobs


@dataclass(frozen=True)
class ChooseDeck(Action[None]):
    right = Right.GUEST
    name: str

    def run(self, station: Station, actor: Actor) -> None:
        if self.name in own_decks():
            raise Refusal("deck_of_other_game", name=self.name)
        station.decks.assignment(self.name, station.preferences)
        prefer(station, deck=self.name)


@dataclass(frozen=True)
class ImportDeck(Action[Taught]):
    """A game's own cards go to that game's deck, whatever the file is called. Replacing is the owner's."""

    right = Right.GUEST
    slow = True
    name: str
    file: bytes
    replace: bool = False

    def run(self, station: Station, actor: Actor) -> Taught:
        built = station.jobs.call(jobs.build_deck, self.file, [])
        own = own_deck_with(built.labels)
        name = own or deck_name(self.name)
        if name in own_decks() and not own:
            raise Refusal("deck_of_other_game", name=name)
        with station.table.lock:
            if self.replace and station.decks.has(name):
                actor.require(Right.OWNER)
            station.decks.put(name, built.file, replace=self.replace)
            station.table.refresh()
        return Taught(built.confusable, [])


@dataclass(frozen=True)
class RemoveDeck(Action[None]):
    right = Right.OWNER
    name: str

    def run(self, station: Station, actor: Actor) -> None:
        station.decks.remove(self.name)
        prefer(station, deck=POKER if station.preferences.deck == self.name else station.preferences.deck)


@dataclass(frozen=True)
class BringBackDeck(Action[None]):
    """A deck that has its name now goes to the bin in turn."""

    right = Right.OWNER
    binned: str

    def run(self, station: Station, actor: Actor) -> None:
        station.decks.put(*station.decks.bin.read(self.binned), replace=True)
        station.table.refresh()


@dataclass(frozen=True)
class ForgetCorrections(Action[None]):
    """Leaves a deck with what its lessons taught it."""

    right = Right.OWNER
    slow = True
    name: str

    def run(self, station: Station, actor: Actor) -> None:
        taught = station.jobs.call(jobs.forget_corrections, station.decks.read(self.name))
        if taught is None:
            station.decks.remove(self.name)
        else:
            station.decks.put(self.name, taught, replace=True)
        station.table.refresh()


@dataclass(frozen=True)
class ForgetAnswers(Action[None]):
    """Has the built-in decks ask again about the jokers, and about corners that they cannot name."""

    right = Right.GUEST

    def run(self, station: Station, actor: Actor) -> None:
        prefer(station, jokers=[], corners=[])
