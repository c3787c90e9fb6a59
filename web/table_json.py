"""The table as `GET /api/table` gives it. Anyone on the network may read this."""

from typing import Any

from companion.actions.games import is_guided
from companion.games.suggestions import seat_colours
from companion.station import Station
from companion.table.game import Game
from companion.table.news import news
from companion.table.table import Snapshot
from companion.watch.open_questions import open_questions
from web.games import page_of
from web.lesson_json import teaching_json


def table_json(station: Station, now: Snapshot) -> dict[str, Any]:
    """`view.table` holds what the page shows of any game. The rest of `view` is the game's own."""
    game = now.game
    shared: dict[str, Any] = {
        "news": news(now),
        "events": [event.code for entry in now.made for event in entry.events],
        "problems": [text() for text in now.problems.values()],
        "camera": station.watch.working,
        "revised": now.revised,
        "party": {
            "table_name": station.party.table_name,
            "language": station.preferences.language,
            "sound": station.party.sound_on,
            "camera": station.party.camera_on,
        },
        "teaching": teaching_json(station.teacher),
        "camera_work": station.camera_work(),
    }
    if game is None:
        empty: dict[str, Any] = {
            "game": None,
            "phase": "none",
            "turn": None,
            "over": False,
            "winners": [],
            "players": [],
            "questions": [],
        }
        return {"seq": now.seq, **empty, "view": {"table": shared}}
    status, lineup = game.status, game.lineup
    shared |= {
        "id": game.id,
        "moves": len(game.moves),
        "read_only": game.read_only,
        "provisional": game.doubts.about_score,
        "colours": seat_colours(lineup),
        "guide": is_guided(station, game.id),
    }
    return {
        "seq": now.seq,
        "game": lineup.game,
        "phase": status.phase,
        "turn": status.turn,
        "over": status.over,
        "winners": list(status.winners),
        "players": [
            {"name": name, "score": score} for name, score in zip(lineup.names, status.scores, strict=True)
        ],
        "questions": [
            {
                "id": asked.question.id,
                "kind": asked.question.kind,
                "text": asked.text,
                "choices": asked.labels,
            }
            for asked in open_questions(game)
        ],
        "view": game.view | {"table": shared},
        **_own_keys(game),
    }


def _own_keys(game: Game) -> dict[str, Any]:
    table_keys = None if game.read_only else getattr(page_of(game.lineup.game), "table_keys", None)
    return table_keys(game) if table_keys else {}
