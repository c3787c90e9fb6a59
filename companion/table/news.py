"""What has just happened at the table, in words."""

from companion.i18n import _
from companion.storage.entries import Entry
from companion.table.game import Game
from companion.table.table import Snapshot
from companion.wording import narrate


def told(game: Game, entry: Entry) -> list[str]:
    """The sentences for one move, or the move as written if it has none."""
    lineup = game.lineup_after(entry)
    try:
        sentences = narrate(lineup.game, entry.events, lineup.voice)
    except (LookupError, TypeError, ValueError):  # an event of a version whose rules were different
        sentences = []
    if sentences or entry.move is None:
        return sentences
    return [f"{lineup.names[entry.move.seat]}: {' '.join(entry.move.words)}"]


def news(now: Snapshot) -> list[str]:
    if now.game is None:
        return []
    if now.undone and not (now.revised and now.made):
        return [_("Undone: {move}").format(move=told(now.game, now.undone[-1])[0])]
    return [sentence for entry in now.made or now.game.moves[-1:] for sentence in told(now.game, entry)]
