"""Comet Race's part of the panel: the home screen, its items of the menu, and its sounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.base import STAND, Words
from companion.games.comet_race.panel import comet, reference
from companion.games.comet_race.panel.composing import Composer
from companion.games.comet_race.panel.places import Places
from companion.games.comet_race.panel.turn import Turn
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.wording.labels import word_label
from companion.games.comet_race.wording.places import place_name
from companion.i18n import _, language
from companion.panel.panel import Panel
from companion.panel.screen import Key, Screen
from companion.table.news import news
from companion.table.table import Snapshot

_OCCASIONAL = ("first", "skill", "steal", "take", "lose", "moved")
"""The moves that the home screen has no key for."""
_SOUNDS = {"won": "fanfare", "comet": "alarm", "turn_skipped": "question"}


class Pages:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._composer = Composer(panel)
        self._home: tuple[Snapshot, str, Screen] | None = None
        self._ending_seen = -1

    def home(self) -> Screen:
        now = self._table.now
        if self._home is None or self._home[0] is not now or self._home[1] != language():
            self._home = now, language(), Turn(self._panel, self._composer).screen()
        return self._with_comet(self._home[2])

    def ending(self) -> Screen | None:
        """A comet that ends the game is still announced."""
        now = self._table.now
        if not self._fallen() or self._ending_seen == now.seq:
            return None

        def go_on() -> None:
            self._ending_seen = now.seq

        return self._with_comet(Screen(lines=news(now), keys=[None, None, None, Key(_("OK"), go_on)]))

    def menu(self) -> list[Key]:
        game, panel = self._table.game, self._panel
        names, awaited = game.lineup.names, game.view["waiting"]
        verbs = [game.offers(seat).next for seat in range(len(names))]

        def able(verb: str) -> list[int]:
            return [seat for seat, offered in enumerate(verbs) if verb in offered]

        racing = [seat for seat, player in enumerate(game.view["players"]) if player["racing"]]
        items = [self._verb_key(USE, racing)] if game.status.phase != "setup" else []
        items += [
            Key(f"{_('Done')}: {names[seat]}", partial(panel.move, seat, ("done",))) for seat in able("done")
        ]
        items += [self._verb_key(verb, able(verb)) for verb in _OCCASIONAL if able(verb)]
        if awaited and "reach" in awaited and game.view["board"]["mapped"]:
            items.append(Key(_("Move somewhere else"), partial(self._move_anywhere, awaited["seat"])))
        if (watch := panel.station.watch).watcher and watch.working:
            items += [Key(one.label(), partial(self._close_for, one.act)) for one in watch.watcher.choices()]
        return [
            *items,
            Key(_("Look up a card"), partial(reference.look_up_card, panel)),
            Key(_("Players"), partial(reference.show_players, panel)),
            Key(_("Shops"), partial(reference.show_shops, panel)),
            Key(_("Correct"), partial(self._composer.open, 0, (SET,))),
        ]

    def fix(self, seat: int, words: Words) -> None:
        """Asks for the words that are missing, or else again for the last one."""
        while words and not self._composer.step(seat, words).choices:
            words = words[:-1]
        self._composer.open(seat, words)

    def sound(self) -> str | None:
        codes = {event.code for entry in self._table.now.made for event in entry.events}
        return next((sound for code, sound in _SOUNDS.items() if code in codes), "entered")

    def _close_for(self, act: Callable[[], object]) -> None:
        self._panel.close_all()
        act()

    def _verb_key(self, verb: str, seats: list[int]) -> Key:
        label = word_label(verb, self._table.game.lineup.voice)
        if verb == "first":  # it is the same move whoever makes it
            return Key(label, partial(self._composer.open, seats[0], (verb,)))
        return Key(label, partial(self._composer.ask_seat, label, seats, partial(self._begin, verb)))

    def _begin(self, verb: str, seat: int) -> None:
        """With no card on offer, the table can still insist on one."""
        offered = verb in self._table.game.offers(seat).next
        self._composer.open(seat, (verb,) if offered else (STAND, verb))

    def _move_anywhere(self, seat: int) -> None:
        """A cell out of reach is refused, with a key to allow it."""
        cells = self._composer.step(seat, (SET, "cell")).choices
        places = Places(self._panel, cells, lambda choice: self._panel.move(seat, ("go", choice.word)))
        places.open(_("Which cell?"))

    def _fallen(self) -> list[str]:
        events = (event for entry in self._table.now.made for event in entry.events)
        return [event.facts["shop"] for event in events if event.code == "comet"]

    def _with_comet(self, screen: Screen) -> Screen:
        age, fallen = self._panel.clock() - self._panel.changed_at, self._fallen()
        if not fallen or age >= comet.DURATION:
            return screen
        name = place_name(fallen[0]) if len(fallen) == 1 else f"{_('Comet')} ×{len(fallen)}"
        return replace(screen, art=comet.frame(age, name), moving=True)
