"""The combinations, one to a screen."""

from companion.games.chimera.panel.base import Screens
from companion.games.chimera.reference import combinations
from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.wording import card_signs
from companion.i18n import _
from companion.panel.screen import Key, Screen


class Combinations(Screens):
    def open(self) -> None:
        place = 0

        def step(by: int) -> None:
            nonlocal place
            place += by

        def page() -> Screen:
            listed = combinations(self.game.state_as(Match))
            shown = listed[place % len(listed)]
            cards = card_signs(card_words(shown.cards), self.voice)
            if shown.beats_as:
                cards = _("Beats it: {cards}").format(cards=cards)
            keys = [Key(_("Back"), self.panel.back), Key("▲", lambda: step(-1)), Key("▼", lambda: step(1))]
            return Screen(lines=[f"{place % len(listed) + 1}. {shown.name}", cards, shown.note], keys=keys)

        self.panel.open(page)
