"""What the camera has learnt of a game's pieces is kept with the preferences, for the last few games."""

from contextlib import suppress
from typing import Any

from companion.errors import Refusal
from companion.storage.preferences import Preferences
from companion.table.game import Game

_GAMES_KEPT = 8


class Note:
    """One JSON value about one game. Whoever reads it must check its shape."""

    def __init__(self, preferences: Preferences, key: str, game: Game) -> None:
        self._preferences = preferences
        self._key = key
        self._game = f"{game.id} {game.header.started}"

    def read(self) -> Any:
        return self._of_all_games().get(self._game)

    def write(self, value: Any) -> None:
        others = [note for note in self._of_all_games().items() if note[0] != self._game][1 - _GAMES_KEPT :]
        with suppress(Refusal):  # with a full disk, it is learnt again after a restart
            self._preferences.change(**{self._key: dict([*others, (self._game, value)])})

    def _of_all_games(self) -> dict[str, Any]:
        notes = self._preferences.values.get(self._key)
        return notes if isinstance(notes, dict) else {}
