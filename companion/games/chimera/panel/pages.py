"""The screens of a hand: the deal, the bidding and the tricks."""

from functools import partial
from typing import Any

from companion.games.base import Words
from companion.games.chimera.panel.fixing import Fixing
from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.wording import card_signs, swap_reminder
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.menus import menu_key
from companion.panel.panel import Panel
from companion.panel.screen import WIDTH, Key, Screen
from companion.table.news import news

_NAME_ROOM = 48


class Pages:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._fixing = Fixing(panel)
        self._names = font.short_names(self._table.game.lineup.names, _NAME_ROOM)

    def home(self) -> Screen:
        game = self._table.game
        if game.status.turn is None:
            return self._deal(game.view)
        if game.status.phase == "bidding":
            return self._bidding(game.status.turn)
        return self._trick(game.view, game.status.turn)

    def ending(self) -> Screen | None:
        return None

    def menu(self) -> list[Key]:
        return self._fixing.menu()

    def fix(self, seat: int, words: Words) -> None:
        self._fixing.fix_draft(seat, words[1:])

    def sound(self) -> str | None:
        codes = {event.code for entry in self._table.now.made for event in entry.events}
        if "hand_scored" in codes:
            return "fanfare"
        return "entered" if codes & {"played", "edited", "given", "trick_won", "bidding_won"} else None

    def _title(self, seat: int) -> str:
        return f"▶ {self._table.game.lineup.names[seat]}"

    def _deal(self, view: dict[str, Any]) -> Screen:
        game = self._table.game
        keys = widgets.player_keys(
            game.lineup.names, lambda seat: self._panel.open(partial(self._bidding, seat))
        )
        codes = {event.code for entry in game.moves[-1:] for event in entry.events}
        if view["sheet"] and not codes & {"redeal", "misdeal"} and not self._table.now.undone:
            rows = zip(self._names, view["sheet"][-1]["points"], game.status.scores, strict=True)
            lines = [f"{name} {points:+} = {total}" for name, points, total in rows]
        else:
            lines = news(self._table.now)[-1:] or [_("Deal 17 each and a den of 3")]
        return Screen(_("Face-up card: who?"), lines, [*keys, menu_key(self._panel)])

    def _bidding(self, seat: int) -> Screen:
        view = self._table.game.view
        lines = [f"{self._names[call['seat']]}: {call['bid'] or _('Pass')}" for call in view["calls"][-2:]]
        if not lines and view["second_deal"]:
            lines = [_("If all pass again, {seat} must bid 20").format(seat=self._names[seat])]
        keys: list[Key | None] = [Key(_("Pass"), partial(self._panel.move, seat, ("pass",)))]
        keys += [
            Key(str(bid), partial(self._panel.move, seat, ("bid", str(bid)))) if bid in view["bids"] else None
            for bid in BIDS
        ]
        game = self._table.game
        totals = list(zip(game.lineup.names, map(str, game.status.scores), strict=True))
        return Screen(self._title(seat), lines, keys, _("bids"), totals)

    def _trick(self, view: dict[str, Any], seat: int) -> Screen:
        watch, fixing = self._panel.station.watch, self._fixing
        played = sum(view["left"]) < 54
        last = len(view["plays"])
        keys = [
            Key(_("Pass"), lambda: watch.press(self._panel.pressed_at)),
            Key(_("Card"), partial(fixing.change_card, last)) if played else None,
            Key(_("Who"), partial(fixing.give, last)) if played else None,
            Key(_("Play"), partial(widgets.compose, self._panel, seat, ("play",))),
        ]
        cells = [
            (name, f"{'★' * (other == view['chimera'])}{view['left'][other]}")
            for other, name in enumerate(self._table.game.lineup.names)
        ]
        corner = f"{'! ' if self._table.now.problems else ''}{_('to beat') if view['trick'] else _('leads')}"
        if played:
            lines = self._table_lines(view)
        else:
            lines = [
                swap_reminder(BIDS.index(view["bid"])),
                _("{seat} takes the den").format(seat=self._names[seat]),
            ]
        if watch.presses_waiting:
            lines = [lines[0], _("Reading, then the pass…")]
        return Screen(self._title(seat), lines, keys, corner, cells)

    def _table_lines(self, view: dict[str, Any]) -> list[str]:
        now = self._table.now
        if not view["trick"] or now.undone:
            return news(now)[-1:]
        top = view["trick"][-1]
        cards = f"{self._names[top['seat']]}: {card_signs(top['cards'], self._table.game.lineup.voice)}"
        if view["other_readings"]:
            return [cards, _("Other readings: Card")]
        passed = news(now)[-1:] if view["passes"] else []
        return [cards, *passed] if font.width(cards) <= WIDTH else [cards]
