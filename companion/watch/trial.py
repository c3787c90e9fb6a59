"""One step of “Check my table”: what is to be laid, and how a reading of it compares."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.i18n import _


@dataclass(frozen=True)
class Things:
    cards: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    tokens: int = 0
    """How many stand on cells."""

    @classmethod
    def read_in(cls, seen: Mapping[str, Any]) -> "Things":
        """From the object that `see` prints."""
        return cls(
            tuple(card["card"] or card["face"] for card in seen.get("cards", ())),
            tuple(seen.get("dice", ())),
            sum(token["cell"] is not None for token in seen.get("tokens", ())),
        )

    def __len__(self) -> int:
        return len(self.cards) + len(self.dice) + self.tokens

    def __sub__(self, other: "Things") -> "Things":
        cards, dice = Counter(self.cards) - Counter(other.cards), Counter(self.dice) - Counter(other.dice)
        return Things(tuple(cards.elements()), tuple(dice.elements()), max(0, self.tokens - other.tokens))

    def words(self) -> list[str]:
        dice = [_("die {pips}").format(pips=pips) for pips in self.dice]
        tokens = [_("tokens: {count}").format(count=self.tokens)] if self.tokens else []
        return [*([" ".join(self.cards)] if self.cards else []), *dice, *tokens]


@dataclass(frozen=True)
class Trial:
    """A game's `trials` part lists these as `TRIALS`."""

    instruction: Callable[[], str]
    laid: Things
