"""The screens that belong to no game: welcome, result, the menu, and joining."""

from functools import partial
from typing import TYPE_CHECKING

from segno.helpers import make_wifi_data

from companion.games import GAMES
from companion.i18n import LANGUAGES, _
from companion.panel import widgets
from companion.panel.camera import camera_menu
from companion.panel.font import THIN_SPACE
from companion.panel.new_game import new_game
from companion.panel.screen import Key, Screen
from companion.wording import wording_for
from companion.wording.common import listed

if TYPE_CHECKING:
    from companion.panel.panel import Panel

_GREETING_TIME = 6.0


def menu_key(panel: "Panel") -> Key:
    return Key(_("Menu"), partial(main_menu, panel))


def welcome(panel: "Panel") -> Screen:
    return _joining(panel, Key(_("New"), partial(new_game, panel)), menu_key(panel))


def show_address(panel: "Panel", *, briefly: bool = False) -> None:
    until = panel.clock() + _GREETING_TIME

    def page() -> Screen:
        if briefly and panel.clock() > until:
            panel.back()
            return panel.screen()
        wifi = panel.station.wifi()
        hotspot = Key("Wi-Fi", partial(_show_wifi, panel, *wifi)) if wifi else None
        return _joining(panel, hotspot, Key(_("OK"), panel.back))

    panel.open(page)


def _joining(panel: "Panel", third: Key | None, fourth: Key) -> Screen:
    """It counts as moving, because the address comes and goes with the network."""
    station, keys = panel.station, [None, None, third, fourth]
    address = station.address()
    if address is None:
        return Screen("Table Companion", [_("No network. The panel can do it all.")], keys, moving=True)
    host, _colon, port = address.rpartition(":")
    parts = host.split(".")
    where = [".".join(parts[:2]) + ".", ".".join(parts[2:]), f":{port}"] if len(parts) == 4 else [address]
    return Screen(
        lines=[*where, f"{_('Code')}{THIN_SPACE}{station.access.code}"],
        keys=keys,
        qr=station.join_url,
        moving=True,
    )


def _show_wifi(panel: "Panel", name: str, password: str) -> None:
    qr = make_wifi_data(name, password, "WPA")
    panel.open(
        lambda: Screen(lines=[name, password], keys=[None, None, None, Key(_("OK"), panel.back)], qr=qr)
    )


def result(panel: "Panel") -> Screen:
    table = panel.station.table
    lineup, status = table.game.lineup, table.game.status
    ranked = sorted(zip(status.scores, lineup.names, strict=True), reverse=True)
    winners = listed(lineup.names[seat] for seat in status.winners)
    title = _("★ {names} won").format(names=winners) if winners else _("Read-only game")
    again = Key(_("Again"), lambda: table.start(lineup.game, lineup.names, lineup.options))
    keys = [again, Key(_("New"), partial(new_game, panel)), None, menu_key(panel)]
    return Screen(title, [f"{score}  {name}" for score, name in ranked], keys)


def main_menu(panel: "Panel") -> None:
    station = panel.station

    def items() -> list[Key]:
        now = station.table.now
        problems = [
            Key(f"! {text()}", partial(widgets.notice, panel, text())) for text in now.problems.values()
        ]
        own = panel.game_pages.menu() if panel.game_pages else []
        undo = [Key(_("Undo"), station.table.undo)] if now.game and now.game.moves else []
        off = station.shut_down
        return [
            *own,
            *undo,
            *problems,
            Key(_("Join by phone"), partial(show_address, panel)),
            Key(_("New game"), partial(new_game, panel)),
            Key(_("Resume a game"), partial(_resume, panel)),
            Key(_("Camera and deck"), partial(panel.as_owner, partial(camera_menu, panel))),
            Key(_("Language"), partial(panel.as_owner, partial(_language, panel))),
            Key(
                _("New guests"),
                partial(widgets.confirm, panel, _("Make a new code? Every phone must join again."), renew),
            ),
            *(
                [
                    Key(
                        _("Shut down"),
                        partial(widgets.confirm, panel, _("Shut down? The game is saved."), off),
                    )
                ]
                if off
                else []
            ),
        ]

    def renew() -> None:
        station.access.renew()
        panel.close_all()
        show_address(panel)
        station.table.refresh()

    widgets.menu(panel, _("Menu"), items)


def _resume(panel: "Panel") -> None:
    table = panel.station.table
    paused = [game for game in table.journal.summaries(limit=30, over=False) if game.game in GAMES]
    items = [
        Key(f"{wording_for(game.game).title()}: {listed(game.names)}", partial(table.resume, game.id))
        for game in paused
    ]
    widgets.menu(panel, _("Resume a game"), lambda: items)


def _language(panel: "Panel") -> None:
    def speak(language: str) -> None:
        panel.station.preferences.change(language=language)
        panel.close_all()

    widgets.menu(
        panel, _("Language"), lambda: [Key(name, partial(speak, tag)) for tag, name in LANGUAGES.items()]
    )
