"""Games of Chimera as the camera reported them, to be played to the watcher again and again.

The simulated players never react to the companion, so what the camera reports does not depend on the watcher.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.games.base import Words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.simulator import trial
from companion.games.chimera.simulator.answers import answer_questions
from companion.games.chimera.simulator.party import Party, PlayedHand
from companion.settings import Settings
from companion.simulator.rig import LocalVision, Rig, Script
from companion.simulator.stage import Stage
from companion.station import Station, open_station
from vision.process.assignments import Cards
from vision.process.messages import Health, Orders, Report, Sighting

ENDLESS = 10_000
"""A target that no recorded game reaches."""
_TICK = 1.0

Event = Report | tuple[int, Words]
"""What the camera told, or a seat's bid."""


@dataclass(frozen=True)
class RecordedHand:
    events: tuple[tuple[float, Event], ...]
    until: float
    truth: PlayedHand


@dataclass(frozen=True)
class Recording:
    """The hands of one table."""

    script: Script
    hands: tuple[RecordedHand, ...]


@dataclass(frozen=True)
class Result:
    """How one hand went."""

    truth: PlayedHand
    points: tuple[int, ...] | None
    """Before any answer. None if the hand was not scored."""
    right_after: bool
    asked: bool
    """A question about the score was open when the cards had been gathered."""
    questions: int
    presses: int

    @property
    def right_before(self) -> bool:
        return self.points == self.truth.sheet.points

    @property
    def silently_wrong(self) -> bool:
        return not (self.right_before or self.asked)


def render(script: Script, hands: int, data: Path) -> Recording:
    """Draws the hands and runs the camera on them. A deck that was taught in `data` is not taught again."""
    events: list[tuple[float, Event]] = []

    def keep(report: Report) -> None:
        events.append((stage.now, replace(report, jpeg=b"") if isinstance(report, Sighting) else report))

    class Recorder(Rig):
        def _make_vision(self, tell: Callable[[Report], None]) -> LocalVision:
            return super()._make_vision(keep)

    stage = Stage(script.seed)
    with closing(Recorder(data, Settings(camera="none"), stage)) as rig:
        rig.drives_panel = False
        trial.set_up(rig, script)
        party = Party(stage, script, rig.wait, lambda *bid: events.append((stage.now, bid)))
        return Recording(script, tuple(recorded(party, events, lambda: stage.now) for _hand in range(hands)))


def recorded(party: Party, events: list[tuple[float, Event]], now: Callable[[], float]) -> RecordedHand:
    truth = party.play_hand()
    hand = RecordedHand(tuple(sorted(events, key=lambda event: event[0])), now(), truth)
    events.clear()
    return hand


class _NoCamera:
    source = "recording"

    def switch(self, source: str) -> None:
        """There is only the recording."""

    def order(self, orders: Orders) -> None:
        """What was recorded cannot be ordered about."""

    def call(self, job: Callable[..., Any], *arguments: Any) -> Any:
        raise NotImplementedError


def play_back(recording: Recording, *, bids: bool = True) -> Iterator[tuple[Result, Station]]:
    """Through a real table and watcher. Questions are answered truthfully once each hand's cards are gathered.

    A hand that is still wrong after that is scored by hand, so that the next one starts level.
    """
    clock = [0.0]
    with tempfile.TemporaryDirectory() as data:
        station = open_station(
            Path(data), Settings(camera="none"), lambda tell: _NoCamera(), lambda: clock[0]
        )
        with closing(station):
            if recording.script.taught:
                station.decks.chosen = lambda preferences: Cards(Path(trial.DECK))  # type: ignore[method-assign]
            station.table.start("chimera", trial.NAMES, {"target": ENDLESS})
            for number, hand in enumerate(recording.hands, 1):
                for at, event in (*hand.events, (hand.until, Health())):
                    while clock[0] + _TICK < at:
                        clock[0] += _TICK
                        station.watch.tick()
                    clock[0] = max(clock[0], at)
                    if not isinstance(event, tuple):
                        station.watch.hear(event)
                    elif bids:
                        station.table.move(*event, "panel")
                result = _judged(station, number, hand.truth)
                yield result, station
                if not result.right_after:
                    _put_right(station, number, hand.truth)


def _judged(station: Station, number: int, truth: PlayedHand) -> Result:
    def points() -> tuple[int, ...] | None:
        sheets = station.table.game.state_as(Match).sheets
        return sheets[-1].points if len(sheets) == number else None

    before, asked = points(), station.table.game.doubts.about_score
    questions, presses = answer_questions(station, truth)
    return Result(truth, before, points() == truth.sheet.points, asked, questions, presses)


def _put_right(station: Station, number: int, truth: PlayedHand) -> None:
    table, points = station.table, tuple(map(str, truth.sheet.points))
    while len(table.game.state_as(Match).sheets) > number:
        table.undo()
    scored = len(table.game.state_as(Match).sheets) == number
    table.move(0, ("rescore", str(number), *points) if scored else ("score", *points), "phone")
    if table.game.state_as(Match).hand.begun:
        table.move(0, ("misdeal",), "phone")
    station.watch.tick()
