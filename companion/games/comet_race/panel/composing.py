"""Any move, card or correction from the four keys, one word after another."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.base import STAND, Words
from companion.games.comet_race.panel.picking import Item, leaf_through, narrow_down
from companion.games.comet_race.panel.places import Places
from companion.games.comet_race.rules.cards import EQUIPMENT
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.wording.steps import Choice, Step, next_step
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.drawing import KEY_ROOM
from companion.panel.panel import Panel
from companion.panel.screen import WIDTH, Key

_COUNT_STEPS = (-1, 1, 5)


class Composer:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.station.table

    def step(self, seat: int, words: Words) -> Step:
        game = self._table.game
        return next_step(partial(game.offers, seat), words, game.view, game.lineup.voice)

    def open(self, seat: int, words: Words) -> None:
        """Asks for the next word, or makes the move if it has them all."""
        step = self.step(seat, words)
        title = _title(step)
        if not step.choices and step.complete:
            self._panel.move(seat, step.words)
        elif not step.choices:
            widgets.notice(self._panel, _("Nothing fits just now"))
        elif step.current is not None:
            done = partial(self._add, seat, step.words)
            widgets.number(self._panel, " ".join(step.said), step.current, _COUNT_STEPS, done)
        elif step.choices[0].place:
            self.places(seat, step).open(title)
        elif step.words[-1:] == (USE,):
            self._choose_deck(seat, step)
        elif step.kind in ("number", "turns", "yes|no"):
            widgets.pick(self._panel, title, [Key(item.label, item.act) for item in self._items(seat, step)])
        elif step.kind == "player":
            narrow_down(self._panel, title, self._signed(self._items(seat, step)))
        else:
            leaf_through(self._panel, title, self._items(seat, step))

    def places(self, seat: int, step: Step) -> Places:
        """Arrows start from the player named last, or else from the token that is to move."""
        view = self._table.game.view
        named = [int(word[1:]) for word in step.words if word.startswith("@")]
        token = named[-1] if named else (view["waiting"] or {}).get("token", seat)
        return Places(
            self._panel,
            step.choices,
            lambda choice: self._add(seat, step.words, choice.word),
            view["players"][token]["cell"],
        )

    def ask_seat(self, title: str, seats: Sequence[int], act: Callable[[int], object]) -> None:
        names = self._table.game.lineup.names
        narrow_down(self._panel, title, self._signed([Item(names[s], partial(act, s)) for s in seats]))

    def _add(self, seat: int, words: Words, word: object) -> None:
        self.open(seat, (*words, str(word)))

    def _items(self, seat: int, step: Step, choices: Sequence[Choice] | None = None) -> list[Item]:
        items = [
            Item(choice.label, partial(self._add, seat, step.words, choice.word))
            for choice in (step.choices if choices is None else choices)
        ]
        as_it_is = Item(_("Skip"), partial(self._panel.move, seat, step.words))
        return [as_it_is, *items] if step.complete else items

    def _choose_deck(self, seat: int, step: Step) -> None:
        equipment = [choice for choice in step.choices if choice.word in EQUIPMENT]
        skills = [choice for choice in step.choices if choice.word not in EQUIPMENT]
        items = [
            Item(label, partial(leaf_through, self._panel, label, self._items(seat, step, choices)))
            for label, choices in ((_("Equipment"), equipment), (_("Skill"), skills))
        ]
        if STAND not in step.words:
            items.append(Item(_("Card not listed"), partial(self.open, seat, (STAND, USE))))
        leaf_through(self._panel, self._table.game.lineup.names[seat], items)

    @staticmethod
    def _signed(items: list[Item]) -> list[Item]:
        signs = font.short_names([item.label for item in items], KEY_ROOM)
        return [Item(item.label, item.act, sign) for item, sign in zip(items, signs, strict=True)]


def _title(step: Step) -> str:
    """The last word chosen and the question, or the question alone where both do not fit."""
    both = " · ".join([*step.said[-1:], step.question])
    return both if font.width(both) <= WIDTH else step.question
