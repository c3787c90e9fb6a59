"""Orders a hand's changes for the beam, with what people said laid over what the camera saw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.games.chimera.watch.changes import Answered, Change, Corrected, Entered, Reopened, Struck
from companion.watch.changes import Piece, Pressed, Rest, Waited


@dataclass(frozen=True)
class Bound:
    """A play that a person entered or corrected, so that every explanation has it."""

    ids: tuple[int, ...]
    at: float
    seat: int | None = None
    words: tuple[str, ...] | None = None
    pieces: tuple[Piece, ...] = ()
    before: int | None = None
    after: int | None = None


@dataclass(frozen=True)
class Look:
    """A rest, with the pieces that were struck or bound taken out of those laid."""

    rest: Rest
    bound: tuple[Bound, ...]
    """Those that begin here, and those inserted beside a play that does."""
    struck: frozenset[int]
    """The ids of plays that were inferred unseen, and then struck."""
    barred: bool
    """Something laid here was struck, which accounts for its arm."""
    still: frozenset[int]
    """The earlier pieces that show where they were."""
    lying: frozenset[int]
    """Those that are there at all, be they covered or moved."""

    @property
    def at(self) -> float:
        return self.rest.at


@dataclass(frozen=True)
class Over:
    """The hand is known to have ended."""

    at: float
    out: int | None


Step = Look | Bound | Pressed | Waited | Reopened | Over


def in_order(changes: Sequence[Change], new: Change) -> tuple[Change, ...]:
    """A reading comes in after presses that were made once the cards lay there. It belongs before them."""
    place = len(changes)
    if isinstance(new, Rest):
        while place and isinstance(changes[place - 1], Pressed | Waited) and changes[place - 1].at > new.at:
            place -= 1
        # A pass between two plays that came together follows from who made them.
        first = new.reaches[0].at if len(new.reaches) > 1 and len(new.laid) > 1 else new.at
        kept = [one for one in changes[:place] if not (isinstance(one, Pressed) and one.at > first)]
        return (*kept, new, *changes[place:])
    return (*changes, new)


def steps(changes: Sequence[Change], out: int | None) -> list[Step]:
    """`out` is who the table says went out. Nothing that the camera saw after they said so is part of the hand."""
    rests = [change for change in changes if isinstance(change, Rest)]
    pieces = {piece.id: piece for rest in rests for piece in (*rest.laid, *rest.read)}
    bounds, struck = _bounds(changes, pieces)
    taken = struck.union(*(bound.ids for bound in bounds))
    known = pieces.keys() | {change.id for change in changes if isinstance(change, Entered)}
    inserted = [bound for bound in bounds if (bound.before or bound.after) in known]
    said = [n for n, one in enumerate(changes) if isinstance(one, Answered) and one.fact == "out"]

    found: list[Step] = []
    lying: set[int] = set()
    covered: set[int] = set()
    end = len(changes) if out is None else said[-1]
    for change in (*changes[:end], *(one for one in changes[end:] if isinstance(one, Entered))):
        if isinstance(change, Rest):
            lying -= set(change.left)
            covered = covered.union(change.covered).difference(change.uncovered)
            still = frozenset(lying - covered - {piece.id for piece in change.moved})
            ids = {piece.id for piece in change.laid}
            laid = tuple(pieces[piece.id] for piece in change.laid if piece.id not in taken)
            rest = change if laid == change.laid else replace(change, laid=laid)
            unseen = frozenset(number for number in struck if number < 0)
            found.append(
                Look(rest, _here(ids, bounds, inserted), unseen, bool(ids & struck), still, frozenset(lying))
            )
            lying |= ids
        elif isinstance(change, Entered):
            if all(change.id not in bound.ids for bound in inserted):
                found += beside({change.id}, _here({change.id}, bounds, inserted))
        elif isinstance(change, Pressed | Waited | Reopened):
            found.append(change)
    return found


def beside(ids: set[int], bounds: Sequence[Bound]) -> list[Bound]:
    """The bound play that has one of these ids, if there is one, with those inserted before and after it."""
    before, after = neighbours(ids, bounds)
    return [*before, *(bound for bound in bounds if ids.intersection(bound.ids)), *after]


def neighbours(ids: set[int], bounds: Sequence[Bound]) -> tuple[list[Bound], list[Bound]]:
    """The plays that were inserted just before and just after the one with these ids."""

    def whole(inserted: Iterable[Bound]) -> list[Bound]:
        return [one for bound in inserted for one in beside(set(bound.ids), bounds)]

    before = whole(bound for bound in bounds if bound.before in ids)
    return before, whole(bound for bound in reversed(bounds) if bound.after in ids)


def _here(ids: set[int], bounds: Sequence[Bound], inserted: Sequence[Bound]) -> tuple[Bound, ...]:
    found = [bound for bound in bounds if bound.ids[0] in ids]
    for bound in inserted:
        if bound not in found and (bound.before or bound.after) in ids.union(*(one.ids for one in found)):
            found.append(bound)
    return tuple(found)


def _bounds(changes: Sequence[Change], pieces: dict[int, Piece]) -> tuple[list[Bound], frozenset[int]]:
    bounds: list[Bound] = []
    struck: set[int] = set()
    for change in changes:
        if isinstance(change, Entered):
            earlier = [one if one and one < change.id else None for one in (change.before, change.after)]
            bounds.append(Bound((change.id,), change.at, change.seat, change.words, (), *earlier))
        elif isinstance(change, Struck):
            struck.update(change.pieces)
            bounds = [bound for bound in bounds if not struck.intersection(bound.ids)]
        elif isinstance(change, Corrected) and change.pieces:
            ids = tuple(sorted(change.pieces))
            index = next((n for n, bound in enumerate(bounds) if set(ids) & set(bound.ids)), len(bounds))
            if index == len(bounds):
                bounds.append(
                    Bound(ids, change.at, pieces=tuple(pieces[one] for one in ids if one in pieces))
                )
            old = bounds[index]
            seat = old.seat if change.seat is None else change.seat
            bounds[index] = replace(old, seat=seat, words=change.words or old.words)
    return bounds, frozenset(struck)
