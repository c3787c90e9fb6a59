"""Takes the camera's reports to the watcher of the game on the table, in step with the buttons."""

import time
from collections.abc import Callable
from contextlib import suppress

from companion.errors import Refusal
from companion.games import game_module, has_part
from companion.storage.preferences import DEFAULT_AREA, WHOLE_FRAME, Area
from companion.table.prompts import Prompt
from companion.table.table import Snapshot
from companion.watch.base import GameWatcher, Kit
from companion.wording import explain
from companion.wording.devices import camera_refusal
from vision.process.messages import Health, Orders, Report, Sighting, Stirred
from vision.process.supervisor import Vision

LONGEST_WAIT = 4.0
"""How long a press waits for a table that does not come to rest."""


class Watch:
    def __init__(
        self, kit: Kit, *, photos: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`photos`: the pictures come from a folder, so by default all of each is the play area."""
        self.kit = kit
        self.vision: Vision | None = None
        self.watcher: GameWatcher | None = None
        self.working = False
        """Whether frames are coming."""
        self.paused = False
        """Set while cards lie under the camera for another reason, such as being taught."""
        self._photos = photos
        self._clock = clock
        self._stirring = False
        self._presses: list[float] = []
        self._fault: tuple[str, str] | None = None
        self._game_id: int | None = None
        self._seq = -1
        kit.table.listen(self._changed)
        self._changed(kit.table.now)

    @property
    def area(self) -> Area:
        return self.kit.preferences.area or (WHOLE_FRAME if self._photos else DEFAULT_AREA)

    @property
    def stirring(self) -> bool:
        """Whether something has moved that the camera has yet to read."""
        return self._stirring

    @property
    def presses_waiting(self) -> int:
        return len(self._presses)

    def connect(self, vision: Vision) -> None:
        self.vision = vision
        self.kit.table.refresh()

    def press(self, at: float) -> None:
        """The one-press move. While cards may be landing it waits, to be counted before or after them."""
        with self.kit.table.lock:
            if self._stirring:
                self._presses.append(at)
                self.kit.table.refresh()
            elif self.watcher:
                self.watcher.press()

    def answer(self, question_id: int, choice: int) -> None:
        """The first answer counts. A question that is no longer open is `stale`."""
        with self.kit.table.lock:
            game = self.kit.table.now.game
            for question in game.doubts.questions if game else ():
                if self.watcher and question.id == question_id and choice in range(len(question.choices)):
                    self.watcher.answered(question, choice)
                    return
        raise Refusal("stale")

    def hear(self, report: Report) -> None:
        with self.kit.table.lock:
            if isinstance(report, Stirred):
                self._stirring = True
            elif isinstance(report, Health):
                self._note_health(report)
            else:
                self._stirring, self.working = False, True
                self._hand_over(None if self.paused else report)
            self.tick()

    def tick(self) -> None:
        with self.kit.table.lock:
            if self._presses and (not self._stirring or self._clock() - self._presses[0] > LONGEST_WAIT):
                self._hand_over(None)
            if self.watcher and self.vision and self.working and not self.paused:
                with suppress(Refusal):  # the disk is full, which the next sighting will say
                    self.watcher.tick(self.vision)

    def _hand_over(self, sighting: Sighting | None) -> None:
        table, watcher = self.kit.table, self.watcher
        presses, self._presses = self._presses, []
        try:
            if watcher and sighting:
                watcher.saw(sighting, presses)
            elif watcher:
                for _ in presses:
                    watcher.press()
        except Refusal as error:
            refusal, lineup = error, table.game.lineup
            table.ask(Prompt("refusal", lambda: explain(refusal, lineup.game, lineup.voice)))
        if presses:
            table.refresh()

    def _note_health(self, health: Health) -> None:
        fault = health.fault
        known = (fault.code, fault.detail) if fault else None
        self._stirring &= fault is None
        if (known, self.working) != (self._fault, fault is None):
            self._fault, self.working = known, fault is None
            self.kit.table.report("camera", (lambda: explain(camera_refusal(fault))) if fault else None)
            self.kit.table.refresh()

    def _changed(self, now: Snapshot) -> None:
        game = None if now.game is None or now.game.read_only else now.game
        if (game.id if game else None) != self._game_id:
            self._game_id, self._presses = game.id if game else None, []
            self.watcher = self._watcher_for(game.lineup.game) if game else None
        elif self.watcher and now.seq != self._seq:
            self.watcher.changed(now)
        self._seq = now.seq
        if self.vision:
            assignment = self.watcher.assignment() if self.watcher and not self.paused else None
            self._stirring &= assignment is not None
            area = self.watcher.area(self.area, teaching=self.paused) if self.watcher else self.area
            self.vision.order(Orders(assignment, area, bool(self.watcher and self.watcher.wants_pictures())))

    def _watcher_for(self, game: str) -> GameWatcher | None:
        if not has_part(game, "watch"):
            return None
        watcher: GameWatcher = game_module(game, "watch").Watcher(self.kit)
        return watcher
