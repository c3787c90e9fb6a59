"""What has just happened at the table, in words."""

from collections.abc import Sequence

from companion.i18n import _
from companion.storage.entries import Entry
from companion.table.game import Game
from companion.table.table import Snapshot
from companion.wording import narrate, wording_for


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


def _to_put_back(game: Game, undone: Sequence[Entry]) -> list[str]:
    """What to do with the pieces, if the game's wording has `undoing(events, voice)` to say so."""
    undoing = getattr(wording_for(game.lineup.game), "undoing", None)
    events = [event for entry in undone for event in entry.events]
    return undoing(events, game.lineup_after(undone[-1]).voice) if undoing else []


def news(now: Snapshot) -> list[str]:
    if now.game is None:
        return []
    if now.undone and not (now.revised and now.made):
        if steps := _to_put_back(now.game, now.undone):
            return [_("Undone. {step}").format(step=steps[0]), *steps[1:]]
        return [_("Undone: {move}").format(move=told(now.game, now.undone[-1])[0])]
    return [sentence for entry in now.made or now.game.moves[-1:] for sentence in told(now.game, entry)]
