"""Everything that is true of a game at one instant, and the questions that the rules ask of it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.games.comet_race.rules.board import Board

SEATS = range(2, 7)
FIRST_HAND = 3
SCHOOL_TRIES = 2
CONDITIONS = ("stopped", "silenced", "blacked_out", "skipping")


class House(NamedTuple):
    """The table's options."""

    team_size: int
    draw: int
    hand_limit: int
    first_edition: bool
    equipment_leaves_school: bool
    virtual_die: bool
    box_comets: bool
    keeper: bool
    """Only rounds, comets and the players' own counts are kept: no turns, tokens, cards or shops' stock."""


class Player(NamedTuple):
    cell: str
    cards: int
    crates: int = 0
    skill: str | None = None
    """None until the player names it or uses it."""
    skill_used: bool = False
    conditions: Mapping[str, int] = {}
    """Each of `CONDITIONS` in force, with the number of the player's own turns that must end to lift it."""
    may_ride: bool = False
    racing: bool = True
    """False for those who have left, or are not in the final race."""
    left: bool = False


class Deck(NamedTuple):
    """What is known of the equipment outside the hands."""

    pile: int
    discards: int = 0
    shown: tuple[str, ...] = ()
    """The cards played since the last reshuffle."""
    returned: tuple[frozenset[str], ...] = ()
    """For each card taken unseen from the discards, the shown kinds that it may be."""
    exposed: str | None = None


class Task(NamedTuple):
    """A step still to come: a question for `seat`, or something that `flow` does unasked."""

    kind: str
    seat: int
    token: int = 0
    """Whose token a `roll` or a `go` moves."""
    cell: str = ""
    steps: int = 0


class Turn(NamedTuple):
    seat: int
    rolls: int = 1
    tries: int = SCHOOL_TRIES
    bonus: int = 0
    """Steps to add to the next roll."""
    fired: frozenset[tuple[int, str]] = frozenset()
    """The (seat, cell) pairs that have had their effect."""
    walked: bool = False


class World(NamedTuple):
    """A race at one instant. It never changes: a `Play` works out the next one."""

    board: Board
    house: House
    players: tuple[Player, ...]
    shops: Mapping[str, int]
    deck: Deck
    opening: Mapping[int, int]
    """The rolls of those still in the running for the first turn: 0 until rolled."""
    stage: Literal["setup", "race", "final"] = "setup"
    starter: int = 0
    round: int = 0
    turn: Turn = Turn(0)
    tasks: tuple[Task, ...] = ()
    die: int | None = None
    ruins: tuple[str, ...] = ()
    buried: Mapping[str, int] = {}
    """The crates that each ruin held when it was destroyed."""
    coming: tuple[str, ...] = ()
    """Comets that were shown and then taken back by an answer. They are the next to fall."""
    prize: str | None = None
    """The shop drawn for the final race."""
    crates_lost: int = 0
    ended: bool = False
    """The race came to its end, so a recount decides it anew."""
    called: bool = False
    """The table ended the race with `finish`, whatever is left on the board."""
    before_final: "World | None" = None
    """The race as it ended in a tie. A recount changes this, and may bring it back."""
    winners: tuple[int, ...] = ()

    @property
    def tally(self) -> tuple[int, ...]:
        """The crates collected before the final race, if there is one."""
        return tuple(player.crates for player in self.before_final.players) if self.before_final else ()

    @property
    def task(self) -> Task | None:
        return self.tasks[0] if self.tasks else None

    @property
    def seats(self) -> list[int]:
        """Those still in the game."""
        return [seat for seat, player in enumerate(self.players) if player.racing]

    @property
    def teams(self) -> list[tuple[int, ...]]:
        """A player with no team is a team of one."""
        count = len(self.players) // self.house.team_size
        return [tuple(range(first, len(self.players), count)) for first in range(count)]

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The teams that can still win, without the members who have left."""
        teams = (team for team in self.teams if any(self.players[seat].racing for seat in team))
        return [tuple(seat for seat in team if not self.players[seat].left) for team in teams]

    @property
    def standing(self) -> list[str]:
        """The shops that no comet has destroyed."""
        return [shop for shop in self.shops if shop not in self.ruins]

    @property
    def stocked(self) -> list[str]:
        return [shop for shop, crates in self.shops.items() if crates]

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.teams[seat % len(self.teams)]

    def seat_after(self, seat: int) -> int:
        seats = self.seats
        return next((other for other in seats if other > seat), seats[0])

    def cell(self, seat: int) -> str:
        return self.players[seat].cell

    def suffers(self, seat: int, condition: str) -> bool:
        return condition in self.players[seat].conditions

    def in_school(self, seat: int) -> bool:
        return self.cell(seat) == self.board.school

    def can_move(self, seat: int, *, leaves_school: bool = False) -> bool:
        """Without a map the companion does not see School's rolls, so School holds nobody."""
        if self.suffers(seat, "stopped"):
            return False
        return leaves_school or not self.in_school(seat) or not self.board.mapped

    def sharing_cell(self, seat: int) -> list[int]:
        return [other for other in self.seats if other != seat and self.cell(other) == self.cell(seat)]

    def roll_due(self) -> bool:
        """Whether the player on turn has a roll left to make, in School or out of it."""
        return self.turn.rolls > 0 and not self.suffers(self.turn.seat, "stopped")
