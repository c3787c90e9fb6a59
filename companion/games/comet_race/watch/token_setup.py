"""Each player shows their token once."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from companion.games.comet_race.watch.moves import world_of
from companion.games.comet_race.watch.notes import Note
from companion.games.comet_race.watch.observation import Observation
from companion.games.comet_race.watch.questions import TOKEN_COLOURS, ask
from companion.table.game import Game
from companion.table.questions import Question
from companion.table.roster import SWAPPED
from vision.board import SAME_COLOUR, SeenToken, TokenColour, colour_distance

Shown = tuple[str, TokenColour] | None
"""A colour's name and its look, or None for a player who was skipped."""


class TokenSetup:
    """Knows each player's token by its colour, which goes with them when they change seats."""

    def __init__(self, note: Note, game: Game) -> None:
        self._note = note
        self._too_like: int | None = None
        self._shown: list[Shown] = []
        """In the order in which the players came to the table."""
        with suppress(LookupError, TypeError, ValueError):
            self._shown = [_read(kept) for kept in note.read()]
        self.follow_seats(game)

    def follow_seats(self, game: Game) -> None:
        arrivals = list(range(len(game.lineup.names)))
        for event in (event for entry in game.moves for event in entry.events):
            if event.code == SWAPPED:
                one, other = event.facts["seats"]
                arrivals[one], arrivals[other] = arrivals[other], arrivals[one]
        self.seats = [arrivals.index(arrival) for arrival in range(len(arrivals))]
        """Where each player sits now, in the order in which they came."""
        self._mapped = world_of(game).board.mapped

    @property
    def awaited(self) -> int | None:
        """Whose token is to be shown next."""
        return self.seats[len(self._shown)] if self._mapped and len(self._shown) < len(self.seats) else None

    @property
    def looks(self) -> dict[int, TokenColour]:
        return {seat: shown[1] for seat, shown in zip(self.seats, self._shown, strict=False) if shown}

    def redo(self) -> None:
        self._set([])

    def see(self, observation: Observation) -> bool:
        """Takes the one token that was just put down or moved. Returns whether there was one.

        A figure that is half behind another can show as two strangers, one of them in a mix of both colours.
        """
        if observation.unwatched or observation.bumped:
            return False
        tokens = [token for token in observation.reading.board.tokens if token.cell]
        earlier = observation.before.board.tokens if observation.before else ()
        new = [
            token
            for token in tokens
            if not observation.unchanged(observation.box_of(token))
            and _alike(token, tokens) > _alike(token, earlier)
        ]
        strangers = [token for token in new if self._owner(token) is None]
        if len(strangers) == 1 and not observation.doubted(strangers[0]):
            self._set([*self._shown, (strangers[0].colour, strangers[0].look)])
            return True
        owners = [self._owner(token) for token in tokens]
        self._too_like = next(
            (o for o in map(self._owner, new) if o is not None and owners.count(o) > 1), None
        )
        return False

    def question(self) -> Question:
        last = self._shown[-1] if self._shown else None
        facts = {"seat": self.awaited, "too_like": self._too_like}
        shown = [self.seats[len(self._shown) - 1], last[0]] if last else None
        return ask("show", facts | {"last": shown}, ["skip", "back"] if self._shown else ["skip"], "notice")

    def answered(self, choice: str) -> None:
        skipped = [None] * (len(self.seats) - len(self._shown))
        self._set(self._shown[:-1] if choice == "back" else [*self._shown, *skipped])

    def _owner(self, token: SeenToken) -> int | None:
        gaps = {seat: colour_distance(look, token.look) for seat, look in self.looks.items()}
        return min((seat for seat in gaps if gaps[seat] < SAME_COLOUR), key=gaps.__getitem__, default=None)

    def _set(self, shown: list[Shown]) -> None:
        self._shown, self._too_like = shown, None
        self._note.write(shown)


def _alike(token: SeenToken, tokens: Iterable[SeenToken]) -> int:
    return sum(
        one.cell == token.cell and colour_distance(one.look, token.look) < SAME_COLOUR for one in tokens
    )


def _read(kept: Any) -> Shown:
    if kept is None:
        return None
    colour, (red, green, light) = kept
    if colour not in TOKEN_COLOURS:
        raise ValueError(colour)
    return colour, (float(red), float(green), float(light))
