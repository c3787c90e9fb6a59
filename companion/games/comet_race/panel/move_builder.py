"""Any move, card or correction from the four keys, one word after another."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.base import STAND, Words
from companion.games.comet_race.panel import card_finder
from companion.games.comet_race.panel.lists import Item, narrow_down, numbered, player_items
from companion.games.comet_race.panel.place_picker import PlacePicker
from companion.games.comet_race.rules.corrections import BOX
from companion.games.comet_race.rules.dice import FACES
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.wording.cards import CardHelp
from companion.games.comet_race.wording.steps import Step, next_step
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.host import PageHost
from companion.panel.screen import WIDTH, Key

_COUNT_STEPS = (-1, 1, 5)


class MoveBuilder:
    """Asks for the words that a move lacks, and then makes it.

    A card that the rules would refuse can be built too. Its refusal then says why, and offers to allow it.
    """

    def __init__(self, panel: PageHost) -> None:
        self._panel = panel
        self._table = panel.station.table

    def step(self, seat: int, words: Words) -> Step:
        game = self._table.game
        return next_step(partial(game.offers, seat), words, game.view, game.lineup.voice)

    def open(self, seat: int, words: Words) -> None:
        step, panel = self.step(seat, words), self._panel
        title, add = _title(step), partial(self._add, seat, step.words)
        if words == (USE,):
            card_finder.find_card(panel, partial(self.use, seat))
        elif not step.choices and step.complete:
            self._make(seat, step.words)
        elif not step.choices:
            widgets.notice(panel, _("Nothing fits just now"))
        elif step.current is not None:
            widgets.number(panel, " ".join(step.said), step.current, _COUNT_STEPS, add)
        elif step.kind in ("from", "to"):
            self._ask_holder(seat, step, title)
        elif step.choices[0].place:
            self.places(seat, step).open(title, self._skip(seat, step))
        elif step.kind == "card" and step.complete:
            self._make(seat, step.words)  # which card Expose turned up is not worth three presses
        elif step.kind in ("card", "skill"):
            card_finder.find_skill(panel, lambda card: self._make(seat, (*step.words, card.id)))
        elif step.kind == "player":
            skip = [Item(key.label, key.act, key.label) for key in [self._skip(seat, step)] if key]
            narrow_down(panel, title, [*self.players(seat, step), *skip])
        elif step.kind == "roll":
            numbered(panel, title, [Item(one.label, partial(add, one.word)) for one in step.choices])
        else:
            widgets.choose(panel, title, [Key(one.label, partial(add, one.word)) for one in step.choices])

    def use(self, seat: int, card: CardHelp) -> None:
        if card.id == card_finder.ABRACADABRA:
            keys = [Key(face, partial(self._use, seat, f"abracadabra_{face}")) for face in FACES]
            widgets.pick(self._panel, _("Which number?"), keys)
        else:
            self._use(seat, card.id)

    def places(self, seat: int, step: Step) -> PlacePicker:
        """Arrows start from the player named last, or else from the token that is to move."""
        view = self._table.game.view
        named = [int(word[1:]) for word in step.words if word.startswith("@")]
        token = named[-1] if named else (view["waiting"] or {}).get("token", seat)
        return PlacePicker(
            self._panel,
            [choice for choice in step.choices if choice.place],
            lambda choice: self._add(seat, step.words, choice.word),
            view["players"][token]["cell"],
        )

    def players(self, seat: int, step: Step) -> list[Item]:
        named = [int(choice.word[1:]) for choice in step.choices if choice.word.startswith("@")]
        names = self._table.game.lineup.names
        return player_items(names, named, lambda other: self._add(seat, step.words, f"@{other}"))

    def ask_seat(self, title: str, seats: Sequence[int], act: Callable[[int], object]) -> None:
        """Asks only if there is a choice."""
        if len(seats) == 1:
            act(seats[0])
        else:
            narrow_down(self._panel, title, player_items(self._table.game.lineup.names, seats, act))

    def _use(self, seat: int, card: str) -> None:
        offered = card in self._table.game.offers(seat, (USE,)).next
        self.open(seat, (USE, card) if offered else (STAND, USE, card))

    def _add(self, seat: int, words: Words, word: object) -> None:
        self.open(seat, (*words, str(word)))

    def _make(self, seat: int, words: Words) -> None:
        self._panel.move(seat, tuple(word for word in words if word != STAND))

    def _skip(self, seat: int, step: Step) -> Key | None:
        return Key(_("Skip"), partial(self._make, seat, step.words)) if step.complete else None

    def _ask_holder(self, seat: int, step: Step, title: str) -> None:
        """Of a crate: a player, a shop or the box."""
        players, shops = self.players(seat, step), self.places(seat, step)
        items = [Item(_("Player"), partial(narrow_down, self._panel, title, players))] if players else []
        if shops.items():
            items.append(Item(_("Shop"), partial(shops.open, title)))
        items += [
            Item(one.label, partial(self._add, seat, step.words, BOX))
            for one in step.choices
            if one.word == BOX
        ]
        numbered(self._panel, title, items)


def _title(step: Step) -> str:
    """The last word chosen and the question, or the question alone where both do not fit."""
    both = " · ".join([*step.said[-1:], step.question])
    return both if font.width(both) <= WIDTH else step.question
