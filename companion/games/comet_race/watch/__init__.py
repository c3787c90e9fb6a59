"""Comet Race under the camera.

`position`, `die` and `spot` remember what lies on the table. `inference` and `card_play` find the legal moves
that account for it, `follower` enters them, and `resync` offers to set the game to whatever is left unexplained.
"""

from companion.games.comet_race.watch.questions import word_question
from companion.games.comet_race.watch.watcher import Watcher

__all__ = ["Watcher", "word_question"]
