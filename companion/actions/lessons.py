"""The steps of teaching a deck. A lesson that the owner began is the owner's to change."""

from dataclasses import dataclass
from typing import Literal

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.errors import Refusal
from companion.station import Station
from companion.watch.teaching import Taught, Teacher

Step = Literal["skip", "back", "stop", "resume"]


def _teacher(station: Station, actor: Actor) -> Teacher:
    actor.require(station.teacher.current().right)
    return station.teacher


@dataclass(frozen=True)
class BeginLesson(Action[None]):
    right = Right.GUEST
    name: str
    game: str | None = None
    replace: bool = False

    def run(self, station: Station, actor: Actor) -> None:
        if self.replace:
            actor.require(Right.OWNER)
        if station.teacher.kept:
            actor.require(station.teacher.kept.right)
        station.teacher.begin(self.name, self.game, actor.right, replace=self.replace)


@dataclass(frozen=True)
class StepLesson(Action[None]):
    right = Right.GUEST
    step: Step

    def run(self, station: Station, actor: Actor) -> None:
        teacher = _teacher(station, actor)
        {"skip": teacher.skip, "back": teacher.back, "stop": teacher.cancel, "resume": teacher.resume}[
            self.step
        ]()


@dataclass(frozen=True)
class SetLessonAside(Action[None]):
    """Gives the camera back to the game. It loses nothing, so anyone at the table may."""

    right = Right.GUEST

    def run(self, station: Station, actor: Actor) -> None:
        station.teacher.set_aside()


@dataclass(frozen=True)
class ShowCards(Action[None]):
    right = Right.GUEST
    slow = True
    photo: bytes | None = None
    """None for what lies under the camera."""
    step: int | None = None
    """The step that the person was asked for, from 1."""

    def run(self, station: Station, actor: Actor) -> None:
        teacher = _teacher(station, actor)
        if self.step not in (None, teacher.current().progress[0]):
            raise Refusal("stale")
        teacher.capture(self.photo)


@dataclass(frozen=True)
class TakeOutCard(Action[None]):
    right = Right.GUEST
    card: str | None = None
    """None for those that are suspect."""

    def run(self, station: Station, actor: Actor) -> None:
        _teacher(station, actor).take_out(self.card)


@dataclass(frozen=True)
class SaveLesson(Action[Taught]):
    right = Right.GUEST
    slow = True
    anyway: bool = False

    def run(self, station: Station, actor: Actor) -> Taught:
        return _teacher(station, actor).finish(anyway=self.anyway)
