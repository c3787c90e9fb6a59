"""Corrections to a hand of Chimera, from the four keys."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.errors import Refusal
from companion.games.base import Words
from companion.games.chimera.rules.cards import TEXT
from companion.games.chimera.wording import card_sign, card_signs, describe
from companion.i18n import _
from companion.panel import widgets
from companion.panel.panel import Panel
from companion.panel.screen import Key

_POINT_STEPS = (-5, 5, 25)


class Fixing:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._voice = self._table.game.lineup.voice

    @property
    def _view(self) -> dict[str, Any]:
        return self._table.game.view

    def menu(self) -> list[Key]:
        status, panel = self._table.game.status, self._panel
        misdeal = partial(
            widgets.confirm,
            panel,
            _("Throw this hand in and deal again?"),
            partial(panel.move, 0, ("misdeal",)),
        )
        items = [
            (self._view["plays"], Key(_("Correct a play"), self._list_plays)),
            (
                status.phase == "play",
                Key(_("Enter any cards"), partial(self._type_cards, status.turn or 0, ("play",))),
            ),
            (not status.over, Key(_("Misdeal"), misdeal)),
            (
                not status.over,
                Key(_("Score this hand by hand"), partial(self._ask_points, ("score",), [0, 0, 0])),
            ),
            (self._view["sheet"], Key(_("Score sheet"), self._list_hands)),
        ]
        return [key for possible, key in items if possible]

    def change_card(self, number: int) -> None:
        play = self._view["plays"][number - 1]
        others = self._view["other_readings"] if number == len(self._view["plays"]) else []
        extra = [Key(_("As…"), partial(self._other_reading, number, others))] if others else []
        self._swap_one(play["seat"], ("edit", str(number)), tuple(play["cards"]), extra)

    def fix_draft(self, seat: int, cards: Words) -> None:
        self._swap_one(seat, ("play",), cards, [])

    def give(self, number: int) -> None:
        play = self._view["plays"][number - 1]
        keys = widgets.player_keys(
            self._voice.names, lambda seat: self._panel.move(seat, ("give", str(number), f"@{seat}"))
        )
        widgets.pick(
            self._panel, _("Who played {cards}?").format(cards=card_signs(play["cards"], self._voice)), keys
        )

    def _swap_one(self, seat: int, verb: Words, cards: Words, extra: list[Key]) -> None:
        """Lists only the changes of one card that give a legal play, so three presses reach any of them."""
        changes = [(old, new) for old in dict.fromkeys(cards) for new in TEXT.values() if new != old]
        items = []
        for old, new in changes:
            place = cards.index(old)
            words = (*verb, *cards[:place], new, *cards[place + 1 :])
            if self._legal(seat, words):
                signs = [card_sign(card, self._voice) for card in (old, new)]
                items.append(
                    Key(signs[1] if len(cards) == 1 else "›".join(signs), partial(self._make, seat, words))
                )
        retype = Key(_("All"), partial(self._type_cards, seat, verb))
        title = _("Change {cards}").format(cards=card_signs(cards, self._voice))
        widgets.pick(self._panel, title, [*extra, *items, retype])

    def _legal(self, seat: int, words: Words) -> bool:
        game = self._table.game
        try:
            for move in [*self._passes(seat, words), (seat, words)]:
                game = game.after(*move)
        except Refusal:
            return False
        return True

    def _passes(self, seat: int, words: Words) -> list[tuple[int, Words]]:
        return self._table.game.state.hand.passes_until(seat) if words[0] == "play" else []

    def _make(self, seat: int, words: Words) -> None:
        if self._legal(seat, words):
            self._table.moves([*self._passes(seat, words), (seat, words)], "panel")
        else:
            self._panel.move(seat, words)

    def _type_cards(self, seat: int, verb: Words) -> None:
        def title(cards: Words) -> str:
            return f"{self._voice.name(seat)}: {card_signs(cards, self._voice)}"

        signs = [(card_sign(card, self._voice), card) for card in TEXT.values()]
        widgets.sequence(self._panel, title, signs, lambda cards: self._make(seat, (*verb, *cards)))

    def _other_reading(self, number: int, readings: list[dict[str, Any]]) -> None:
        play = self._view["plays"][number - 1]
        edit = ("edit", str(number), *play["cards"], "as")
        items = [
            Key(
                describe(other, self._voice),
                partial(self._panel.move, play["seat"], (*edit, other["kind"], other["rank"])),
            )
            for other in readings
        ]
        widgets.menu(self._panel, _("Count as"), lambda: items)

    def _list_plays(self) -> None:
        self._list(
            _("Correct a play"),
            [
                f"{self._voice.name(play['seat'])}: {card_signs(play['cards'], self._voice)}"
                for play in self._view["plays"]
            ],
            self._play_menu,
        )

    def _play_menu(self, number: int) -> None:
        seat = self._view["plays"][number - 1]["seat"]
        items = [
            Key(_("Change a card"), partial(self.change_card, number)),
            Key(_("Give to another player"), partial(self.give, number)),
            Key(_("Enter the cards again"), partial(self._type_cards, seat, ("edit", str(number)))),
            Key(_("Strike it out"), partial(self._panel.move, seat, ("strike", str(number)))),
        ]
        widgets.menu(self._panel, _("Correct a play"), lambda: items)

    def _list_hands(self) -> None:
        sheet = self._view["sheet"]
        self._list(
            " / ".join(map(str, self._table.game.status.scores)),
            [
                f"{number}: " + "  ".join(f"{points:+}" for points in row["points"])
                for number, row in enumerate(sheet, 1)
            ],
            lambda number: self._ask_points(("rescore", str(number)), sheet[number - 1]["points"]),
        )

    def _list(self, title: str, labels: list[str], act: Callable[[int], object]) -> None:
        items = [Key(label, partial(act, number)) for number, label in enumerate(labels, 1)]
        widgets.menu(self._panel, title, lambda: items, start=len(items) - 1)

    def _ask_points(self, words: Words, starts: list[int]) -> None:
        if not starts:
            self._panel.move(0, words)
            return
        title = _("Points for {seat}").format(seat=self._voice.name(len(self._voice.names) - len(starts)))
        widgets.number(
            self._panel,
            title,
            starts[0],
            _POINT_STEPS,
            lambda points: self._ask_points((*words, str(points)), starts[1:]),
        )
