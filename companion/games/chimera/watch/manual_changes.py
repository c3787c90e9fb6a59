"""Finds what people did to a game since the watcher last left it, and puts that as changes."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from companion.games.base import Words
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.judging import play_words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.scoring import MOST
from companion.games.chimera.watch.changes import (
    Answered,
    Arranged,
    Change,
    Corrected,
    Dealt,
    Entered,
    Reopened,
    Scored,
    Struck,
)
from companion.games.chimera.watch.estimate import Estimate
from companion.games.chimera.watch.journal_sync import Shown, hand_of, verb
from companion.storage.entries import Entry
from companion.table.game import Game
from companion.watch.changes import Pressed

_ARRANGING = (("swap",), ("finish",), ("continue",), ("set", "name"), ("set", "target"))
_FACTS = ("chimera", "bid", "out", *MOST)


def noticed(estimate: Estimate, shown: Shown, seen: Sequence[Entry], game: Game, at: float) -> list[Change]:
    """`seen` are the game's moves when it was as `shown`."""
    same = sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], zip(seen, game.moves, strict=False)))
    return list(_Noticing(estimate, game, at).changes(shown, seen[same:], game.moves[same:]))


class _Noticing:
    def __init__(self, estimate: Estimate, game: Game, at: float) -> None:
        self._estimate = estimate
        self._match = game.state_as(Match)
        self._at = at
        self._next_id = estimate.tracker.next_id
        self._doubted = {asked.facts.get("hand") for asked in game.doubts.questions if asked.kind == "score"}

    def changes(self, shown: Shown, undone: Sequence[Entry], made: Sequence[Entry]) -> Iterator[Change]:
        match, at, number = self._match, self._at, self._estimate.hand.number
        scored = len(match.sheets)
        for entry in undone:
            yield from self._facts_given(entry, taken_back=True)
        if scored + 1 < number:
            number, shown = scored + 1, Shown()
            yield Dealt(at, number)
        elif scored + 1 == number > 1 and not match.hand.plays and any(map(_corrects, (*undone, *made))):
            yield from self._closed_hand_corrected(scored)
        by_the_table = any(map(_scores_the_hand, made))
        if scored and match.sheets[-1].guessed:
            self._doubted.add(scored)
        swapped = any(verb(entry) == "swap" for entry in made)
        while True:
            hand, followed = hand_of(match, number), bool(shown.plays) or number > scored
            if (
                hand is None
                or (number <= scored and by_the_table and not shown.ended)
                or not (followed or number in self._doubted)
            ):
                yield self._scored(number)
            else:
                if not (swapped and shown.ended):  # or else its plays differ only by their seats
                    yield from self._within(number, hand, shown)
                if not followed:  # there is no tape of it, and its score is in doubt
                    yield Answered(at, number, "doubted", 1)
                if number > scored or (number == scored and not (match.hand.begun or swapped)):
                    break
                yield Dealt(at, number + 1)
            number, shown = number + 1, Shown()
        for entry in made:
            yield from self._facts_given(entry, taken_back=False)
        # Undoing a swap is the same swap again.
        for words in map(_words, (*(entry for entry in undone if verb(entry) == "swap"), *made)):
            if any(words[: len(start)] == start for start in _ARRANGING):
                yield Arranged(at, words)

    def _closed_hand_corrected(self, number: int) -> Iterator[Change]:
        """Its explanations are no longer revised, so its 2s and 11s stay in doubt if they were."""
        tally = self._match.sheets[number - 1].tally
        estimated = next((hand.tally for hand in self._estimate.earlier if hand.number == number), None)
        if tally and estimated and number in self._doubted:
            for fact in ("chimera", "bid", "out", "traps", "flight", "idle"):
                if getattr(tally, fact) != getattr(estimated, fact):
                    yield Answered(self._at, number, fact, getattr(tally, fact))
        else:
            yield self._scored(number)

    def _scored(self, number: int) -> Scored:
        first, second, third = self._match.sheets[number - 1].points
        return Scored(self._at, number, (first, second, third))

    def _facts_given(self, entry: Entry, *, taken_back: bool) -> Iterator[Change]:
        words, sheets = _words(entry), self._match.sheets
        if words[0] == "rescore" and int(words[1]) <= len(sheets) and not taken_back:
            yield self._scored(int(words[1]))
        if words[0] != "amend":
            return
        number = int(words[1])
        for index, fact in enumerate(words):
            if fact in _FACTS and not (taken_back and fact in ("chimera", "bid") and number > len(sheets)):
                names = [f"{fact} {seat}" for seat in SEATS] if fact in ("twos", "elevens") else [fact]
                for name, word in zip(names, words[index + 1 :], strict=False):
                    yield Answered(self._at, number, name, None if taken_back else int(word.lstrip("@")))

    def _within(self, number: int, hand: Hand, shown: Shown) -> Iterator[Change]:
        at, contract = self._at, hand.bidding.contract
        ended = number <= len(self._match.sheets)
        if contract != shown.contract:
            if not (shown.plays and hand.plays):
                shown = Shown()
                yield Dealt(at, number)
            if contract:
                yield Answered(at, number, "chimera", contract[0])
                yield Answered(at, number, "bid", contract[1])
        if shown.ended and not ended:
            yield Answered(at, number, "out")
        yield from self._plays(hand.plays, shown)
        was = [play.id for play in shown.plays]
        added = bool(hand.plays) and hand.plays[-1].id not in was
        passes = hand.passes - (0 if added else shown.passes)
        if added or was == [play.id for play in hand.plays]:
            yield from [Pressed(at)] * passes
            if passes < 0 or (shown.ended and not ended):
                yield Reopened(at, hand.passes)
        if ended and not shown.ended and hand.told.out is not None:
            yield Answered(at, number, "out", hand.told.out)

    def _plays(self, plays: Sequence[Play], shown: Shown) -> Iterator[Change]:
        at, old = self._at, {play.id: play for play in shown.plays}
        pieces = {play.id: play.pieces for play in shown.plays if play.pieces[0] > 0}
        yield from (
            Struck(at, play.pieces) for play in shown.plays if all(one.id != play.id for one in plays)
        )
        breach = shown.breach
        for index, play in enumerate(plays):
            was, words = old.get(play.id), play_words(play.cards, play.reading, self._match.wild)
            if was and (was.seat, was.cards, was.wish) == (play.seat, play.cards, play.wish):
                continue
            if was and play.id in pieces:
                recarded = (was.cards, was.wish) != (play.cards, play.wish)
                yield Corrected(
                    at, was.pieces, play.seat if play.seat != was.seat else None, words if recarded else None
                )
                continue
            if was:  # it was never seen, so there are no pieces to correct
                yield Struck(at, was.pieces)
            later = next((pieces[one.id][0] for one in plays[index + 1 :] if one.id in pieces), None)
            if breach and later is None:  # the cards that were refused, as they really are
                yield Corrected(at, breach.entry.play.heap.ids, play.seat, words)
                breach = None
                continue
            earlier = next((pieces[one.id][0] for one in reversed(plays[:index]) if one.id in pieces), None)
            before, after = (later, None) if play.leads or not later or not earlier else (None, earlier)
            if shown.ended and not later:
                after = earlier
            yield Entered(at, self._next_id, play.seat, words, before, after)
            pieces[play.id] = (self._next_id,)
            self._next_id += 1


def _corrects(entry: Entry) -> bool:
    return verb(entry) in ("edit", "give", "strike", "insert") or _words(entry)[:2] == ("set", "bid")


def _scores_the_hand(entry: Entry) -> bool:
    return verb(entry) in ("tally", "score") or {"amend", "out", "twos"} <= set(_words(entry))


def _words(entry: Entry) -> Words:
    assert entry.move is not None
    return entry.move.words
