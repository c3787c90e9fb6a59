"""A whole game: the hands that were scored, and the one in progress."""

from dataclasses import dataclass, field, replace

from companion.games.base import Event
from companion.games.chimera.rules.bidding import SEATS, Bidding
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.sheet import Row, ScoreSheet

Step = tuple["Match", list[Event]]


@dataclass(frozen=True)
class Match:
    """The state of a game of Chimera. It never changes, and its totals and winners follow from its score sheet."""

    target: int
    wild: Wild
    poker_order: str
    hand: Hand
    sheets: ScoreSheet = field(default_factory=ScoreSheet)
    poker_faces: bool = False
    """The table plays with a poker deck, so its screens show A, J, Q and K."""
    entered: int = 0
    """How many plays have been entered, which is the id of the latest."""
    finished: bool = False
    """The table ended the game on the scores that stood."""
    playing_on: bool = False
    """The target was reached behind the back of the hand in progress, which is played out first."""
    earlier_end: int | None = None
    """As corrected, this hand would have ended the game. The table has yet to choose whether it does."""

    @property
    def totals(self) -> tuple[int, ...]:
        return self.sheets.totals

    @property
    def winners(self) -> tuple[int, ...]:
        if self.finished or (self.is_won(self.totals) and not self.playing_on):
            return leaders(self.totals)
        return ()

    @property
    def phase(self) -> str:
        if self.winners:
            return "over"
        return "bidding" if self.hand.chimera is None else "play"

    @property
    def correctable(self) -> Hand:
        """The hand whose plays can be corrected: the one in progress, or the last one until the next lead."""
        last = self.sheets[-1].hand if self.sheets else None
        return last if last and last.plays and not self.hand.plays else self.hand

    def is_won(self, totals: tuple[int, ...]) -> bool:
        return max(totals) >= self.target and len(leaders(totals)) == 1

    def dealt_again(self, *, second_deal: bool = False) -> "Match":
        return replace(self, hand=Hand(Bidding(self.hand.bidding.rebid, second_deal)), playing_on=False)

    def with_hand(self, hand: Hand) -> Step:
        """Goes on with this hand, or scores it if someone is out."""
        if hand.out is None:
            return replace(self, hand=hand), []
        return self.closed(Row.of(hand, hand.out, self.wild))

    def closed(self, row: Row) -> Step:
        """Ends the hand in progress with this score."""
        match = replace(self.dealt_again(), sheets=self.sheets.extended([row]), earlier_end=None)
        return match, [_scored(len(match.sheets), row), *match.result()]

    def corrected(self, index: int, row: Row, *, ends_at_once: bool = False) -> Step:
        """Replaces the score of a closed hand. Unless `ends_at_once`, a hand in progress is not cut short."""
        match = replace(self, sheets=self.sheets.with_row(index, row))
        if not ends_at_once and not self.winners:
            match = replace(match, playing_on=self.hand.begun)
        ending = match._first_winning_hand()
        if ending is None or (ending == len(match.sheets) and match.winners):
            match = replace(match, earlier_end=None)
        elif ending != self._first_winning_hand():
            match = replace(match, earlier_end=ending)
        events = [_scored(index + 1, row), *match.result()]
        if match.earlier_end:
            seat = leaders(match.sheets.first(match.earlier_end).totals)[0]
            events.append(Event("would_have_ended", {"hand": match.earlier_end, "seat": seat}))
        return match, events

    def result(self) -> list[Event]:
        """What there is to say of the totals."""
        best = max(self.totals)
        if self.winners:
            return [Event("game_won", {"seat": seat, "score": best}) for seat in self.winners]
        return [Event("tied")] if best >= self.target and len(leaders(self.totals)) > 1 else []

    def _first_winning_hand(self) -> int | None:
        totals = (0,) * len(SEATS)
        for number, row in enumerate(self.sheets, 1):
            totals = tuple(map(sum, zip(totals, row.points, strict=True)))
            if self.is_won(totals):
                return number
        return None


def leaders(totals: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if totals[seat] == max(totals))


def _scored(number: int, row: Row) -> Event:
    return Event("hand_scored", {"hand": number} | row.as_json())
