"""The bidding of one deal."""

from dataclasses import dataclass, replace

from companion.errors import Refusal

SEATS = range(3)
BIDS = (20, 30, 40)
PASS = 0

Call = tuple[int, int]
"""A seat and its bid, or `PASS`."""


@dataclass(frozen=True)
class Bidding:
    """The calls so far, from which the turn and the contract follow. It never changes: `call` gives the next."""

    rebid: bool
    """House rule: a player who passed may bid again."""
    second_deal: bool = False
    """All passed in the deal before this one."""
    calls: tuple[Call, ...] = ()
    told: Call | None = None
    """The Chimera and the bid as the table gave them, whatever the calls say."""

    @property
    def begun(self) -> bool:
        return bool(self.calls or self.told)

    @property
    def all_passed(self) -> bool:
        """The first three calls were passes."""
        return [bid for _, bid in self.calls[: len(SEATS)]] == [PASS] * len(SEATS)

    @property
    def live_calls(self) -> tuple[Call, ...]:
        """When a second deal is passed out, the bidding starts afresh with its starter's forced bid."""
        if self.second_deal and self.all_passed:
            return ((self.calls[0][0], BIDS[0]), *self.calls[len(SEATS) :])
        return self.calls

    @property
    def highest(self) -> int:
        return max((bid for _, bid in self.live_calls), default=PASS)

    @property
    def forced(self) -> bool:
        """The starter had to bid, and nobody has raised it."""
        return self.second_deal and self.all_passed and self.highest == BIDS[0] and not self.told

    @property
    def raisers(self) -> list[int]:
        """Who may still raise a forced bid."""
        spoken = {seat for seat, _ in self.live_calls}
        return [seat for seat in SEATS if seat not in spoken] if self.forced else []

    @property
    def contract(self) -> Call | None:
        """The Chimera's seat and bid, once the bidding is over. A forced bid stands until it is raised."""
        if self.told or not self.highest:
            return self.told
        calls = self.live_calls
        passes = sum(bid == PASS for _, bid in (calls[-2:] if self.rebid else calls))
        if self.forced or self.highest == BIDS[-1] or passes == 2:
            return max(calls, key=lambda call: call[1])
        return None

    @property
    def turn(self) -> int | None:
        """None until someone speaks: whoever does so held the face-up card."""
        calls = self.live_calls
        if not calls:
            return None
        seat = (calls[-1][0] + 1) % len(SEATS)
        skipped = not self.rebid and (seat, PASS) in calls
        return (seat + 1) % len(SEATS) if skipped else seat

    def call(self, seat: int, bid: int) -> "Bidding":
        if self.turn not in (None, seat) and seat not in self.raisers:
            raise Refusal("not_your_turn", seat=seat, turn=self.turn)
        if bid != PASS and bid <= self.highest:
            raise Refusal("bid_too_low", bid=bid, highest=self.highest)
        return replace(self, calls=(*self.calls, (seat, bid)))
