"""“Check my table”: has known things laid under the camera, and says whether it can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import Refusal
from companion.games import game_module, has_part
from companion.i18n import _
from companion.storage.preferences import POKER, WHOLE_FRAME, Area
from companion.watch.decks import NUMBERED
from companion.watch.reading import Described, picture_faults, read_cards, read_for_game
from companion.watch.syllabus import choosing_game
from companion.watch.trial import Things, Trial
from companion.watch.watch import Watch
from companion.wording.advice import advice_on
from companion.wording.common import listed
from vision.process import jobs

SLOW_MS = 2000
_POOR_PICTURE = ("dark", "glare", "blurred")


@dataclass(frozen=True)
class TrialResult:
    laid: Things
    read: Things
    ms: float
    faults: tuple[str, ...]
    """Codes for `wording.advice`, the likeliest cause first."""

    @property
    def right(self) -> bool:
        return not (self.laid - self.read or self.read - self.laid)

    def sentence(self) -> str:
        missed, extra = self.laid - self.read, self.read - self.laid
        said = [_("Read: {things}").format(things=listed((self.laid - missed).words()) or _("nothing"))]
        said += [_("Missed: {things}").format(things=listed(missed.words()))] if missed else []
        said += [_("Read, but not there: {things}").format(things=listed(extra.words()))] if extra else []
        return f"{'✓' if self.right else '✗'} {_('. ').join(said)} ({self.ms / 1000:.1f} s)"


@dataclass(frozen=True)
class TableCheck:
    """A check of the table so far, by the `trials` of one game. It never changes: `tried` gives the next."""

    game: str
    results: tuple[TrialResult, ...] = ()

    @classmethod
    def of(cls, watch: Watch) -> "TableCheck":
        """For the game on the table if the camera follows it, or else for the chosen deck."""
        playing = watch.kit.table.now.game
        followed = playing.lineup.game if playing and watch.watcher and watch.watcher.assignment() else None
        for game in (followed, choosing_game()):
            if game and has_part(game, "trials"):
                return cls(game)
        raise Refusal("no_game")

    @property
    def trials(self) -> Sequence[Trial]:
        trials: Sequence[Trial] = game_module(self.game, "trials").TRIALS
        return trials

    @property
    def done(self) -> bool:
        return len(self.results) == len(self.trials)

    def text(self) -> str:
        """What to lay next or, at the end, the verdict."""
        if not self.done:
            return self.trials[len(self.results)].instruction()
        if all(result.right for result in self.results):
            return _("The camera read everything. This table is ready")
        return _("Do not trust the camera yet")

    def advice(self) -> list[str]:
        return list(map(advice_on, dict.fromkeys(code for result in self.results for code in result.faults)))

    def tried(self, watch: Watch) -> "TableCheck":
        """Reads what was asked for. It waits for the camera, so the table's lock must not be held."""
        laid = self.trials[len(self.results)].laid
        picture, found = self._read(watch, watch.area)
        result = TrialResult(laid, Things.read_in(found), picture.ms, ())
        faults = ["slow"] if picture.ms > SLOW_MS else []
        if not result.right:
            seen = [code for code in picture_faults(picture, found) if code != "no_cards"]
            faults += self._cause(watch, laid, found, seen) or seen or ["unread"]
        return replace(self, results=(*self.results, replace(result, faults=tuple(faults))))

    def _cause(self, watch: Watch, laid: Things, found: dict[str, Any], seen: list[str]) -> list[str]:
        """Changes one thing at a time. Whichever change reads clearly more is the cause."""
        missed = len(laid - Things.read_in(found))

        def clearly_better(other: Described) -> bool:
            return missed > 0 and len(laid - Things.read_in(other[1])) <= missed // 2

        if clearly_better(self._read(watch, WHOLE_FRAME)):
            return ["outside"]
        if clearly_better(self._read(watch, watch.area, mirrored=True)):
            return ["mirrored"]
        if poor_picture := [code for code in seen if code in _POOR_PICTURE]:
            return poor_picture
        if self.game == choosing_game():
            for deck in {POKER, NUMBERED} - {watch.kit.preferences.deck}:
                if clearly_better(read_cards(watch.kit, deck, jobs.preview, watch.area)):
                    return ["wrong_deck"]
        return []

    def _read(self, watch: Watch, area: Area, *, mirrored: bool = False) -> Described:
        if self.game != choosing_game():
            return read_for_game(watch, jobs.preview, area, mirrored, marks=True)
        return read_cards(watch.kit, watch.kit.preferences.deck, jobs.preview, area, mirrored)
