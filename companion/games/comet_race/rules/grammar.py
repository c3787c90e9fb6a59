"""The words that a move takes. Offers and checks both come from here, so they cannot disagree."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.errors import Malformed, Refusal
from companion.games.base import Offers, Words, parse_seat, seat_word
from companion.games.comet_race.rules.dice import FACES
from companion.games.comet_race.rules.play import Effect, Moment
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.rules.world import World

NEXT_ROLL, LAST_ROLL = "next", "last"
"""The word that says which roll a card is to set."""


class Scene(NamedTuple):
    """What a move is judged against."""

    world: World
    seat: int
    leaves_school: bool = False
    moments: Sequence[Moment] = ()
    """For an answer, those that it could answer."""

    def can_move(self, seat: int) -> bool:
        return self.world.can_move(seat, leaves_school=self.leaves_school)


@dataclass(frozen=True)
class Slot:
    """One word of a move."""

    kind: str
    """`player`, `cell`, `shop`, `number`, `card` or `roll`."""
    choices: Callable[[Scene, Words], Sequence[str]]
    """Given the words before it."""
    optional: bool = False
    can_stand: bool = False
    """Whether the table may insist on a word that is not among the choices."""


@dataclass(frozen=True)
class Way:
    """One way to make a move or to use a card."""

    effect: Effect
    slots: tuple[Slot, ...] = ()
    needs: Callable[[Scene], Refusal | None] = lambda scene: None
    answers: Callable[[Moment, int, Sequence[Moment]], bool] | None = None
    """Makes it an answer: whether a seat may answer a moment, given all the moments."""
    mirror: Effect | None = None
    rolls_die: bool = False
    """The virtual die supplies its word."""
    opens_turn: bool = False
    """Made by the next player, it ends a turn that is played out. So does every card for your own turn."""
    rewinds: bool = False
    """It answers the roll of a walk that has been made."""
    closes: bool = False
    """An answer after which the move can be answered no further."""
    any_seat: bool = False
    """Those who are not racing may make it too."""
    offered: bool = True
    """False for what the table may do at any time but is no part of play, such as changing seats."""


def players(where: Callable[[Scene, int], object], *, optional: bool = False) -> Slot:
    """A player who passes a test and has not been named yet."""

    def choices(scene: Scene, before: Words) -> list[str]:
        words = (seat_word(seat) for seat in scene.world.seats if where(scene, seat))
        return [word for word in words if word not in before]

    return Slot("player", choices, optional)


def offer(way: Way, scene: Scene, after: Words) -> Offers:
    """What can follow `after`, the words so far past the verb or the card."""
    if len(after) > len(way.slots):
        return Offers()
    if any(word not in way.slots[at].choices(scene, after[:at]) for at, word in enumerate(after)):
        return Offers()
    if len(after) == len(way.slots):
        return Offers(complete=True)
    slot = way.slots[len(after)]
    following = (word for word in slot.choices(scene, after) if can_finish(way, scene, (*after, word)))
    return Offers(tuple(following), slot.optional)


def can_finish(way: Way, scene: Scene, after: Words = ()) -> bool:
    if len(after) == len(way.slots) or way.slots[len(after)].optional:
        return True
    return any(can_finish(way, scene, (*after, word)) for word in way.slots[len(after)].choices(scene, after))


def check(way: Way, scene: Scene, args: Words, *, stand: bool) -> None:
    """Raises the reason why `args` do not fit."""
    if len(args) > len(way.slots):
        raise Malformed("word_too_many", word=args[len(way.slots)])
    for at, slot in enumerate(way.slots):
        if at == len(args):
            if slot.optional:
                return
            raise Malformed(f"missing_{slot.kind}")
        allowed = slot.choices(scene, args[:at])
        if args[at] not in allowed:
            check_spelling(scene.world, slot.kind, args[at])
            if not (stand and slot.can_stand):
                code = f"wrong_{slot.kind}" if allowed else "no_target"
                raise Refusal(code, can_stand=slot.can_stand, word=args[at], allowed=list(allowed))


def check_spelling(world: World, kind: str, word: str) -> None:
    """Raises `Malformed` if the word could never fill a slot of this kind."""
    known: dict[str, Iterable[str]] = {
        "cell": world.board.cells,
        "shop": SHOPS,
        "number": FACES,
        "roll": (NEXT_ROLL, LAST_ROLL),
    }
    if kind == "player":
        parse_seat(word, len(world.players))
    elif kind in known and word not in known[kind]:
        raise Malformed(f"unknown_{kind}", word=word)
