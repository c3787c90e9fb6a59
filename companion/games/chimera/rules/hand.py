"""One hand: its bidding, its plays, and what the table said of its result.

Tricks, turns and cards left are worked out from the plays, so a corrected play corrects everything
that depends on it.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from companion.games.chimera.rules.bidding import SEATS, Bidding
from companion.games.chimera.rules.cards import COPIES, Cards
from companion.games.chimera.rules.combinations import LARGEST_HAND, Reading, beating_any, weakest

DEALT = 17


@dataclass(frozen=True)
class Play:
    seat: int
    cards: Cards
    readings: tuple[Reading, ...]
    """What it counts as: several if unknown cards leave that open, and none for cards that form nothing."""
    leads: bool
    id: int = 0
    """Unique in the game. Unlike its position, it is not shifted by an insertion."""
    wish: Reading | None = None
    """The reading that its player chose in place of the default."""
    out_of_turn: bool = False
    """The table let it stand as a lead, though another player had won the trick."""

    @property
    def reading(self) -> Reading | None:
        return self.readings[0] if len(self.readings) == 1 else None

    @property
    def kind(self) -> str | None:
        """None unless every reading is of one kind."""
        kinds = {reading.kind for reading in self.readings}
        return kinds.pop() if len(kinds) == 1 else None

    def beats(self, other: "Play") -> bool:
        """Any combination beats cards that form nothing."""
        return bool(beating_any(self.readings, other.readings))


@dataclass(frozen=True)
class Told:
    """Facts of a hand's tally that the table gave. They hold whatever the plays say."""

    out: int | None = None
    traps: int | None = None
    flight: int | None = None
    idle: int | None = None
    twos: tuple[int, ...] | None = None
    elevens: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Hand:
    """One deal at one moment. It never changes, and holds only what cannot be worked out."""

    bidding: Bidding
    plays: tuple[Play, ...] = ()
    passes: int = 0
    """Since the last play. The second one closes the trick."""
    told: Told = field(default_factory=Told)

    @property
    def begun(self) -> bool:
        return self.bidding.begun or self.told != Told()

    @cached_property
    def chimera(self) -> int | None:
        contract = self.bidding.contract
        return contract[0] if contract else None

    @property
    def raisers(self) -> list[int]:
        """Who may raise a forced bid, which stands once its holder has led."""
        return [] if self.plays else self.bidding.raisers

    @cached_property
    def counted(self) -> tuple[Play, ...]:
        """The plays up to the one with which a player went out. Only a correction can leave others after it."""
        counts = self._dealt()
        for index, play in enumerate(self.plays):
            counts[play.seat] -= len(play.cards)
            if counts[play.seat] <= 0 and self.told.out in (None, play.seat):
                return self.plays[: index + 1]
        return self.plays

    @cached_property
    def left(self) -> tuple[int, ...]:
        counts = self._dealt()
        for play in self.counted:
            counts[play.seat] -= len(play.cards)
        return tuple(max(0, count) for count in counts)

    @cached_property
    def unseen(self) -> dict[int, int]:
        played = Counter(card for play in self.counted for card in play.cards)
        return {card: max(0, copies - played[card]) for card, copies in COPIES.items()}

    @property
    def out(self) -> int | None:
        """Who has no cards left."""
        if self.told.out is not None:
            return self.told.out
        return self.left.index(0) if 0 in self.left else None

    @property
    def top(self) -> Play | None:
        """The play that holds the open trick. None when someone is to lead."""
        return self.plays[-1] if self.plays and self.passes < 2 else None

    @property
    def standing(self) -> tuple[Reading, ...]:
        """What the top play may count as. The next must beat one of these, if there are any."""
        return self.top.readings if self.top else ()

    @property
    def to_beat(self) -> Reading | None:
        """The least that the top play can be."""
        return next(iter(weakest(self.standing)), None)

    @property
    def turn(self) -> int | None:
        if self.chimera is None:
            return self.bidding.turn
        return (self.plays[-1].seat + 1 + self.passes) % len(SEATS) if self.plays else self.chimera

    @property
    def tricks(self) -> list[list[Play]]:
        tricks: list[list[Play]] = []
        for play in self.counted:
            if play.leads or not tricks:
                tricks.append([])
            tricks[-1].append(play)
        return tricks

    def breaks_rules(self, index: int) -> bool:
        """Whether that play is there only because the table let it stand, or a correction left it so."""
        play = self.plays[index]
        so_far = Counter(card for earlier in self.plays[: index + 1] for card in earlier.cards)
        if not play.readings or any(so_far[card] > COPIES[card] for card in play.cards if card in COPIES):
            return True
        if index == 0:
            return play.seat != self.chimera
        before = self.plays[index - 1]
        return play.seat != before.seat if play.leads else not play.beats(before)

    def _dealt(self) -> list[int]:
        return [LARGEST_HAND if seat == self.chimera else DEALT for seat in SEATS]
