"""A whole game: the hands that were scored, and the one in progress."""

from dataclasses import dataclass, replace
from functools import cached_property

from companion.games.base import Event
from companion.games.chimera.rules.bidding import SEATS, Bidding
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.scoring import Sheet, count_hand, score_tally

Step = tuple["Match", list[Event]]


@dataclass(frozen=True)
class Match:
    target: int
    wild: Wild
    poker_order: str
    hand: Hand
    sheets: tuple[Sheet, ...] = ()
    previous: Hand | None = None
    """The hand that was last played out. Its plays can be corrected until the next lead."""

    @cached_property
    def totals(self) -> tuple[int, ...]:
        rows = [sheet.points for sheet in self.sheets]
        return tuple(sum(row[seat] for row in rows) for seat in SEATS)

    @property
    def winner(self) -> int | None:
        best = max(self.totals)
        return self.totals.index(best) if best >= self.target and self.totals.count(best) == 1 else None

    @property
    def phase(self) -> str:
        if self.winner is not None:
            return "over"
        return "bidding" if self.hand.chimera is None else "play"

    @property
    def correctable(self) -> Hand:
        """The hand whose plays `edit`, `give` and `strike` refer to."""
        return self.hand if self.hand.plays or self.previous is None else self.previous

    def dealt_again(self, *, second_deal: bool = False) -> "Match":
        return replace(self, hand=Hand(Bidding(self.hand.bidding.rebid, second_deal)))

    def with_hand(self, hand: Hand) -> Step:
        """Goes on with this hand, or scores it if someone is out."""
        tally = count_hand(hand)
        if tally is None:
            return replace(self, hand=hand), []
        return replace(self.dealt_again(), previous=hand).with_sheet(len(self.sheets), score_tally(tally))

    def with_sheet(self, index: int, sheet: Sheet) -> Step:
        """Adds or replaces a row of the score sheet."""
        match = replace(self, sheets=(*self.sheets[:index], sheet, *self.sheets[index + 1 :]))
        events = [Event("hand_scored", {"hand": index + 1} | sheet.as_json())]
        if match.winner is not None:
            events.append(Event("game_won", {"seat": match.winner, "score": max(match.totals)}))
        elif max(match.totals) >= match.target:
            events.append(Event("tied"))
        return match, events
