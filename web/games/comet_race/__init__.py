"""Comet Race on the phone page."""

from dataclasses import asdict
from functools import partial
from typing import Any

from companion.games.comet_race.turns import as_shown, split_at_draw
from companion.games.comet_race.wording.sentences import waiting
from companion.games.comet_race.wording.steps import next_step
from companion.i18n import N_
from companion.table.game import Game
from web.games import MenuScreen

SCREENS = (MenuScreen("boards", N_("Boards"), "boards/screen.js"),)


def table_keys(game: Game) -> dict[str, Any]:
    """The page's buttons come with the table, so that they are never out of step with it."""
    shown = as_shown(game)
    awaited, voice = shown.view["waiting"], game.lineup.voice
    step = awaited and next_step(
        partial(shown.offers, awaited["seat"]), (awaited["verb"],), shown.view, voice
    )
    buttons = {
        "prompt": waiting(shown.view, voice),
        "waiting": awaited,
        "turn": shown.view["turn"],
        "ends_round": shown.view["ends_round"],
        "to_draw": sum(split_at_draw(entry.events)[1] for entry in shown.moves[-1:]),
        "step": asdict(step) if step else None,
        "verbs": [game.offers(seat).next for seat in range(len(game.lineup.names))],
    }
    return {"buttons": buttons}
