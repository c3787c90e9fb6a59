"""Decides what the panel shows and what its keys do. Knows no hardware."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PIL import Image

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action, dispatch
from companion.actions.play import MakeMove, Undo
from companion.errors import Refusal
from companion.games import game_module
from companion.games.base import STAND, Words
from companion.i18n import _, speaking
from companion.panel import font, menus, widgets
from companion.panel.drawing import KEY_ROOM, body_rows, draw
from companion.panel.screen import KEYS, GamePages, Key, Page, Screen
from companion.panel.teaching import lesson_screen
from companion.station import Station
from companion.table.prompts import Prompt
from companion.table.table import Snapshot
from companion.wording import explain

UNDO_KEY, MENU_KEY = 0, KEYS - 1
SOURCE = "panel"
_TURN_TIME = 3.0


class Panel:
    def __init__(self, station: Station, clock: Callable[[], float] = time.monotonic) -> None:
        self.station = station
        self.clock = clock
        self.pressed_at = 0.0
        """When the key that is acting went down."""
        self.changed_at = clock()
        """When the game last changed."""
        self.game_pages: GamePages | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_sound: Callable[[str], None] = lambda name: None
        self._table = station.table
        self._stack: list[Page] = []
        self._seen = Snapshot()
        self._drawn: tuple[object, Image.Image] | None = None
        self._prompt_at = self._shown_at = clock()
        self._table.listen(self._changed)
        self._changed(self._table.now)

    def greet(self) -> None:
        """Shows the address for a moment. With no game, it is on the screen anyway."""
        if self._table.now.game:
            menus.show_address(self, briefly=True)

    def open(self, page: Page) -> None:
        self._stack.append(page)

    def back(self) -> None:
        del self._stack[-1:]

    def close_all(self) -> None:
        self._stack.clear()

    def do(self, action: Action[Any]) -> None:
        """Has the table do something. If that takes the owner, it asks for the PIN first."""
        try:
            dispatch(self.station, Actor(Right.GUEST, SOURCE), action)
        except Refusal as refusal:
            if refusal.code != "owner_only":
                raise
            self.as_owner(partial(dispatch, self.station, Actor(Right.OWNER, SOURCE), action))

    def move(self, seat: int, words: Words) -> None:
        """Makes a move, or shows why not, with the choice to let it stand if it can."""
        try:
            self.do(MakeMove(seat, words))
        except Refusal as refusal:
            allow = [Key(_("Allow"), partial(self.move, seat, (STAND, *words)))] if refusal.can_stand else []
            self._refused(refusal, *allow)

    def as_owner(self, act: Callable[[], object]) -> None:
        """Acts at once if there is no PIN, or else after asking for it."""

        def check(digits: Words) -> None:
            self.station.access.check_pin("".join(digits), SOURCE)
            act()

        if self.station.access.has_pin:
            signs = [(digit, digit) for digit in "1234567890"]
            widgets.sequence(self, lambda digits: _("Owner's PIN") + " " + "*" * len(digits), signs, check)
        else:
            act()

    def press(self, key: int, *, hold: bool = False, at: float | None = None) -> None:
        """Keys count from 0. `at` is when it went down."""
        with self._table.lock, speaking(self.station.preferences.language):
            self.pressed_at = self.clock() if at is None else at
            try:
                if hold:
                    self._held(key)
                elif chosen := self._key(key):
                    chosen.act()
            except Refusal as refusal:
                self._refused(refusal)
            self._shown_at = self.clock()
            self.on_change()

    def screen(self) -> Screen:
        with self._table.lock, speaking(self.station.preferences.language):
            prompt, teacher = self._table.now.prompt, self.station.teacher
            if self._stack:
                return self._stack[-1]()
            if teacher.lesson or teacher.note:
                return lesson_screen(self)
            return self._prompt_screen(prompt) if prompt else self._home()

    def picture(self) -> tuple[Image.Image, bool]:
        """The screen in pixels, and whether it will change by itself."""
        screen = self.screen()
        rows, room = body_rows(screen)
        turns = -(-len(rows) // room) if screen.selected is None and rows else 1
        turn = int((self.clock() - self._shown_at) / _TURN_TIME) % turns
        looks = (replace(screen, keys=()), [key and key.label for key in screen.keys], turn)
        drawn = self._drawn
        if drawn is None or drawn[0] != looks:
            drawn = self._drawn = looks, draw(screen, turn)
        return drawn[1], screen.moving or turns > 1

    def _home(self) -> Screen:
        game = self._table.now.game
        if game is None:
            return menus.welcome(self)
        if self.game_pages is None:
            return menus.result(self)
        if game.status.over:
            return self.game_pages.ending() or menus.result(self)
        return self.game_pages.home()

    def _key(self, index: int) -> Key | None:
        if self._table.now.prompt and not self._stack and self.pressed_at < self._prompt_at:
            return None  # the question came up under a finger that was already down
        return next(iter(self.screen().keys[index:]), None)

    def _held(self, key: int) -> None:
        if key == UNDO_KEY and self._stack:
            self.back()
        elif key == UNDO_KEY:
            self.do(Undo())
        elif key == MENU_KEY:
            self.close_all()
            menus.main_menu(self)

    def _prompt_screen(self, prompt: Prompt) -> Screen:
        labels = font.short_names([choice.label() for choice in prompt.choices], KEY_ROOM)
        keys: list[Key | None] = [
            Key(label, partial(self._table.answer, prompt.id, n)) for n, label in enumerate(labels)
        ]
        keys = keys or [Key(_("OK"), partial(self._table.ask, None))]
        if prompt.draft and self.game_pages:
            keys += [None] * (KEYS - 1 - len(keys))
            label = prompt.draft_label() if prompt.draft_label else _("Fix")
            keys.append(Key(label, partial(self.game_pages.fix, *prompt.draft)))
        return Screen(lines=[("✗ " if prompt.kind == "refusal" else "") + prompt.text()], keys=keys)

    def _refused(self, refusal: Refusal, *keys: Key) -> None:
        game = self._table.now.game
        text = explain(refusal, game.lineup.game, game.lineup.voice) if game else explain(refusal)
        widgets.notice(self, f"✗ {text}", *keys)
        self.on_sound("refused")

    def _changed(self, now: Snapshot) -> None:
        before, self._seen = self._seen, now
        game = now.game
        if game is None or game.read_only:
            self.game_pages = None
        elif before.game is None or before.game.id != game.id:
            self.game_pages = game_module(game.lineup.game, "panel").Pages(self)
        if now.seq != before.seq:
            if not now.revised:
                self.close_all()  # whatever was being chosen was about a table that is gone
            self.changed_at = self._shown_at = self.clock()
            sound = (
                "undone" if now.undone else self.game_pages.sound() if self.game_pages and now.made else None
            )
            if sound:
                self.on_sound(sound)
        if now.prompt and now.prompt is not before.prompt:
            self._prompt_at = self._shown_at = self.clock()
            self.on_sound("refused" if now.prompt.kind == "refusal" else "question")
        self.on_change()
