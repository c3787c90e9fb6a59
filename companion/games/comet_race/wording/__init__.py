"""Comet Race in a player's words.

Beside `WORDING`, screens use `steps.next_step` to build a move, `sentences.waiting` for what comes next,
`cards.catalogue` for the list of cards, and the tables of `places`.
"""

from collections.abc import Sequence

from companion.errors import Refusal
from companion.games.base import Event, Option
from companion.games.comet_race.wording import labels, refusals, sentences
from companion.i18n import _
from companion.wording.common import Voice


class CometRaceWording:
    """The `GameWording` of Comet Race."""

    def title(self) -> str:
        return _("Comet Race")

    def event(self, event: Event, voice: Voice) -> str:
        return sentences.narrate(event, voice)

    def undoing(self, events: Sequence[Event], voice: Voice) -> list[str]:
        return sentences.undoing(events, voice)

    def refusal(self, refusal: Refusal, voice: Voice) -> str | None:
        return refusals.explain(refusal, voice)

    def word(self, word: str, voice: Voice) -> str:
        return labels.word_label(word, voice)

    def option(self, option: Option) -> str:
        return _(labels.OPTIONS[option.name])

    def choice(self, option: Option, value: int | str) -> str:
        known = labels.CHOICES.get(f"{option.name}={value}")
        return _(known) if known else str(value)


WORDING = CometRaceWording()
