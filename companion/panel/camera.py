"""The panel's menu for the camera: which deck, and which part of the picture counts."""

from functools import partial
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

from companion.i18n import _
from companion.panel import widgets
from companion.panel.screen import Key, Screen
from companion.storage.preferences import POKER, valid_area

if TYPE_CHECKING:
    from companion.panel.panel import Panel

_STEP = 0.05
_MAP = (64, 36)


def camera_menu(panel: "Panel") -> None:
    station = panel.station

    def use(deck: str) -> None:
        station.preferences.change(deck=deck)
        station.table.refresh()

    def teach(name: str) -> None:
        station.teacher.begin(name)
        panel.close_all()

    def items() -> list[Key]:
        decks = {POKER: _("Poker deck")} | {name: name for name in station.decks.names()}
        unused = next(name for n in range(1, len(decks) + 1) if (name := f"Box {n}") not in decks)
        return [
            *(
                Key(f"{'●' if name == station.preferences.deck else '○'} {label}", partial(use, name))
                for name, label in decks.items()
            ),
            Key(_("Teach a deck"), partial(teach, unused)),
            Key(_("Play area"), partial(_play_area, panel)),
            Key(
                _("Forget the jokers"),
                partial(
                    widgets.confirm,
                    panel,
                    _("Ask again which joker is which?"),
                    partial(station.preferences.change, jokers=[]),
                ),
            ),
        ]

    widgets.menu(panel, _("Camera and deck"), items)


def _play_area(panel: "Panel") -> None:
    station, area, edge = panel.station, list(panel.station.watch.area), 0

    def push(outwards: int) -> None:
        moved = area.copy()
        moved[edge] = round(min(1, max(0, area[edge] + _STEP * outwards * (1 if edge > 1 else -1))), 2)
        area[:] = moved if valid_area(moved) else area

    def next_edge() -> None:
        nonlocal edge
        edge = (edge + 1) % len(area)

    def save() -> None:
        station.preferences.change(area=area)
        station.table.refresh()
        panel.back()

    def page() -> Screen:
        art = Image.new("1", (128, 50))
        pen, (width, height) = ImageDraw.Draw(art), _MAP
        box = [(32, 7)[n % 2] + round(share * (width, height)[n % 2]) for n, share in enumerate(area)]
        pen.rectangle((31, 6, 33 + width, 8 + height), outline=255)
        pen.rectangle(box, outline=255)
        box[(edge + 2) % 4] = box[edge] + (2 if edge < 2 else -2)
        pen.rectangle(box, 255)
        keys = [
            Key(_("Edge"), next_edge),
            Key("-", partial(push, -1)),
            Key("+", partial(push, 1)),
            Key(_("OK"), save),
        ]
        return Screen(keys=keys, art=art)

    panel.open(page)
