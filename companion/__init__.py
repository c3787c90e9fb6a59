"""A referee and scoreboard that sits beside a board game.

The names in `__all__` are the Python interface. Everything else in this package is internal.
"""

from typing import Any

__all__ = ["check_play", "replay_record"]


def check_play(cards: str, over: str | None = None) -> dict[str, Any]:
    """Names a Chimera play and says whether it beats `over`: the object of `companion check --json`."""
    from companion.games.chimera import checking

    return checking.check_play(cards, over)


def replay_record(text: str) -> dict[str, Any]:
    """Referees a record: the object of `companion replay --json`, without `file`."""
    from companion.storage import shelves
    from companion.table import records

    return records.replay(text, shelves.open_shelves(shelves.default_data())).as_json()
