"""Whether the person who pressed a key could have seen what it means."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from companion.panel.screen import KEYS


@dataclass(frozen=True)
class Reaction:
    """How long people take, in seconds."""

    glance: float = 1.0
    """To notice that someone else has changed what a key means."""
    double_tap: float = 0.65
    """Between the halves of a double tap, at most."""
    stutter: float = 0.2
    """Between two presses of one key that were both meant, at least."""

    @classmethod
    def instant(cls) -> "Reaction":
        """For simulated players."""
        return cls(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Meaning:
    """What a key does, as far as a person can tell."""

    changes: int
    """How many changes people have made. The Pass of the next player is another key."""
    label: object


class Press(Enum):
    SEEN = auto()
    HASTY = auto()
    """Either half of a double tap or a quick step through a menu, so it may turn a page but change nothing."""
    BLIND = auto()


class Attention:
    """Follows what each key means, and since when."""

    def __init__(self, reaction: Reaction) -> None:
        self._reaction = reaction
        self._meanings: Sequence[Meaning] = ()
        self._noticed_at = [float("-inf")] * KEYS
        self._last: tuple[int, float, Meaning] | None = None

    def shown(self, meanings: Sequence[Meaning], now: float) -> None:
        """Notes the screen. What differs has changed without a press, so it takes a glance."""
        for key, (old, new) in enumerate(zip(self._meanings, meanings, strict=False)):
            if old != new:
                self._noticed_at[key] = now + self._reaction.glance
        self._meanings = meanings

    def pressed(self, key: int, at: float, meanings: Sequence[Meaning]) -> None:
        """Notes a press and the screen that it brought, which whoever pressed was expecting."""
        self._last = key, at, self._meanings[key]
        self._meanings = meanings

    def judge(self, key: int, at: float) -> Press:
        if self._reaction.glance and at < self._noticed_at[key]:
            return Press.BLIND
        if self._last is None:
            return Press.SEEN
        last_key, last_at, meant = self._last
        gap, means = at - last_at, self._meanings[key]
        if key != last_key or means == meant or gap >= self._reaction.double_tap:
            return Press.SEEN
        return Press.BLIND if means.changes != meant.changes or gap < self._reaction.stutter else Press.HASTY
