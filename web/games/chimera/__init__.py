"""Chimera on the phone page."""

from typing import Any

from companion.table.game import Game


def table_keys(game: Game) -> dict[str, Any]:
    """The plays of the hand in progress, or of the last one until the next lead."""
    provisional = game.doubts.provisional
    return {
        "plays": [
            {"seat": play["seat"], "cards": play["cards"], "sure": play["id"] not in provisional}
            for play in game.view["plays"]
        ]
    }
