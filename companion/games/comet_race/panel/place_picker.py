"""Cells and shops as things to choose on the panel."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from companion.games.comet_race.panel.lists import Item, narrow_down
from companion.games.comet_race.rules.board import KINDS, OUR_BOARD
from companion.games.comet_race.rules.shops import FARM, SHOPS
from companion.games.comet_race.wording.places import place_name, short_place_name
from companion.games.comet_race.wording.steps import Choice
from companion.i18n import N_, _
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, Key, Screen

_GROUPS = {
    N_("Farm"): FARM,
    N_("Works"): tuple(shop for shop in SHOPS if shop not in FARM),
    N_("Other"): tuple(kind for kind in KINDS if kind not in SHOPS),
}
_ARROWS = "→↘↓↙←↖↑↗"
_LISTED = 12
"""As many as can be read above the keys at once."""


class PlacePicker:
    """Offers choices that each have a `place`. `origin` is the cell from which arrows point the way."""

    def __init__(
        self, panel: PageHost, choices: Sequence[Choice], act: Callable[[Choice], object], origin: str = ""
    ) -> None:
        game = panel.station.table.game
        self._panel = panel
        self._view = game.view
        self._voice = game.lineup.voice
        self._spots = {cell["id"]: (cell["x"], cell["y"]) for cell in game.view["board"].get("cells", ())}
        self._choices = choices
        self._act = act
        self._origin = origin

    def open(self, title: str, last: Key | None = None) -> None:
        """`last` is another answer, which takes the fourth key."""
        if not last and (len(self._choices) <= _LISTED or self._numbered(self._choices[0])):
            narrow_down(self._panel, title, self.items())
            return
        keys = [*self.group_keys(title), last or Key(_("Back"), self._panel.back)]
        self._panel.open(lambda: Screen(title, keys=keys, columns=self._examples()))

    def items(self) -> list[Item]:
        """A shop with crates is the likeliest stop, so in a short list it comes first."""
        choices = self._choices
        if KEYS <= len(choices) <= _LISTED and self._origin:
            choices = sorted(choices, key=lambda choice: not self._view["shops"].get(choice.place))
        return [self._item(choice) for choice in choices]

    def group_keys(self, title: str) -> list[Key | None]:
        """The farm shops, the industry shops and the other cells, always on the same three keys."""
        keys: list[Key | None] = []
        for name, kinds in _GROUPS.items():
            items = [item for kind in kinds if (item := self._of_kind(title, kind))]
            keys.append(Key(_(name), partial(narrow_down, self._panel, title, items)) if items else None)
        return keys

    def _examples(self) -> list[list[str]]:
        offered = {choice.place for choice in self._choices}
        groups = ([self._short(kind) for kind in kinds if kind in offered] for kinds in _GROUPS.values())
        return [names if len(names) < KEYS else [*names[:2], "…"] for names in groups]

    def _of_kind(self, title: str, kind: str) -> Item | None:
        items = [self._item(choice) for choice in self._choices if choice.place == kind]
        if len(items) <= 1:
            return items[0] if items else None
        name = place_name(kind, self._voice)
        return Item(name, partial(narrow_down, self._panel, title, items), self._short(kind))

    def _item(self, choice: Choice) -> Item:
        crates = self._view["shops"].get(choice.place)
        arrow, stock, short = (
            self._arrow(choice.word),
            f"▣{crates}" if crates else "",
            self._short(choice.place or ""),
        )
        label = " ".join(filter(None, (arrow, choice.label, stock)))
        sign, above = (
            (choice.word, (arrow, stock, short)) if self._numbered(choice) else (short, (arrow, stock))
        )
        return Item(label, partial(self._act, choice), sign, above)

    def _short(self, kind: str) -> str:
        return font.wrap(short_place_name(kind, self._voice), KEY_ROOM)[0]

    def _numbered(self, choice: Choice) -> bool:
        """Only our board has its cells' numbers printed on it."""
        return self._view["board"]["name"] == OUR_BOARD and choice.word != choice.place

    def _arrow(self, cell: str) -> str:
        if self._origin == cell or self._origin not in self._spots or cell not in self._spots:
            return ""
        (x, y), (to_x, to_y) = self._spots[self._origin], self._spots[cell]
        return _ARROWS[round(math.atan2(to_y - y, to_x - x) / math.tau * len(_ARROWS)) % len(_ARROWS)]
