"""One hand: its bidding and its plays.

Only the plays are kept. Tricks, turns and cards left are worked out from them, so a corrected play
corrects everything that depends on it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from companion.games.base import Words
from companion.games.chimera.rules.bidding import SEATS, Bidding
from companion.games.chimera.rules.cards import COPIES, Cards
from companion.games.chimera.rules.combinations import LARGEST_HAND, Reading

DEALT = 17


@dataclass(frozen=True)
class Play:
    seat: int
    cards: Cards
    reading: Reading | None
    """None for cards that form nothing but were allowed to stand. Any combination may follow them."""
    leads: bool


@dataclass(frozen=True)
class Hand:
    bidding: Bidding
    plays: tuple[Play, ...] = ()
    passes: int = 0
    """Since the last play. The second one closes the trick."""

    @cached_property
    def chimera(self) -> int | None:
        contract = self.bidding.contract
        return contract[0] if contract else None

    @cached_property
    def left(self) -> tuple[int, ...]:
        counts = [LARGEST_HAND if seat == self.chimera else DEALT for seat in SEATS]
        for play in self.plays:
            counts[play.seat] -= len(play.cards)
        return tuple(max(0, count) for count in counts)

    @cached_property
    def unseen(self) -> dict[int, int]:
        played = Counter(card for play in self.plays for card in play.cards)
        return {card: max(0, copies - played[card]) for card, copies in COPIES.items()}

    @property
    def out(self) -> int | None:
        """Who has no cards left."""
        return next((play.seat for play in reversed(self.plays) if not self.left[play.seat]), None)

    @property
    def top(self) -> Play | None:
        """The play that holds the open trick. None when someone is to lead."""
        return self.plays[-1] if self.plays and self.passes < 2 else None

    @property
    def to_beat(self) -> Reading | None:
        return self.top.reading if self.top else None

    @property
    def turn(self) -> int | None:
        if self.chimera is None:
            return self.bidding.turn
        return (self.plays[-1].seat + 1 + self.passes) % len(SEATS) if self.plays else self.chimera

    @property
    def tricks(self) -> list[list[Play]]:
        """A trick belongs to its last player, and so does the unfinished one."""
        tricks: list[list[Play]] = []
        for play in self.plays:
            if play.leads or not tricks:
                tricks.append([])
            tricks[-1].append(play)
        return tricks

    def passes_until(self, seat: int) -> list[tuple[int, Words]]:
        """The passes that bring the turn to `seat`. None if no number of them can."""
        turn = self.turn or 0
        needed = (seat - turn) % len(SEATS)
        if self.top is None or self.passes + needed > 2:
            return []
        return [((turn + step) % len(SEATS), ("pass",)) for step in range(needed)]
