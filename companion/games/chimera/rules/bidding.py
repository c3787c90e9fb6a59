"""The bidding of one deal."""

from dataclasses import dataclass, replace

from companion.errors import Refusal

SEATS = range(3)
BIDS = (20, 30, 40)
PASS = 0


@dataclass(frozen=True)
class Bidding:
    rebid: bool
    """House rule: a player who passed may bid again."""
    second_deal: bool = False
    """All passed in the deal before this one."""
    calls: tuple[tuple[int, int], ...] = ()
    """Each is a seat and its bid, or `PASS`."""

    @property
    def highest(self) -> int:
        return max((bid for _, bid in self.calls), default=PASS)

    @property
    def all_passed(self) -> bool:
        return len(self.calls) == len(SEATS) and not self.highest

    @property
    def contract(self) -> tuple[int, int] | None:
        """The Chimera's seat and bid, once the bidding is over."""
        if self.all_passed:
            return (self.calls[0][0], BIDS[0]) if self.second_deal else None
        if not self.highest:
            return None
        counted = self.calls[-2:] if self.rebid else self.calls
        if self.highest == BIDS[-1] or sum(bid == PASS for _, bid in counted) == 2:
            return max(self.calls, key=lambda call: call[1])
        return None

    @property
    def turn(self) -> int | None:
        """None until someone speaks: whoever does so held the face-up card."""
        if not self.calls:
            return None
        seat = (self.calls[-1][0] + 1) % len(SEATS)
        skipped = not self.rebid and (seat, PASS) in self.calls
        return (seat + 1) % len(SEATS) if skipped else seat

    def call(self, seat: int, bid: int) -> "Bidding":
        if self.turn not in (None, seat):
            raise Refusal("not_your_turn", seat=seat, turn=self.turn)
        if bid != PASS and bid <= self.highest:
            raise Refusal("bid_too_low", bid=bid, highest=self.highest)
        return replace(self, calls=(*self.calls, (seat, bid)))
