"""Decides what the panel shows and what its keys do. Knows no hardware."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PIL import Image

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action, dispatch
from companion.actions.play import MakeMove, Undo
from companion.errors import Refusal
from companion.games import game_module
from companion.games.base import STAND, Words
from companion.i18n import _, speaking
from companion.panel import joining, menus, widgets
from companion.panel.attention import Attention, Meaning, Press, Reaction
from companion.panel.drawing import draw, screenfuls
from companion.panel.host import GamePages, Result
from companion.panel.lesson import lesson_screen
from companion.panel.questions import Questions
from companion.panel.screen import KEYS, Key, Page, Screen
from companion.panel.table_check import check_screen
from companion.station import Station
from companion.table.table import Snapshot
from companion.wording import explain

UNDO_KEY, MENU_KEY = 0, KEYS - 1
SOURCE = "panel"
_AT_THE_KEYS = Actor(Right.GUEST, SOURCE)
_NOTHING_SEEN = -1
_TURN_TIME = 3.0
_HINT_EVERY, _HINT_TIME = 9.0, 2.0


class Panel:
    """The `PageHost`: a home screen, the pages opened over it, and four keys that act through the dispatcher."""

    def __init__(
        self, station: Station, clock: Callable[[], float] = time.monotonic, reaction: Reaction | None = None
    ) -> None:
        self.station = station
        self.clock = clock
        self.pressed_at = 0.0
        self.changed_at = clock()
        self.game_pages: GamePages | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_sound: Callable[[str], None] = lambda name: None
        self.worker: threading.Thread | None = None
        """Runs the latest slow action."""
        self._table = station.table
        self._stack: list[Page] = []
        self._attention = Attention(reaction or Reaction())
        self._questions = Questions(self)
        self._changes = 0
        self._phone: Actor | None = None
        self._seen: int | None = None
        self._hints_followed: set[str] = set()
        self._code = station.access.code
        self._snapshot = Snapshot()
        self._drawn: tuple[object, Image.Image] | None = None
        self._shown_at = clock()
        self._table.listen(self._changed)
        self._changed(self._table.now)

    def greet(self) -> None:
        """Shows the address for a moment. With no game, it is on the screen anyway."""
        if self._table.now.game:
            joining.show_address(self, then=self.screen)

    def open(self, page: Page) -> None:
        self._stack.append(page)

    def back(self) -> None:
        del self._stack[-1:]

    def close_all(self) -> None:
        self._stack.clear()

    def open_menu(self) -> None:
        self.close_all()
        menus.main_menu(self, self.game_pages, self._questions.ask_again)

    def do(self, action: Action[Result], then: Callable[[Result], object] | None = None) -> None:
        self._do_as(Actor(self._phone.right, SOURCE) if self._phone else _AT_THE_KEYS, action, then)

    def move(self, seat: int, words: Words) -> None:
        try:
            self.do(MakeMove(seat, words))
        except Refusal as refusal:
            if not refusal.can_stand:
                raise
            self.show_refusal(refusal, Key(_("Allow"), partial(self.move, seat, (STAND, *words))))

    def show_refusal(self, refusal: Refusal, *keys: Key) -> None:
        with self._table.lock, speaking(self.station.preferences.language):
            game = self._table.now.game
            text = explain(refusal, game.lineup.game, game.lineup.voice) if game else explain(refusal)
            widgets.notice(self, f"✗ {text}", *keys)
            self._sound("refused")
            self.on_change()

    def press(
        self, key: int, *, hold: bool = False, at: float | None = None, phone: Actor | None = None
    ) -> None:
        """Presses a key, counted from 0.

        `at` is when a person's finger went down: the press then counts only for what they could have seen.
        A `phone` acts with its own right, and is refused with `owner_only` where the keys would ask for the PIN.
        """
        with self._table.lock, speaking(self.station.preferences.language):
            screen = self.screen()
            self._attention.shown(self._meanings(screen), self.clock())
            verdict = self._judge(key, hold, at)
            if verdict is Press.BLIND or (phone and screen.private and not hold):
                return
            self.pressed_at = self.clock() if at is None else at
            self._phone, self._seen = phone, _NOTHING_SEEN if verdict is Press.HASTY else None
            try:
                self._act(partial(self._held, key) if hold else _action_of(screen, key))
            finally:
                self._phone = self._seen = None
            if at is not None:
                self._attention.pressed(key, at, self._meanings(self.screen()))
            self._shown_at = self.clock()
            self.on_change()

    def screen(self) -> Screen:
        with self._table.lock, speaking(self.station.preferences.language):
            if self._stack:
                return self._with_way_back(self._stack[-1]())
            if lesson := self.station.teacher.lesson:
                return lesson_screen(self, lesson)
            if check := self.station.duty.check:
                return check_screen(self, check)
            return self._questions.screen() or self._home()

    def picture(self, *, mirrored: bool = False) -> tuple[Image.Image, bool]:
        """The screen in pixels, and whether it will change by itself. A mirror is not shown a private one."""
        with self._table.lock, speaking(self.station.preferences.language):
            screen = self.screen()
            self._attention.shown(self._meanings(screen), self.clock())
            if mirrored and screen.private:
                screen = Screen(lines=[_("The owner's PIN is being entered on the panel")])
            age, turns = self.clock() - self._shown_at, len(screenfuls(screen))
            time_for_hints = age % _HINT_EVERY >= _HINT_EVERY - _HINT_TIME
            if screen.hints and (screen.hints[0] in self._hints_followed or not time_for_hints):
                screen = replace(screen, hints=None)
        turn = int(age / _TURN_TIME) % turns
        looks = (replace(screen, keys=()), [key and key.label for key in screen.keys], turn)
        drawn = self._drawn
        if drawn is None or drawn[0] != looks:
            drawn = self._drawn = looks, draw(screen, turn)
        return drawn[1], screen.moving or turns > 1

    def _home(self) -> Screen:
        now, pages = self._table.now, self.game_pages
        if now.game is None:
            return menus.welcome(self)
        if pages is None or now.game.status.over:
            screen = (pages and pages.ending()) or menus.result(self, self._questions.ask_again)
        else:
            screen = pages.home()
        marks = ("?" if now.game.doubts.questions else "") + ("!" if now.problems else "")
        hints = (_("Hold: undo"), _("Hold: menu")) if now.game.moves else ("", _("Hold: menu"))
        return replace(screen, marks=marks, hints=hints)

    def _with_way_back(self, screen: Screen) -> Screen:
        if screen.qr or screen.art or any(key and key.act == self.back for key in screen.keys):
            return screen
        return replace(screen, hints=(_("Hold: back"), ""))

    def _meanings(self, screen: Screen) -> list[Meaning]:
        page = (self._stack[-1], screen.title) if self._stack else None
        labels: list[object] = [key and key.label for key in screen.keys]
        labels += [None] * (KEYS - len(labels))
        if screen.selected is not None:
            labels[-1] = screen.lines[screen.selected]
        elif not self._stack and not screen.title:  # two questions may have the same answers
            labels = [(label, tuple(screen.lines)) for label in labels]
        return [Meaning(self._changes, (page, label)) for label in labels]

    def _judge(self, key: int, hold: bool, at: float | None) -> Press:
        if at is None:
            return Press.SEEN
        if hold:  # it takes long enough to be no slip, but must not undo a move that came meanwhile
            return Press.BLIND if key == UNDO_KEY and self.changed_at > at else Press.SEEN
        return self._attention.judge(key, at)

    def _act(self, act: Callable[[], object]) -> None:
        pages = list(self._stack)
        try:
            act()
        except Refusal as refusal:
            if refusal.code == "stale" and self._seen == _NOTHING_SEEN:
                self._stack = pages
            elif refusal.code == "owner_only" and self._phone:
                self._stack = pages
                raise
            else:
                self.show_refusal(refusal)

    def _held(self, key: int) -> None:
        if key in (UNDO_KEY, MENU_KEY) and (hints := self.screen().hints):
            self._hints_followed.add(hints[0])
        if key == UNDO_KEY and self._stack:
            self.back()
        elif key == UNDO_KEY:
            self.do(Undo())
        elif key == MENU_KEY:
            self.open_menu()

    def _do_as(self, actor: Actor, action: Action[Result], then: Callable[[Result], object] | None) -> None:
        try:
            if action.slow and self._seen is None:
                actor.require(action.right)
                self._start_slowly(actor, action, then)
                return
            result = dispatch(self.station, actor, action, self._seen)
        except Refusal as refusal:
            if refusal.code != "owner_only" or self._phone:
                raise
            self._ask_pin(action, then)
            return
        self._changes += 1
        if then:
            then(result)

    def _ask_pin(self, action: Action[Result], then: Callable[[Result], object] | None) -> None:
        def check(pin: str) -> None:
            self.station.access.check_pin(pin, SOURCE)
            self._do_as(Actor(Right.OWNER, SOURCE), action, then)

        widgets.secret_digits(self, _("Owner's PIN"), check)

    def _start_slowly(
        self, actor: Actor, action: Action[Result], then: Callable[[Result], object] | None
    ) -> None:
        """Runs an action on a thread of its own, under a page that has no keys."""

        def waiting() -> Screen:
            return Screen(lines=["", _("One moment…")])

        def work() -> None:
            after: Callable[[], object] | None = None
            try:
                with speaking(self.station.preferences.language):
                    result = dispatch(self.station, actor, action)
                after = partial(then, result) if then else None
            except Refusal as refusal:
                needs_pin = refusal.code == "owner_only"
                after = (
                    partial(self._ask_pin, action, then) if needs_pin else partial(self.show_refusal, refusal)
                )
            finally:
                with self._table.lock, speaking(self.station.preferences.language):
                    self._stack = [page for page in self._stack if page is not waiting]
                    if after:
                        self._act(after)
                    self.on_change()

        self.open(waiting)
        self.worker = threading.Thread(target=work, name="panel action", daemon=True)
        self.worker.start()

    def _sound(self, name: str | None) -> None:
        if name and self.station.party.sound_on:
            self.on_sound(name)

    def _changed(self, now: Snapshot) -> None:
        before, self._snapshot = self._snapshot, now
        game = now.game
        if game is None or game.read_only:
            self.game_pages = None
        elif before.game is None or (before.game.id, before.game.lineup.names) != (
            game.id,
            game.lineup.names,
        ):
            self.game_pages = game_module(game.lineup.game, "panel").Pages(self)
        if self._code != self.station.access.code:  # new guests
            self._code, self._hints_followed = self.station.access.code, set()
            self.close_all()
        if now.seq != before.seq:
            if not now.revised:
                self._changes += 1
                self.close_all()  # whatever was being chosen was about a table that is gone
            self.changed_at = self._shown_at = self.clock()
            if now.undone and not now.made:
                self._sound("undone")
            elif now.made and self.game_pages:
                self._sound(self.game_pages.sound())
        if self._questions.follow(before, now) and game:
            self._shown_at = self.clock()
            self._sound("refused" if game.doubts.questions[-1].kind == "illegal" else "question")
        self.on_change()


def _action_of(screen: Screen, index: int) -> Callable[[], object]:
    key = screen.keys[index] if index < len(screen.keys) else None
    return key.act if key and key.enabled else lambda: None
