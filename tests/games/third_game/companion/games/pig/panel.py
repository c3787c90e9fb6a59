from functools import partial

from companion.games.pig.rules import WORDS

from companion.panel.screen import Key, Screen


class Pages:
    def __init__(self, panel):
        self._panel = panel

    def home(self):
        game = self._panel.station.table.game
        seat = game.status.turn
        keys = [Key(word.title(), partial(self._panel.move, seat, (word,))) for word in WORDS]
        return Screen(game.lineup.names[seat], [f"At risk: {game.view['risked']}"], keys)

    def ending(self):
        return None

    def menu(self):
        return []

    def sound(self):
        return None
