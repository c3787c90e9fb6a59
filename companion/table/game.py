"""A game in memory: its standing moves, each with the state that it led to."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from companion.errors import Malformed, Refusal
from companion.games.base import Offers, Status, Words
from companion.storage.entries import Entry, Header, StoredGame, standing
from companion.table.chance import SecretChance
from companion.table.lineup import Lineup
from companion.table.questions import Doubts
from companion.table.records import Move, apply_recorded, write_record
from companion.table.roster import apply_move

_State = TypeVar("_State")


@dataclass(frozen=True)
class Game:
    """One game at one moment. It never changes: `after` and `before` give another."""

    id: int
    header: Header
    opening: Status
    moves: tuple[Entry, ...]
    states: tuple[Any, ...]
    """One more than `moves`. Empty if the game no longer replays."""
    doubts: Doubts = field(default_factory=Doubts)

    @classmethod
    def replayed(cls, game_id: int, stored: StoredGame) -> "Game":
        """Read-only, with the outcome that is stored, if today's rules come to another."""
        moves = tuple(standing(stored.entries))
        states = _states(stored.header.lineup, moves)
        game = cls(game_id, stored.header, stored.entries[0].status, moves, states, stored.doubts)
        return game._restated() if states else game

    @cached_property
    def lineup(self) -> Lineup:
        """With the players as they sit now."""
        return self.lineup_after(self.moves[-1]) if self.moves else self.header.lineup

    def lineup_after(self, entry: Entry) -> Lineup:
        return replace(self.header.lineup, names=entry.names) if entry.names else self.header.lineup

    def marker(self, kind: Literal["open", "undo"]) -> Entry:
        """An entry that makes no move, and leaves the game as this."""
        return Entry(kind, self.status, names=self.moves[-1].names if self.moves else ())

    @property
    def read_only(self) -> bool:
        return not self.states

    @property
    def state(self) -> object:
        if self.read_only:
            raise Refusal("read_only")
        return self.states[-1]

    def state_as(self, kind: type[_State]) -> _State:
        """The state, for code that knows which game this is."""
        state = self.state
        if not isinstance(state, kind):
            raise TypeError(f"the state of {self.lineup.game} is no {kind.__name__}")
        return state

    @property
    def status(self) -> Status:
        return self.moves[-1].status if self.moves else self.opening

    @cached_property
    def view(self) -> dict[str, Any]:
        return {} if self.read_only else self.lineup.rules.view(self.state)

    def offers(self, seat: int, after: Words = ()) -> Offers:
        self._check_seat(seat)
        return Offers() if self.read_only else self.lineup.rules.offers(self.state, seat, after)

    def record(self) -> str:
        before = [self.header.lineup, *map(self.lineup_after, self.moves)]
        made = zip(before, (entry.move for entry in self.moves), strict=False)
        first = before[0] if self.read_only else before[0].with_defaults()
        return write_record(first, ((lineup.names[move.seat], move) for lineup, move in made if move))

    def after(self, seat: int, words: Words, source: str = "", *, joined: bool = False) -> "Game":
        """The game with one more move. Nothing is stored, so this also serves to try a move out."""
        self._check_seat(seat)
        rules = self.lineup.rules
        drawn = (draw for entry in self.moves if entry.move for draw in entry.move.draws)
        chance = SecretChance(self.header.secret, drawn)
        lineup, outcome = apply_move(self.lineup, self.state, seat, words, chance)
        names = () if lineup.names == self.header.lineup.names else lineup.names
        move = Move(seat, outcome.words, tuple(chance.drawn))
        entry = Entry("move", rules.status(outcome.state), move, outcome.events, source, joined, names=names)
        return replace(self, moves=(*self.moves, entry), states=(*self.states, outcome.state))

    def allows(self, seat: int, words: Words) -> bool:
        try:
            self.after(seat, words)
        except Refusal:
            return False
        return True

    def before(self) -> "Game":
        """The game without its last move."""
        if self.read_only:
            raise Refusal("read_only")
        if not self.moves:
            raise Refusal("nothing_to_undo")
        return replace(self, moves=self.moves[:-1], states=self.states[:-1])._restated()

    def _restated(self) -> "Game":
        """With the status that today's rules give, which for a move stored by older ones may differ."""
        status = self.lineup.rules.status(self.state)
        if status == self.status:
            return self
        if not self.moves:
            return replace(self, opening=status)
        return replace(self, moves=(*self.moves[:-1], replace(self.moves[-1], status=status)))

    def _check_seat(self, seat: int) -> None:
        if seat not in range(len(self.lineup.names)):
            raise Malformed("bad_seat", word=str(seat))


def _states(lineup: Lineup, moves: tuple[Entry, ...]) -> tuple[Any, ...]:
    """Nothing if today's rules refuse a stored move, or come to another outcome than the table was shown."""
    try:
        states = [lineup.opening()]
        for entry in moves:
            assert entry.move is not None
            lineup, state = apply_recorded(lineup, states[-1], entry.move)
            states.append(state)
        status = lineup.rules.status(states[-1])
    except Exception:  # whatever a stored game holds, it must not stop the table from starting
        return ()
    stored = moves[-1].status if moves else status
    return tuple(states) if (status.scores, status.winners) == (stored.scores, stored.winners) else ()
