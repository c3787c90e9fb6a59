"""What all of Chimera's screens need of the panel and the game."""

from dataclasses import replace
from typing import Any

from companion.games.base import Words
from companion.games.chimera.wording import card_signs
from companion.panel import font
from companion.panel.host import PageHost
from companion.storage.preferences import POKER
from companion.table.game import Game
from companion.wording import Voice

_NAME_ROOM = 44


class Screens:
    """A group of screens. It reads the game afresh each time, since the camera can revise it under a page."""

    def __init__(self, panel: PageHost) -> None:
        self.panel = panel

    @property
    def game(self) -> Game:
        return self.panel.station.table.game

    @property
    def view(self) -> dict[str, Any]:
        return self.game.view

    @property
    def names(self) -> list[str]:
        """Short enough to share a row with what is said of their players."""
        return font.short_names(self.game.lineup.names, _NAME_ROOM)

    @property
    def voice(self) -> Voice:
        """Cards have the faces of those on the table, which are a poker deck's if the camera reads one."""
        voice, station = self.game.lineup.voice, self.panel.station
        if station.watch.working and station.preferences.deck == POKER:
            return replace(voice, options={**voice.options, "poker_faces": True})
        return voice

    def play_line(self, play: dict[str, Any]) -> str:
        mark = "✗ " if play["illegal"] else "~ " if self.is_provisional(play) else ""
        return f"{mark}{self.names[play['seat']]}: {card_signs(play['cards'], self.voice)}"

    def is_provisional(self, play: dict[str, Any]) -> bool:
        return play["id"] in self.game.doubts.provisional

    def correct(self, words: Words) -> None:
        """Makes a move that any seat may make."""
        self.panel.move(self.game.status.turn or 0, words)
