"""Each player shows their token once. The looks are kept with the preferences, for the last few games."""

from contextlib import suppress
from typing import Any

from companion.errors import Refusal
from companion.games.comet_race.watch.context import Desk, Question, key
from companion.games.comet_race.watch.glimpse import Glimpse
from companion.i18n import N_, _
from companion.table.prompts import Prompt
from vision.board import SAME_COLOUR, SeenToken, TokenColour, colour_distance

_GAMES_KEPT = 8
_COLOURS = {
    "red": N_("{name} has the red token"),
    "orange": N_("{name} has the orange token"),
    "yellow": N_("{name} has the yellow token"),
    "green": N_("{name} has the green token"),
    "blue": N_("{name} has the blue token"),
    "purple": N_("{name} has the purple token"),
    "pink": N_("{name} has the pink token"),
    "brown": N_("{name} has the brown token"),
    "black": N_("{name} has the black token"),
    "grey": N_("{name} has the grey token"),
    "white": N_("{name} has the white token"),
}


class Showing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._players = len(desk.game.lineup.names)
        self._game = f"{desk.game.id} {desk.game.header.started}"
        self._too_like: int | None = None
        self._shown: list[tuple[str, TokenColour] | None] = []
        """By seat, a colour and a look, or None for a player who was skipped."""
        with suppress(LookupError, TypeError, ValueError):
            self._shown = [_read(kept) for kept in self._kept()[self._game][: self._players]]

    @property
    def seat(self) -> int | None:
        """Whose token is awaited."""
        wanted = self._desk.world.board.mapped and len(self._shown) < self._players
        return len(self._shown) if wanted else None

    @property
    def looks(self) -> dict[int, TokenColour]:
        return {seat: shown[1] for seat, shown in enumerate(self._shown) if shown}

    def redo(self) -> None:
        self._set([])

    def see(self, glimpse: Glimpse) -> bool:
        """Takes the one token that was just put down or moved. Returns whether there was one."""
        if glimpse.unwatched or glimpse.bumped:
            return False
        tokens = [token for token in glimpse.sight.board.tokens if token.cell]
        earlier = glimpse.before.board.tokens if glimpse.before else ()
        new = [
            token
            for token in tokens
            if not glimpse.doubted(token)
            and not glimpse.unchanged(glimpse.box_of(token))
            and _alike(token, tokens) > _alike(token, list(earlier))
        ]
        strangers = [token for token in new if self._owner(token) is None]
        if len(strangers) == 1:
            self._set([*self._shown, (strangers[0].colour, strangers[0].look)])
            return True
        owners = [self._owner(token) for token in tokens]
        self._too_like = next(
            (o for o in map(self._owner, new) if o is not None and owners.count(o) > 1), None
        )
        return False

    def question(self) -> Question:
        seat, voice, too_like = len(self._shown), self._desk.voice, self._too_like
        last = self._shown[-1] if self._shown else None

        def text() -> str:
            if too_like is not None:
                note = [_("That token is too like {name}'s").format(name=voice.name(too_like))]
            else:
                note = [_(_COLOURS[last[0]]).format(name=voice.name(seat - 1))] if last else []
            ask = _("{name}: put your token on a cell, or move it to another").format(name=voice.name(seat))
            return " · ".join([*note, ask])

        back = [key(N_("Back"), lambda: self._set(self._shown[:-1]))] if seat else []
        skip = key(N_("Skip"), lambda: self._set([*self._shown, *[None] * (self._players - seat)]))
        return Question(("show", seat, too_like), Prompt("question", text, (skip, *back)), by_pieces=True)

    def _owner(self, token: SeenToken) -> int | None:
        gaps = {seat: colour_distance(look, token.look) for seat, look in self.looks.items()}
        return min((seat for seat in gaps if gaps[seat] < SAME_COLOUR), key=gaps.__getitem__, default=None)

    def _kept(self) -> dict[str, Any]:
        kept = self._desk.kit.preferences.values.get("tokens")
        return kept if isinstance(kept, dict) else {}

    def _set(self, shown: list[tuple[str, TokenColour] | None]) -> None:
        self._shown, self._too_like = shown, None
        others = [game for game in self._kept().items() if game[0] != self._game][1 - _GAMES_KEPT :]
        with suppress(Refusal):  # with a full disk, they are simply shown again after a restart
            self._desk.kit.preferences.change(tokens=dict([*others, (self._game, shown)]))


def _alike(token: SeenToken, tokens: list[SeenToken]) -> int:
    return sum(
        one.cell == token.cell and colour_distance(one.look, token.look) < SAME_COLOUR for one in tokens
    )


def _read(kept: Any) -> tuple[str, TokenColour] | None:
    if kept is None:
        return None
    colour, (red, green, light) = kept
    if colour not in _COLOURS:
        raise ValueError(colour)
    return colour, (float(red), float(green), float(light))
