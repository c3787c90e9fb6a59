"""Comet Race under the camera.

`tokens`, `die` and `spot` remember what lies on the table and what is new there. `walking`, `rolling` and
`playing` turn what is new into moves or questions, in the order that `watcher` gives them.
"""

from companion.games.comet_race.watch.watcher import Watcher

__all__ = ["Watcher"]
