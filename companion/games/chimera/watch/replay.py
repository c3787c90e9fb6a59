"""Runs a downloaded tape through the estimator, with no table and no camera."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from companion.errors import Refusal
from companion.games.chimera.rules.match import Match
from companion.games.chimera.watch.changes import Arranged, Change, Dealt, Scored
from companion.games.chimera.watch.journal_sync import enter
from companion.games.chimera.watch.watched_game import WatchedGame
from companion.table.game import Game
from companion.watch.changes import Rest

_MOST_PIECES = 120


def replay_tape(game: Game, changes: Iterable[Change]) -> Iterator[Game]:
    """The game, with its doubts, after each change. `game` has no moves yet."""
    watched = WatchedGame.resumed(game, [])
    for change in changes:
        if isinstance(change, Rest) and len(change.laid) + len(change.outside) > _MOST_PIECES:
            raise ValueError("laid")
        watched = replace(watched, game=_as_the_table_left_it(watched, change)).after([change])
        yield replace(watched.game, doubts=watched.doubts())


def _as_the_table_left_it(watched: WatchedGame, change: Change) -> Game:
    """The game after what people did that the estimator only takes note of."""
    game, hand = watched.game, watched.estimate.hand
    match change:
        case Dealt():
            if change.hand > hand.number:
                game = enter(game, replace(hand, closed=True).thought())[0]
            while game.moves and _scored(game) >= change.hand:
                game = game.before()
            if _scored(game) + 1 != change.hand:
                raise ValueError("hand")
            return game.after(0, ("misdeal",)) if game.state_as(Match).hand.begun else game
        case Scored():
            points = tuple(map(str, change.points))
            again = change.hand <= _scored(game)
            return game.after(0, ("rescore", str(change.hand), *points) if again else ("score", *points))
        case Arranged():
            with suppress(Refusal):  # today's watcher may have come to other scores, on which it is needless
                return game.after(0, change.words)
    return game


def _scored(game: Game) -> int:
    return len(game.state_as(Match).sheets)
