"""Takes the camera's reports to the watcher of the game on the table, in step with the buttons."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from companion.errors import Refusal
from companion.games import game_module, has_part
from companion.storage.preferences import DEFAULT_AREA, WHOLE_FRAME, Area
from companion.table.table import Snapshot
from companion.watch.base import GameWatcher, Kit
from companion.wording import explain
from companion.wording.devices import camera_refusal
from vision.process.messages import Health, Movement, Orders, Report, Sighting
from vision.process.supervisor import Vision

log = logging.getLogger(__name__)

_LONGEST_THOUGHT = 0.5


class Watch:
    """Stands between the camera and the game's watcher. It tells the camera what to look for, holds back presses
    while cards are landing, and has the watcher think without the table's lock, so no key or phone waits for it.
    """

    def __init__(self, kit: Kit, vision: Vision, paused: Callable[[], bool], *, photos: bool = False) -> None:
        """It begins with the table's next change or refresh.

        `paused` says whether cards lie under the camera for another reason, such as being taught.
        `photos`: the pictures come from a folder, so by default all of each is the play area.
        """
        self.kit = kit
        self.watcher: GameWatcher | None = None
        self.working = False
        """Whether frames are coming."""
        self.stirring = False
        """Whether something has moved that the camera has yet to read."""
        self._vision = vision
        self._paused = paused
        self._photos = photos
        self._woken: threading.Event | None = None
        self._caught_up = threading.Event()
        self._presses: list[float] = []
        self._fault: tuple[str, str] | None = None
        self._refused: tuple[str, int] | None = None
        self._game_id: int | None = None
        self._seq = -1
        kit.table.listen(self._changed)

    @property
    def area(self) -> Area:
        return self.kit.preferences.area or (WHOLE_FRAME if self._photos else DEFAULT_AREA)

    @property
    def presses_waiting(self) -> int:
        return len(self._presses)

    def press(self, at: float) -> None:
        """The one-press move. While cards may be landing it waits, to be counted before or after them."""
        with self.kit.table.lock:
            if self.stirring:
                self._presses.append(at)
                self.kit.table.refresh()
            elif self.watcher:
                self.watcher.press()
        self._think()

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
            if isinstance(report, Movement):
                self.stirring = True
            elif isinstance(report, Health):
                self._note_health(report)
            else:
                self.stirring, self.working = False, True
                self._hand_over(None if self._paused() else report)
        self.tick()

    def tick(self) -> None:
        with self.kit.table.lock:
            if self._refused and self._refused[1] != self.kit.table.now.seq:
                self._refused = None
                self.kit.table.report("watcher", None)
            longest = self.watcher.longest_wait if self.watcher else 0.0
            if self._presses and (not self.stirring or self.kit.clock() - self._presses[0] > longest):
                self._hand_over(None)
            if self.watcher and self.working and not self._paused():
                with suppress(Refusal):  # the disk is full, which the next sighting will say
                    self.watcher.tick()
                if not self.stirring:
                    self.watcher.rested()
        self._think()

    def think_until(self, stopped: threading.Event) -> None:
        """Takes the thinking on to the calling thread. Without this, whoever brings news does it."""
        self._caught_up.set()
        woken = self._woken = threading.Event()
        while not stopped.is_set():
            woken.wait(1)
            woken.clear()
            try:
                self._think_now()
            except Exception:  # the next news may well go better, and this thread is the only one to think
                log.exception("The watcher failed")
            with self.kit.table.lock:
                if not woken.is_set():
                    self._caught_up.set()

    def settled(self) -> Snapshot:
        """The table, once the watcher has had a moment to raise its questions about the last change."""
        if self._woken and self.watcher:
            self._caught_up.wait(_LONGEST_THOUGHT)
        return self.kit.table.now

    def _think(self) -> None:
        if self._woken:
            self._woken.set()
        elif not self.kit.table.lock.held:  # or else the next tick does it
            self._think_now()

    def _think_now(self) -> None:
        try:
            if watcher := self.watcher:
                watcher.think()
        except Refusal as refusal:
            self._show(refusal)

    def _show(self, refusal: Refusal) -> None:
        """Until the game next changes."""
        table = self.kit.table
        with table.lock:
            if table.now.game and (refusal.code, table.now.seq) != self._refused:
                self._refused, lineup = (refusal.code, table.now.seq), table.now.game.lineup
                table.report("watcher", lambda: explain(refusal, lineup.game, lineup.voice))

    def _hand_over(self, sighting: Sighting | None) -> None:
        table, watcher = self.kit.table, self.watcher
        presses, self._presses = self._presses, []
        try:
            if watcher and sighting:
                watcher.saw(sighting, presses)
            elif watcher:
                watcher.pressed_meanwhile(presses)
        except Refusal as refusal:
            self._show(refusal)
        if presses:
            table.refresh()

    def _note_health(self, health: Health) -> None:
        fault = health.fault
        known = (fault.code, fault.detail) if fault else None
        self.stirring &= fault is None
        if (known, self.working) != (self._fault, fault is None):
            self._fault, self.working = known, fault is None
            wrong = fault if fault and fault.code != "off" else None  # the table's own choice is no problem
            self.kit.table.report("camera", (lambda: explain(camera_refusal(wrong))) if wrong else None)
            self.kit.table.refresh()

    def _changed(self, now: Snapshot) -> None:
        game = None if now.game is None or now.game.read_only else now.game
        if (game.id if game else None) != self._game_id:
            self._game_id, self._presses = game.id if game else None, []
            self.watcher = self._watcher_for(game.lineup.game) if game else None
        elif self.watcher and now.seq != self._seq:
            self.watcher.changed(now)
            if self._woken:
                self._caught_up.clear()
                self._woken.set()
        self._seq = now.seq
        self._give_orders()

    def _give_orders(self) -> None:
        watcher, paused = self.watcher, self._paused()
        assignment = watcher.assignment() if watcher and not paused else None
        self.stirring &= assignment is not None
        area = watcher.area(self.area, teaching=paused) if watcher else self.area
        self._vision.order(Orders(assignment, area, bool(watcher and watcher.wants_pictures())))

    def _watcher_for(self, game: str) -> GameWatcher | None:
        if not has_part(game, "watch"):
            return None
        watcher: GameWatcher = game_module(game, "watch").Watcher(self.kit)
        return watcher
