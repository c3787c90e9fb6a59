"""Teaches the deck a card that the table had to name, once the move that named it has stood."""

import threading
from dataclasses import dataclass

from companion.errors import Refusal
from companion.games.base import Words
from companion.games.comet_race.deck import COMET, DECK, card_of
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.watch.moves import without_stand
from companion.games.comet_race.watch.spot import Laid
from companion.i18n import _
from companion.watch.base import Kit
from companion.wording import explain
from vision.process import jobs


def card_in(words: Words) -> str | None:
    """The card that a move plays."""
    verb, *rest = without_stand(words)
    return rest[0] if verb == USE else COMET + rest[0] if verb == "comet" else None


@dataclass
class _Played:
    laid: Laid
    move: int
    """How many moves the game had with it."""


class CardLearner:
    """Works on a thread of its own, and reports a failure to the table."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._played: list[_Played] = []
        self._worker: threading.Thread | None = None

    def wait(self) -> None:
        """Until what is being learnt is in the deck. The table's lock must not be held."""
        if self._worker:
            self._worker.join()

    def entered(self, laid: Laid, move: int) -> None:
        self._played.append(_Played(laid, move))

    def undone(self, moves: int) -> Laid | None:
        """Forgets the plays that were taken back, and returns the earliest of them."""
        gone = [played.laid for played in self._played if played.move > moves]
        self._played = [played for played in self._played if played.move <= moves]
        return gone[0] if gone else None

    def work(self) -> None:
        """A move has stood once another follows it, so that a name given in error is not learnt."""
        game = self._kit.table.game
        stood = [played for played in self._played if played.move < len(game.moves) or game.status.over]
        if not stood or (self._worker and self._worker.is_alive()):
            return
        self._played = [played for played in self._played if played not in stood]
        cards = [
            (laid.card, laid.seen.picture)
            for laid in (played.laid for played in stood)
            if laid.card and laid.seen.picture and laid.card != card_of(laid.seen.face)
        ]
        if cards:
            # The camera's process answers through the table's lock, so this cannot wait for it.
            self._worker = threading.Thread(target=self._teach, args=(cards,), name="learning", daemon=True)
            self._worker.start()

    def _teach(self, cards: list[tuple[str, bytes]]) -> None:
        kit = self._kit
        try:
            old = kit.decks.read(DECK) if kit.decks.file(DECK).exists() else None
            kit.decks.save(DECK, kit.jobs.call(jobs.add_cards, old, cards))
        except Refusal as error:
            refusal = error
            kit.table.report(
                "deck", lambda: _("A new card was not learnt: {why}").format(why=explain(refusal))
            )
        else:
            kit.table.report("deck", None)
