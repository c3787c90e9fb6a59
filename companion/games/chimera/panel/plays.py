"""Entering a play, and putting one right. A play is pointed at by its id, which no revision shifts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.games.base import Words, seat_word
from companion.games.chimera.panel.base import Screens
from companion.games.chimera.rules.cards import TEXT
from companion.games.chimera.wording import card_sign, card_signs, describe
from companion.i18n import _
from companion.panel import widgets
from companion.panel.screen import Key, Screen

PlayJson = dict[str, Any]


class PlayScreens(Screens):
    """Each public method opens a page, and ends in one move or none."""

    def enter(self, seat: int, verb: Words) -> None:
        """Takes cards in any order, each always on the same two keys. Nothing counts until OK."""
        name, voice = self.names[seat], self.voice

        def title(cards: Words) -> str:
            return (
                f"{name}: {card_signs(cards, voice)}"
                if cards
                else _("{seat}: which cards?").format(seat=name)
            )

        signs = [(card_sign(card, voice), card) for card in TEXT.values()]
        widgets.sequence(self.panel, title, signs, lambda cards: self.panel.move(seat, (*verb, *cards)))

    def fix_last(self) -> None:
        self._fix(self.view["plays"][-1])

    def choose_one(self) -> None:
        self._list(_("Correct a play"), self._fix)

    def add_missed(self) -> None:
        """Asks where it belongs, whose it was, and its cards."""
        at_the_end = Key(_("It was the last play"), lambda: self._insert(str(len(self.view["plays"]) + 1)))
        self._list(_("Just before which play?"), lambda play: self._insert(_pointer(play)), at_the_end)

    def _change_card(self, seat: int, verb: Words, cards: Words) -> None:
        """Lists only the changes of one card that give a legal play, so three presses reach any of them."""
        items = []
        for old in dict.fromkeys(cards):
            place = cards.index(old)
            for new in (*TEXT.values(), "?"):
                words = (*verb, *cards[:place], new, *cards[place + 1 :])
                if new != old and self.game.allows(seat, words):
                    signs = [card_sign(card, self.voice) for card in (old, new)]
                    label = signs[1] if len(cards) == 1 else "›".join(signs)
                    items.append(Key(label, partial(self.panel.move, seat, words)))
        title = _("Change {cards}").format(cards=card_signs(cards, self.voice))
        widgets.pick(self.panel, title, [*items, Key(_("All"), partial(self.enter, seat, verb))])

    def _list(self, title: str, act: Callable[[PlayJson], object], *last: Key) -> None:
        def items() -> list[Key]:
            return [*(Key(self.play_line(play), partial(act, play)) for play in self.view["plays"]), *last]

        widgets.menu(self.panel, title, items, start=len(items()) - 1)

    def _fix(self, play: PlayJson) -> None:
        edit = ("edit", _pointer(play))
        keys = [
            Key(_("Back"), self.panel.back),
            Key(_("Card"), partial(self._change_card, play["seat"], edit, tuple(play["cards"]))),
            Key(_("Who"), partial(self._give, play)),
            Key(_("Other"), partial(self._more, play)),
        ]
        self.panel.open(lambda: Screen(_("What is wrong?"), [self.play_line(play)], keys))

    def _give(self, play: PlayJson) -> None:
        title = _("Who played {cards}?").format(cards=card_signs(play["cards"], self.voice))
        self._ask_player(title, lambda seat: self.panel.move(seat, ("give", _pointer(play), seat_word(seat))))

    def _insert(self, place: str) -> None:
        self._ask_player(
            _("Who played it?"), lambda seat: self.enter(seat, ("insert", place, seat_word(seat)))
        )

    def _ask_player(self, title: str, act: Callable[[int], object]) -> None:
        keys = [*widgets.player_keys(self.game.lineup.names, act), Key(_("Back"), self.panel.back)]
        self.panel.open(lambda: Screen(title, keys=keys))

    def _more(self, play: PlayJson) -> None:
        seat, pointer = play["seat"], _pointer(play)
        others = self.view["other_readings"] if play in self.view["plays"][-1:] else []
        items = [
            Key(_("Count as"), partial(self._count_as, play, others), bool(others)),
            Key(_("Enter the cards again"), partial(self.enter, seat, ("edit", pointer))),
            Key(_("Add a play before it"), partial(self._insert, pointer)),
            Key(_("Strike it out"), partial(self.panel.move, seat, ("strike", pointer))),
        ]
        widgets.menu(self.panel, self.play_line(play), lambda: items, start=0 if others else 1)

    def _count_as(self, play: PlayJson, readings: list[dict[str, Any]]) -> None:
        edit = ("edit", _pointer(play), *play["cards"], "as")
        items = [
            Key(describe(other, self.voice), partial(self.correct, (*edit, other["kind"], other["rank"])))
            for other in readings
        ]
        widgets.menu(self.panel, _("Count as"), lambda: items)


def _pointer(play: PlayJson) -> str:
    return f"#{play['id']}"
