"""New game: which board is on the table, and how much of the game the companion keeps."""

from companion.games.comet_race.rules.board import NO_MAP, OUR_BOARD
from companion.games.setup import GameSetup, Opening
from companion.i18n import N_, _
from companion.station import Station


def _openings(station: Station) -> list[Opening]:
    """The box's own board has no map until its owner makes one, so until then keeper mode comes first."""
    mapped = [name for name in station.table.shelves["board"].names() if name not in (OUR_BOARD, NO_MAP)]
    return [
        *(_refereed(name, name) for name in mapped),
        Opening("keeper", _("The box's: comets and score"), {"board": NO_MAP, "mode": "keeper"}),
        _refereed(NO_MAP, _("The box's: every stop")),
        _refereed(OUR_BOARD, _("Comet Town (our own)")),
    ]


def _refereed(board: str, label: str) -> Opening:
    return Opening(f"board:{board}", label, {"board": board, "mode": "referee"})


SETUP = GameSetup(
    question=N_("Which board?"),
    openings=_openings,
    upfront=("team_size",),
    seat_names=(N_("Red"), N_("Blue"), N_("Green"), N_("Gold"), N_("Pink"), N_("Black")),
    player_moves=("swap", "join", "leave"),
)
