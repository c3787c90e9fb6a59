"""The people who are at the table now: their games, their choices, and when they have gone."""

import time
from collections.abc import Callable

from companion.access.credentials import Access
from companion.access.rights import Actor, Right
from companion.errors import Refusal
from companion.storage.dates import uptime
from companion.storage.preferences import Preferences
from companion.table.table import Snapshot, Table

IDLE = 4 * 3600.0
_NOTED_EVERY = 300.0
"""How stale the stored time of the last activity may be, which spares the SD card."""


class Party:
    """Lasts from one table code to the next. A guest sees only the games that were on the table meanwhile."""

    def __init__(
        self,
        access: Access,
        table: Table,
        preferences: Preferences,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._access = access
        self._table = table
        self._preferences = preferences
        self._clock = clock
        self._active_at = clock(), uptime()
        """By a clock that may stop while the computer sleeps, and by one that does not."""
        self._active_since_start = False
        self._seq = table.now.seq
        table.listen(self._changed)

    @property
    def table_name(self) -> str:
        return str(self._preferences.values.get("table_name", ""))

    @property
    def at_home(self) -> bool:
        """A family's table: its party never ends by itself, and sees every game."""
        return self._preferences.values.get("home") is True

    @property
    def sound_on(self) -> bool:
        return self._preferences.values.get("sound") is not False

    @property
    def camera_on(self) -> bool:
        return self._preferences.values.get("camera_on") is not False

    def games_for(self, actor: Actor) -> frozenset[int] | None:
        """The ids of the games that someone may see. None for all."""
        game, ours = self._table.now.game, self._access.file.record.games
        on_table = frozenset([game.id] if game else [])
        if actor.right is Right.ANYONE:
            return on_table
        return None if actor.right is Right.OWNER or self.at_home or ours is None else on_table.union(ours)

    def require_game(self, actor: Actor, game_id: int) -> None:
        visible = self.games_for(actor)
        if visible is not None and game_id not in visible:
            actor.require(Right.GUEST)
            raise Refusal("no_such_game", number=game_id)

    def note_activity(self) -> None:
        self._active_at, self._active_since_start = (self._clock(), uptime()), True
        stored = self._access.file.record.active_at
        if stored is None or abs(time.time() - stored) > _NOTED_EVERY:
            self._access.file.try_change(active_at=time.time())

    def tick(self) -> None:
        """Ends a party that has been idle for hours.

        Only the date tells how long the computer was off. Once people play, a leap of it is a Pi learning the time.
        """
        stored = self._access.file.record.active_at
        if stored is None:
            return
        by_date = 0.0 if self._active_since_start else time.time() - stored
        if max(self._clock() - self._active_at[0], uptime() - self._active_at[1], by_date) > IDLE:
            self._end()

    def started(self, boot: str) -> None:
        """A Pi has no clock to say how long it was off, so the party outlives that only in mid-game."""
        record, game = self._access.file.record, self._table.now.game
        if boot != record.boot:
            if record.boot and (game is None or game.status.over):
                self._end()
            self._access.file.try_change(boot=boot)

    def _end(self) -> None:
        if not (self._access.fixed_code or self.at_home):
            self._access.renew(must_last=False)
            self._table.refresh()

    def _changed(self, now: Snapshot) -> None:
        if now.seq == self._seq:
            return
        self._seq = now.seq
        self.note_activity()
        ours = self._access.file.record.games
        if now.game and ours is not None and now.game.id not in ours:
            self._access.file.try_change(games=(*ours, now.game.id))
