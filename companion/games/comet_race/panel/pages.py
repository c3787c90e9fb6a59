"""Comet Race's part of the panel: the home screen, its items of the menu, and its sounds."""

from dataclasses import replace
from functools import partial

from companion.actions.camera import SetUpAgain
from companion.games.base import Offers
from companion.games.comet_race.panel import card_finder, comet_animation, overview
from companion.games.comet_race.panel.keeper_home import ask_counts, keeper_home
from companion.games.comet_race.panel.move_builder import MoveBuilder
from companion.games.comet_race.panel.place_picker import PlacePicker
from companion.games.comet_race.panel.referee_home import RefereeHome
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.turns import as_shown
from companion.games.comet_race.wording.cards import CardHelp
from companion.games.comet_race.wording.labels import word_label
from companion.games.comet_race.wording.places import place_name
from companion.i18n import _, language
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import Key, Screen
from companion.table.news import news
from companion.table.table import Snapshot

_OCCASIONAL = ("steal", "take", "lose", "moved", "skill")
"""The moves that have no key of their own."""
_SOUNDS = {"won": "fanfare", "comet": "alarm", "turn_skipped": "question"}


class Pages:
    """The panel's `GamePages` for a race, refereed or in keeper mode."""

    def __init__(self, panel: PageHost) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._builder = MoveBuilder(panel)
        self._home: tuple[Snapshot, str, Screen] | None = None
        self._ending_seen = -1

    def home(self) -> Screen:
        now = self._table.now
        if self._home is None or self._home[0] is not now or self._home[1] != language():
            if self._table.game.view["keeper"]:
                self._home = now, language(), keeper_home(self._panel, self._builder)
            else:
                self._home = now, language(), RefereeHome(self._panel, self._builder).screen()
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
        panel, refereed = self._panel, not self._table.game.view["keeper"]
        cards = Key(_("Cards and skills"), partial(card_finder.find_card, panel, self._show_card))
        # Translators: an item of a menu, which has a whole row.
        shops = Key(_("Shops"), partial(overview.show_shops, panel))
        correct = Key(_("Correct"), partial(self._builder.open, 0, (SET,)))
        if not refereed:
            return [cards, shops, correct]
        more = Key(_("More in this race"), partial(widgets.menu, panel, _("More in this race"), self._more))
        return [cards, self._verb_key("kick"), self._verb_key("done"), shops, correct, more]

    def finish(self) -> None:
        view = self._table.game.view
        if view["keeper"] and not view["tally"]:
            ask_counts(self._panel)
            return
        question = (
            _("Give up the final race, and share the win?")
            if view["tally"]
            else _("Finish with the crates as they stand?")
        )
        widgets.confirm(self._panel, question, partial(self._panel.move, 0, ("finish",)))

    def sound(self) -> str | None:
        codes = {event.code for entry in self._table.now.made for event in entry.events}
        return next((sound for code, sound in _SOUNDS.items() if code in codes), "entered")

    def _more(self) -> list[Key]:
        panel, view = self._panel, self._table.game.view
        walking = bool(view["waiting"] and "reach" in view["waiting"] and view["board"]["mapped"])
        question = _("Keep only the comets and the score from here on?")
        drop = partial(widgets.confirm, panel, question, partial(panel.move, 0, (SET, "mode", "keeper")))
        watch = panel.station.watch
        camera = watch.watcher.choices() if watch.watcher and watch.working else []
        return [
            Key(_("Switch to keeper mode"), drop),
            Key(_("Tokens and hands"), partial(overview.show_players, panel)),
            Key(_("Move somewhere else"), self._move_anywhere, walking),
            *map(self._verb_key, _OCCASIONAL),
            *(Key(one.label(), partial(self._set_up_again, place)) for place, one in enumerate(camera)),
        ]

    def _set_up_again(self, choice: int) -> None:
        self._panel.close_all()
        self._panel.do(SetUpAgain(choice))

    def _verb_key(self, verb: str) -> Key:
        game = self._table.game
        label = _("End the turn") if verb == "done" else word_label(verb, game.lineup.voice)
        seats = list(range(len(game.lineup.names)))
        if verb == "done":  # only the turn that is on the screen
            seats = [as_shown(game).view["turn"] or 0]
        able = [seat for seat in seats if game.offers(seat, (verb,)) != Offers()]
        ask = partial(self._builder.ask_seat, label, able, lambda seat: self._builder.open(seat, (verb,)))
        return Key(label, ask, bool(able))

    def _show_card(self, card: CardHelp) -> None:
        game = self._table.game
        use = partial(
            self._builder.ask_seat,
            _("Who uses it?"),
            self._users(card),
            partial(self._builder.use, card=card),
        )
        playing = not game.view["keeper"] and game.status.phase != "setup"
        card_finder.show_card(self._panel, card, use if playing else None)

    def _users(self, card: CardHelp) -> list[int]:
        """Those who may be the one to use it. A card for your own turn may also open the next player's."""
        game = self._table.game
        players = game.view["players"]
        racing = [seat for seat, player in enumerate(players) if player["racing"]]
        owners = [seat for seat in racing if players[seat]["skill"] == card.id]
        able = [seat for seat in racing if card.own_turn and card.id in game.offers(seat, (USE,)).next]
        return owners or able or racing

    def _move_anywhere(self) -> None:
        """A cell out of reach is refused, with a key to allow it."""
        seat = self._table.game.view["waiting"]["seat"]
        cells = self._builder.step(seat, (SET, "cell")).choices
        picker = PlacePicker(self._panel, cells, lambda choice: self._panel.move(seat, ("go", choice.word)))
        picker.open(_("Which cell?"))

    def _fallen(self) -> list[str]:
        events = (event for entry in self._table.now.made for event in entry.events)
        return [event.facts["shop"] for event in events if event.code == "comet"]

    def _with_comet(self, screen: Screen) -> Screen:
        age, fallen = self._panel.clock() - self._panel.changed_at, self._fallen()
        if not fallen or age >= comet_animation.DURATION:
            return screen
        voice = self._table.game.lineup.voice
        name = place_name(fallen[0], voice) if len(fallen) == 1 else f"{_('Comet')} ×{len(fallen)}"
        return replace(screen, art=comet_animation.frame(age, name), moving=True)
