"""Comet Race under the camera.

`position`, `die` and `spot` remember what lies on the table. `following` and `playing` find the legal moves
that account for it, and `resync` offers to set the game to whatever they leave unexplained.
"""

from companion.games.comet_race.watch.questions import word_question
from companion.games.comet_race.watch.watcher import Watcher

__all__ = ["Watcher", "word_question"]
