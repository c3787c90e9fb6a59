"""A whole device with only its lowest layer faked: frames, pins and the I2C bus."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gpiozero.pins.mock import MockFactory

from companion.panel import Panel
from companion.panel.attention import Reaction
from companion.panel.display import open_display
from companion.panel.driver import Driver
from companion.panel.keys import HOLD
from companion.settings import Settings
from companion.simulator.arms import Arm
from companion.simulator.stage import Stage, edge_point
from companion.simulator.tabletop import Point
from companion.station import open_station
from vision.process.camera_loop import CameraLoop
from vision.process.messages import CameraFault, Health, Orders, Report, Sighting

_Result = TypeVar("_Result")
_REACH_TIME = 1.2


@dataclass(frozen=True)
class Script:
    seed: int
    target: int | None = None
    taught: bool = False
    """Play with a deck of our own design, taught first, instead of poker cards."""
    careless: bool = False
    """The players have untidy habits."""


@dataclass
class Result:
    over: bool = False
    plays: int = 0
    seen: int = 0
    asked: int = 0
    wrong: int = 0


class FakeBus:
    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        """Takes what luma.oled would send over I2C."""


class LocalVision:
    """A `CameraLoop` in this process, which looks only when it is stepped, and reads by the stage's clock."""

    def __init__(self, stage: Stage, tell: Callable[[Report], None]) -> None:
        self.reading_time = 0.0
        """The seconds that each frame takes to read. The camera goes on watching meanwhile."""
        self.source = "auto"
        self._stage = stage
        self._tell = tell
        self._reading: tuple[Sighting, float] | None = None
        self._loop = CameraLoop(tell, lambda: stage.now, sleep=lambda seconds: None)
        self._loop.attach(stage)
        self._orders = Orders()
        self._lock = threading.Lock()

    def switch(self, source: str) -> None:
        self.source = source
        self._tell(Health(CameraFault("off") if source == "none" else None))

    def order(self, orders: Orders) -> None:
        self._orders = orders

    def call(self, job: Callable[..., _Result], *arguments: Any) -> _Result:
        with self._lock:
            self._loop.obey(self._orders)
            return job(self._loop, *arguments)

    def step(self) -> None:
        self.call(self._step)

    def _step(self, loop: CameraLoop) -> None:
        stage = self._stage
        if self.source == "none" or not loop.watch():
            stage.advance(0.1)
        self._report_if_due()
        grabs = stage.grabs
        if self._reading is None and (sighting := loop.read()):
            frames = 1 + stage.grabs - grabs
            self._reading = sighting, stage.now + frames * self.reading_time
            self._report_if_due()

    def _report_if_due(self) -> None:
        if self._reading and self._reading[1] <= self._stage.now:
            (sighting, _due), self._reading = self._reading, None
            self._loop.report(sighting)


class Rig:
    """A station with its panel and camera loop, all on the stage's clock, so that a seed always gives the same game."""

    def __init__(self, data: Path, settings: Settings, stage: Stage) -> None:
        self.stage = stage
        self.presses = 0
        self.drives_panel = True
        """Without it the keys are dead and the display is not drawn, which saves a tenth of the time."""
        self._pins = MockFactory()
        self.station = open_station(data, settings, self._make_vision, lambda: stage.now)
        self.station.watch.hear(Health())
        self.table = self.station.table
        self.panel = Panel(self.station, lambda: stage.now, Reaction.instant())
        self._driver = Driver(self.panel, partial(open_display, settings, FakeBus()), lambda: self._pins)
        self._driver.pump()

    def _make_vision(self, tell: Callable[[Report], None]) -> LocalVision:
        self.vision = LocalVision(self.stage, tell)
        return self.vision

    def close(self) -> None:
        self._driver.stop()
        self.station.close()

    def wait(self, seconds: float) -> None:
        until = self.stage.now + seconds - 1e-6
        while self.stage.now < until:
            self.vision.step()
            self.station.watch.tick()
            if self.drives_panel:
                self._driver.pump()
        self._driver.display.flush()

    def press(self, key: int, *, hold: bool = False) -> None:
        """Keys count from 0."""
        pin = self._pins.pin(self.station.settings.buttons[key])
        self.presses += 1
        pin.drive_low()
        self.wait(HOLD + 0.2 if hold else 0.1)
        pin.drive_high()
        self.wait(0.1)

    def reach(self, bearing: float, target: Point, act: Callable[[], object] = lambda: None) -> None:
        """An arm comes in from that side of the table, does something at `target`, and goes back."""
        self.stage.arms.append(Arm(edge_point(bearing, 150), target, self.stage.now, _REACH_TIME))
        self.wait(_REACH_TIME / 2)
        act()
        self.wait(_REACH_TIME / 2)
