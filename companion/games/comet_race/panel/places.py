"""Cells and shops as things to choose on the panel."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from companion.games.comet_race.panel.picking import Item, narrow_down
from companion.games.comet_race.rules.board import KINDS, OUR_BOARD
from companion.games.comet_race.rules.shops import FARM, SHOPS
from companion.games.comet_race.wording.places import SHORT_PLACES, place_name
from companion.games.comet_race.wording.steps import Choice, View
from companion.i18n import N_, _
from companion.panel import widgets
from companion.panel.panel import Panel
from companion.panel.screen import KEYS, Key

_GROUPS = {
    N_("Farm"): FARM,
    N_("Works"): tuple(shop for shop in SHOPS if shop not in FARM),
    N_("Other"): tuple(kind for kind in KINDS if kind not in SHOPS),
}
_ARROWS = "→↘↓↙←↖↑↗"


class Places:
    """For choices that each have a `place`. `origin` is the cell from which arrows point the way."""

    def __init__(
        self, panel: Panel, choices: Sequence[Choice], act: Callable[[Choice], object], origin: str = ""
    ) -> None:
        self._panel = panel
        self._view: View = panel.station.table.game.view
        self._choices = choices
        self._act = act
        self._origin = origin

    def open(self, title: str) -> None:
        if len(self._choices) <= KEYS * KEYS or self._numbered(self._choices[0]):
            narrow_down(self._panel, title, self.items())
        else:
            widgets.pick(self._panel, title, [key for key in self.group_keys(title) if key])

    def items(self) -> list[Item]:
        return [self._item(choice) for choice in self._choices]

    def group_keys(self, title: str) -> list[Key | None]:
        """The farm shops, the industry shops and the other cells, always on the same three keys."""
        keys: list[Key | None] = []
        for name, kinds in _GROUPS.items():
            items = [item for kind in kinds if (item := self._of_kind(title, kind))]
            keys.append(Key(_(name), partial(narrow_down, self._panel, title, items)) if items else None)
        return keys

    def _of_kind(self, title: str, kind: str) -> Item | None:
        items = [self._item(choice) for choice in self._choices if choice.place == kind]
        if len(items) <= 1:
            return items[0] if items else None
        return Item(place_name(kind), partial(narrow_down, self._panel, title, items), _short(kind))

    def _item(self, choice: Choice) -> Item:
        crates = self._view["shops"].get(choice.place)
        parts = (self._arrow(choice.word), choice.label, f"▣{crates}" if crates else "")
        sign = choice.word if self._numbered(choice) else _short(choice.place or "")
        return Item(" ".join(filter(None, parts)), partial(self._act, choice), sign)

    def _numbered(self, choice: Choice) -> bool:
        """Only our board has its cells' numbers printed on it."""
        return self._view["board"]["name"] == OUR_BOARD and choice.word != choice.place

    def _arrow(self, cell: str) -> str:
        spots = {each["id"]: (each["x"], each["y"]) for each in self._view["board"].get("cells", ())}
        if self._origin == cell or not {self._origin, cell} <= spots.keys():
            return ""
        (x, y), (to_x, to_y) = spots[self._origin], spots[cell]
        return _ARROWS[round(math.atan2(to_y - y, to_x - x) / math.tau * len(_ARROWS)) % len(_ARROWS)]


def _short(kind: str) -> str:
    return _(SHORT_PLACES[kind]) if kind in SHORT_PLACES else place_name(kind)
