"""Turns each sighting into what changed: which cards were laid, which moved, and which left."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from companion.watch.changes import Piece, Reach, Rest
from vision.process.messages import apart

_IN_PLACE, _EXACTLY, _OVERLAP = 0.3, 0.1, 0.75
"""In card lengths. The box of a partly covered card is an estimate, and wanders."""
_SAME_ANGLE = 25.0
_GONE_KEPT = 120


def distance(one: Piece, other: Piece) -> float:
    """Between their centres, in card lengths."""
    return math.dist(one.place, other.place) / max(one.length, other.length, 1e-3)


def near_tip(reach: Reach, pieces: Iterable[Piece]) -> bool:
    """Whether the arm may have brought one of these."""
    return any(math.dist(reach.tip or piece.place, piece.place) < 1.5 * piece.length for piece in pieces)


@dataclass(frozen=True)
class Tracker:
    """The pieces on the table. It is the sum of the rests so far, so a tape brings it back after a restart."""

    lying: dict[int, Piece] = field(default_factory=dict)
    covered: frozenset[int] = frozenset()
    gone: tuple[Piece, ...] = ()
    """The latest to have left, so that a card is known when it comes back."""
    outside: tuple[Piece, ...] = ()
    next_id: int = 1

    def after(self, rest: Rest) -> "Tracker":
        lying = self.lying | {piece.id: piece for piece in (*rest.laid, *rest.moved, *rest.read)}
        left = [lying.pop(number) for number in rest.left if number in lying]
        return Tracker(
            lying,
            self.covered.union(rest.covered).difference(rest.uncovered, rest.left),
            (*self.gone, *left)[-_GONE_KEPT:],
            (*self.outside, *rest.outside)[-_GONE_KEPT:],
            max([self.next_id, *(piece.id + 1 for piece in (*rest.laid, *rest.outside))]),
        )

    def compare(self, rest: Rest, *, obscured: bool = False) -> Rest:
        """Given a rest in which all that shows is `laid` or `outside`, gives the one that holds only what changed."""
        fresh, missing = list(rest.laid), list(self.lying.values())
        stayed = _pair(missing, fresh, _same_card_in_place)
        shown = [piece for piece in missing if piece.id not in self.covered]
        moved = _pair(shown, fresh, lambda old, new: _alike(old, new) and bool(old.suit and new.suit))
        # Without suits, a card in a new place is an old one only if nothing else is new.
        others, unmatched = list(shown), [piece for piece in fresh if piece.card]
        twins = _pair(others, unmatched, _alike)
        if not unmatched and len(rest.reaches) < 2:
            moved += twins
            fresh = [piece for piece in fresh if not piece.card]
        missing = [piece for piece in missing if all(piece is not old for old, _new in moved)]
        stayed += _pair(missing, fresh, _unread_in_place)

        hidden = {old.id for old in missing if any(distance(old, new) < _OVERLAP for new in rest.laid)}
        laid = self._numbered(fresh, self.next_id, rest, [new for _old, new in twins], missing)
        outside = [
            new for new in rest.outside if not any(_same_card_in_place(old, new) for old in self.outside)
        ]
        return replace(
            rest,
            laid=laid,
            left=() if obscured else tuple(old.id for old in missing if old.id not in hidden),
            covered=tuple(sorted(hidden - self.covered)),
            uncovered=tuple(old.id for old, _new in stayed if old.id in self.covered),
            moved=tuple(_as(old, new) for old, new in moved),
            read=tuple(_as(old, new) for old, new in stayed if new.card and not old.card),
            outside=self._numbered(outside, self.next_id + len(laid), rest, [], missing),
        )

    def _numbered(
        self, fresh: Iterable[Piece], first: int, rest: Rest, twins: list[Piece], missing: list[Piece]
    ) -> tuple[Piece, ...]:
        """A card whose double is in plain view is another card, be it from a second deck or misread."""
        pieces = []
        for number, new in enumerate(fresh, first):
            earlier = (old for old in (*missing, *reversed(self.gone)) if _very_card(old, new))
            doubled = sum((new.card, new.suit) == (one.card, one.suit) for one in rest.laid) > 1 and bool(
                new.suit
            )
            same = number if rest.photo or doubled else next((old.same for old in earlier), number)
            unbrought = not rest.reaches and any(
                distance(old, new) < _IN_PLACE for old in self.lying.values()
            )
            familiar = not rest.photo and (unbrought or new in twins)
            pieces.append(replace(new, id=number, same=same, familiar=familiar))
        return tuple(pieces)


def _as(old: Piece, new: Piece) -> Piece:
    return replace(new, id=old.id, same=old.same, suit=new.suit or old.suit)


def _alike(old: Piece, new: Piece) -> bool:
    named = old.card == new.card and (bool(old.card) or (old.certain and new.certain))
    return named and (old.suit == new.suit or not (old.suit and new.suit))


def _lies_as(old: Piece, new: Piece, within: float) -> bool:
    turned = old.angle is not None and new.angle is not None and apart(2 * old.angle, 2 * new.angle) / 2
    return distance(old, new) < within and turned < _SAME_ANGLE


def _same_card_in_place(old: Piece, new: Piece) -> bool:
    if old.card is None or old.card != new.card:
        return False
    if old.suit and old.suit == new.suit:
        return distance(old, new) < _IN_PLACE
    return _lies_as(old, new, _IN_PLACE if _alike(old, new) else 0.3 * _EXACTLY)


def _unread_in_place(old: Piece, new: Piece) -> bool:
    if new.card is None:
        return distance(old, new) < (_OVERLAP if old.card and not new.certain else _IN_PLACE)
    return old.card is None and _lies_as(old, new, _IN_PLACE if new.card in old.guesses else _EXACTLY)


def _very_card(old: Piece, new: Piece) -> bool:
    if old.card is None or not _alike(old, new):
        return False
    return bool(old.suit and new.suit) or _lies_as(old, new, _EXACTLY)


def _pair(
    known: list[Piece], fresh: list[Piece], fits: Callable[[Piece, Piece], bool]
) -> list[tuple[Piece, Piece]]:
    """Takes the pairs that fit out of both lists, closest first."""
    pairs: Sequence[tuple[Piece, Piece]] = [(old, new) for old in known for new in fresh if fits(old, new)]
    taken = []
    for old, new in sorted(pairs, key=lambda pair: distance(*pair)):
        if old in known and new in fresh:
            known.remove(old)
            fresh.remove(new)
            taken.append((old, new))
    return taken
