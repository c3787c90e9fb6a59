"""The panel's settings: what a party chooses for itself, and what is the owner's."""

from functools import partial

from companion.actions.party import ChooseLanguage, NewGuests, ShutDown, SwitchCamera, SwitchSound
from companion.i18n import LANGUAGES, _
from companion.panel import widgets
from companion.panel.camera import camera_menu
from companion.panel.host import PageHost
from companion.panel.joining import show_address
from companion.panel.screen import Key, Screen

_LANGUAGE_KEYS = {"en": "EN", "vi": "Việt", "zh_Hant": "中文"}


def language_screen(panel: PageHost) -> Screen:
    """It has no word that must be understood, only each language in its own script."""
    keys = [
        Key(_LANGUAGE_KEYS[tag], partial(panel.do, ChooseLanguage(tag), lambda _result: panel.close_all()))
        for tag in LANGUAGES
    ]
    return Screen(lines=[f"{number}  {name}" for number, name in enumerate(LANGUAGES.values(), 1)], keys=keys)


def settings_menu(panel: PageHost) -> None:
    station, party = panel.station, panel.station.party
    renew = partial(panel.do, NewGuests(), lambda _result: _welcome_guests(panel))
    new_guests = partial(
        widgets.confirm, panel, _("Pause the game, and make a new code for new guests?"), renew
    )

    shut_down = partial(
        widgets.confirm, panel, _("Shut down? The game is saved."), partial(panel.do, ShutDown())
    )

    def items() -> list[Key]:
        problems = station.table.now.problems
        return [
            Key(" / ".join(_LANGUAGE_KEYS.values()), partial(panel.open, partial(language_screen, panel))),
            Key(
                _("Sound: on") if party.sound_on else _("Sound: off"),
                partial(panel.do, SwitchSound(not party.sound_on)),
            ),
            Key(
                _("Camera: on") if party.camera_on else _("Camera: off"),
                partial(panel.do, SwitchCamera(not party.camera_on)),
            ),
            Key(_("Camera and deck"), partial(camera_menu, panel)),
            Key(
                _("What is wrong") + (" !" if problems else ""),
                partial(_show_problems, panel),
                bool(problems),
            ),
            Key(_("New guests"), new_guests),
            Key(_("Shut down"), shut_down, station.shut_down is not None),
        ]

    widgets.menu(panel, _("Settings"), items)


def _welcome_guests(panel: PageHost) -> None:
    panel.close_all()
    if panel.station.wifi():
        show_address(panel)  # unlike the welcome, it has the key for the hotspot's QR code


def _show_problems(panel: PageHost) -> None:
    def page() -> Screen:
        problems = [f"! {text()}" for text in panel.station.table.now.problems.values()]
        return Screen(lines=problems or [_("Nothing here")], keys=[Key(_("OK"), panel.back)])

    panel.open(page)
