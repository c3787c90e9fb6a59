"""A game and its estimate, kept in step. Pure, so it can be worked out without the table's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.games.chimera.rules.cards import parse_card
from companion.games.chimera.rules.match import Match
from companion.games.chimera.watch import journal_sync, questions
from companion.games.chimera.watch.changes import Change, Dealt
from companion.games.chimera.watch.costs import COSTS, Costs
from companion.games.chimera.watch.estimate import Estimate
from companion.games.chimera.watch.journal_sync import Shown
from companion.games.chimera.watch.labels import JOKERS
from companion.games.chimera.watch.manual_changes import noticed
from companion.table.game import Game
from companion.table.questions import Doubts, Question
from companion.watch.changes import Piece, Rest

_MOST_CHANGES = 250
"""A hand has about 60. Many more are of something else that goes on under the camera."""


@dataclass(frozen=True)
class WatchedGame:
    """`game` is as the estimate would have it, and `unstored` are the changes that are not yet on its tape."""

    estimate: Estimate
    game: Game
    shown: Shown
    unstored: tuple[Change, ...] = ()

    @classmethod
    def resumed(cls, game: Game, tape: Iterable[Change], costs: Costs = COSTS) -> "WatchedGame":
        """Where the tape left off. Whatever the game has beyond that is noticed by the next `told`."""
        estimate = Estimate.opening(game.state_as(Match).wild, costs)
        for change in tape:
            estimate = estimate.after(change)
        known = estimate.hand.changes
        return cls(estimate, game, journal_sync.enter(game, estimate.hand)[1] if known else Shown())

    def told(self, game: Game, at: float) -> "WatchedGame":
        """With what people have done, by which the game became this one."""
        changes = noticed(self.estimate, self.shown, self.game.moves, game, at)
        return replace(self, game=game).after(changes)

    def saw(self, everything: Rest, *, obscured: bool = False) -> "WatchedGame":
        """With a rest in which all that shows is given as laid."""
        rest = self.estimate.tracker.compare(everything, obscured=obscured)
        nothing = Rest(rest.at, set_down=rest.set_down, unwatched=rest.unwatched, photo=rest.photo)
        if rest == nothing or self._is_idle():
            return self
        watched = self.after([replace(rest, laid=self._with_jokers_guessed(rest.laid))])
        hand = watched.estimate.hand
        if hand.overtaken is not None and watched.shown.ended and not watched.game.status.over:
            watched = watched.after([Dealt(hand.overtaken, hand.number + 1)])
        elif len(hand.changes) > _MOST_CHANGES and not watched.shown.plays:
            watched = watched.after([Dealt(rest.at, hand.number)])
        counted = questions.counted_by_camera(watched.estimate)
        return watched.after(counted) if counted else watched

    def _is_idle(self) -> bool:
        """Whether nothing that the camera may see could still change the game."""
        hand = self.estimate.hand
        settled = not hand.beam.going or not self.shown.ended
        return len(hand.changes) > 2 * _MOST_CHANGES or (
            self.game.status.over and settled and not hand.verdict.asking
        )

    def after(self, changes: Sequence[Change]) -> "WatchedGame":
        estimate, game = self.estimate, self.game
        for change in changes:
            estimate = estimate.after(change)
        for new in estimate.earlier:
            for old in self.estimate.hands:
                if old.number == new.number and old is not new and old.order == new.order:
                    game = journal_sync.amend_closed(game, old, new)
        game, shown = journal_sync.enter(game, estimate.hand)
        return WatchedGame(estimate, game, shown, (*self.unstored, *changes))

    def _with_jokers_guessed(self, laid: Sequence[Piece]) -> tuple[Piece, ...]:
        """Many decks print both jokers in black. The first to be played is then taken for the Pi Xiu.

        So is one among ordinary cards, where the Chimera is hardly ever spent: the first may have been taken back.
        """
        unseen = self.estimate.hand.best.unseen()
        with_others = sum(piece.card not in (None, *JOKERS) for piece in laid) > 3
        guesses = (word for word in JOKERS if with_others or unseen[parse_card(word)])
        return tuple(
            replace(piece, card=next(guesses, JOKERS[0]))
            if piece.certain and piece.guesses == JOKERS
            else piece
            for piece in laid
        )

    def doubts(self, notices: Iterable[Question] = ()) -> Doubts:
        """Questions that were open before keep their places."""
        asked = [*questions.open_now(self.estimate, self.shown, self.game.state_as(Match)), *notices]
        ages = {question.id: age for age, question in enumerate(self.game.doubts.questions)}
        asked.sort(key=lambda question: ages.get(question.id, len(ages)))
        last_hand = self.game.doubts.provisional if not self.shown.plays and self.estimate.earlier else ()
        return Doubts(tuple(asked), self.shown.provisional or last_hand)
