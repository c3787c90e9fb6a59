"""New cards on the table, on their way to being a play.

The steps are: what each card is, whether they are one play, whose it is, and whether it is legal.
A step that has a doubt asks, and the answer runs the next. Legality never settles a doubt.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.games.base import STAND, Words
from companion.games.chimera.rules.cards import card_words, parse_card
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.watch.card_tracker import Change, Piece
from companion.games.chimera.watch.questions import seat_choices
from companion.games.chimera.watch.seating import heaps_by_arm
from companion.games.chimera.wording import card_sign, card_signs
from companion.i18n import N_, _
from companion.table.prompts import Choice, Prompt
from companion.watch.base import CAMERA
from companion.watch.close_up import close_up
from companion.wording import explain
from vision.imaging.boxes import heaps
from vision.process.messages import Sighting
from vision.scenes.observations import Doubt

if TYPE_CHECKING:
    from companion.games.chimera.watch.watcher import Watcher

SECOND_GO = 4.0
"""Cards that follow a play within this many seconds may be the rest of it."""

Moves = list[tuple[int, Words]]


@dataclass(frozen=True)
class Landed:
    number: int
    """Of the play, within its hand."""
    move: int
    at: float
    bearing: float | None
    pieces: Sequence[Piece]


def _words(pieces: Sequence[Piece]) -> Words:
    return tuple(sorted((piece.card for piece in pieces if piece.card), key=parse_card))


def _faces(pieces: Sequence[Piece]) -> list[str]:
    return sorted(getattr(piece.seen, "face", "") for piece in pieces)


class Arrival:
    def __init__(self, watcher: "Watcher", sighting: Sighting, change: Change, presses: list[float]) -> None:
        self.open = True
        """The cards are neither entered nor dismissed."""
        self.acting = False
        """The change that the table is announcing is this arrival's own."""
        self.presses = presses
        self._watcher = watcher
        self._table = watcher.table
        self._voice = watcher.table.game.lineup.voice
        self._sighting = sighting
        self._change = change
        self._pieces = list(change.new)
        self._arrived = list(change.new)
        self._visitors = list(dict.fromkeys(watcher.seating.who(visit.bearing) for visit in sighting.visits))

    @property
    def _hand(self) -> Hand:
        return self._watcher.match.hand

    @property
    def _turn(self) -> int:
        return self._hand.turn or 0

    def is_about(self, pieces: Sequence[Piece]) -> bool:
        return _faces(pieces) == _faces(self._arrived) and not self._sighting.photo

    def still_lies(self, pieces: Sequence[Piece], presses: list[float]) -> None:
        """The same cards were seen again, perhaps nudged. What was asked about them stays asked."""
        in_order = partial(sorted, key=lambda piece: getattr(piece.seen, "face", ""))
        for old, new in zip(in_order(self._arrived), in_order(pieces), strict=True):
            old.seen = new.seen
        self.presses += presses
        if self._table.now.prompt is None:
            self._make_presses(len(self.presses))

    def close(self, move: int | None) -> None:
        """From now on the cards are known: as the play of this move, or as no play."""
        self.open = False
        self._watcher.lying.add(self._arrived, move)

    def begin(self) -> None:
        unread = next((piece for piece in self._pieces if piece.card is None), None)
        if unread:
            self._ask_card(unread)
        elif not self._pieces:
            self._dismiss()
        elif self._shaky():
            choices = [
                Choice(partial(_, N_("Yes")), self._count_plays),
                Choice(partial(_, N_("No")), self._dismiss),
            ]
            self._ask(N_("Was {cards} just played?"), choices)
        else:
            self._count_plays()

    def _shaky(self) -> bool:
        # A follower's play has a size that the rules check. A lead could lose a card in silence.
        hidden_lead = self._change.covered_doubt and self._hand.top is None
        return self._sighting.obscured or self._sighting.first or self._change.shuffled or hidden_lead

    def _ask_card(self, piece: Piece, *, joker: bool = False) -> None:
        watcher, seen = self._watcher, piece.seen
        faces = ("joker",) if joker else seen.guesses if isinstance(seen, Doubt) else (seen.face,)
        guesses = [
            card for face in faces for card in (("P", "C") if face == "joker" else (watcher.meaning(face),))
        ]
        unseen = self._table.game.view["unseen"]
        likely = [card for card in dict.fromkeys(guesses) if card and unseen[card]][:2]

        def settle(card: str | None) -> None:
            piece.card = card
            if card is None:
                self._pieces.remove(piece)
            if card in ("P", "C") and not watcher.taught:
                watcher.jokers.name(seen, card)
            self.begin()

        choices = [Choice(partial(card_sign, card, self._voice), partial(settle, card)) for card in likely]
        if len(likely) < 2 and "joker" not in faces and not watcher.taught:
            choices.append(Choice(partial(_, N_("Joker")), partial(self._ask_card, piece, joker=True)))
        choices.append(Choice(partial(_, N_("None")), partial(settle, None)))
        if faces == ("joker",):
            question = N_("Which joker is this? P is the Pi Xiu, C the Chimera")
        elif _words(self._pieces):
            question = N_("Read {cards}. Which is the other card?")
        else:
            question = N_("Which card is this?")
        self._ask(question, choices, about=[piece])

    def _count_plays(self) -> None:
        """Are these cards the rest of the last play, one play, or two?"""
        one_or_two = N_("{cards}: one play or two?")
        if joined := self._second_go():
            top = self._hand.plays[-1]
            join = partial(self._enter, top.seat, joined)
            quick = self._watcher.landed and self._sighting.began - self._watcher.landed.at < SECOND_GO
            if quick and (self._visitors == [top.seat] or not self._legal([(self._turn, self._play())])):
                join()
            else:
                choices = [
                    Choice(partial(_, N_("One")), join),
                    Choice(partial(_, N_("Two")), self._find_player),
                ]
                self._ask(one_or_two, choices, cards=(*card_words(top.cards), "+", *_words(self._pieces)))
        elif halves := self._one_heap_each():
            self._enter_two(halves)
        elif halves := self._two_plays():
            two = partial(self._enter_two, halves)
            choices = [Choice(partial(_, N_("One")), self._find_player), Choice(partial(_, N_("Two")), two)]
            self._ask(one_or_two, choices, cards=(*_words(halves[0][1]), "+", *_words(halves[1][1])))
        else:
            self._find_player()

    def _second_go(self) -> Words | None:
        """The move that would add these cards to the last play, if they could be the rest of it."""
        hand, landed = self._hand, self._watcher.landed
        if not (landed and hand.top and landed.move == len(self._table.game.moves)) or self._sighting.photo:
            return None
        same_arm = self._visitors == [hand.top.seat]
        unknown_and_quick = set(self._visitors) <= {None} and self._sighting.began - landed.at < SECOND_GO
        if self._change.swept or not (same_arm or unknown_and_quick):
            return None
        words = ("edit", str(landed.number), *card_words(hand.top.cards), *_words(self._pieces))
        return words if self._legal([(hand.top.seat, words)]) else None

    def _one_heap_each(self) -> list[tuple[int, list[Piece]]]:
        """Two known arms came in turn, each to a heap of its own, and the cards cannot be one play."""
        seats = [seat for seat in self._visitors if seat is not None]
        if len(seats) != 2 or self._legal([(seats[0], self._play())]):
            return []
        laid = heaps_by_arm(self._sighting, self._pieces)
        halves = list(zip(seats, laid, strict=True)) if laid else []
        return halves if self._legal([(seat, self._play(pieces)) for seat, pieces in halves]) else []

    def _two_plays(self) -> list[tuple[int, list[Piece]]]:
        """Two players and their cards, if two arms came, or if the cards lie as two plays and make one too."""
        splits = [heaps(self._pieces, lambda piece: piece.box)]
        if len(self._sighting.visits) > 1:
            ranked = sorted(self._pieces, key=lambda piece: parse_card(piece.card or ""))
            splits.append([ranked[: len(ranked) // 2], ranked[len(ranked) // 2 :]])
        elif self._sighting.visits or len(self._pieces) < 4 or not self._legal([(self._turn, self._play())]):
            return []
        known = [seat for seat in self._visitors if seat is not None]
        seats = known[-2:] if len(known) >= 2 else [self._turn, (self._turn + 1) % 3]
        for split in (split for split in splits if len(split) == 2 and all(split)):
            for order in (split, split[::-1]):
                halves = list(zip(seats, order, strict=True))
                if self._legal([(seat, self._play(pieces)) for seat, pieces in halves]):
                    return halves
        return []

    def _find_player(self) -> None:
        hand, visits = self._hand, self._sighting.visits
        if self._change.swept and hand.top and self._visitors[-1:] == [hand.top.seat]:
            self._enter(hand.top.seat, self._play())  # the winner swept and led in one go
        elif not (visits or self._missed_arm()) or (hand.top is None and self._turn in self._visitors):
            self._make_presses(self._early_presses())
            self._enter(self._turn, self._play())
        elif len(self._visitors) == 1 and self._can_be(self._visitors[0]):
            self._enter(self._turn if self._visitors[0] is None else self._visitors[0], self._play())
        else:
            choices = seat_choices(self._voice, self._turn, lambda seat: self._enter(seat, self._play()))
            self._ask(N_("Who played {cards}?"), choices)

    def _missed_arm(self) -> bool:
        """A camera that has traced arms saw none, when either of two players could have followed."""
        hand = self._hand
        return self._watcher.seating.sees_arms and bool(hand.top) and not hand.passes + self._early_presses()

    def _early_presses(self) -> int:
        """Those made before the cards landed. A later one passes on them, and says nothing of whose they are."""
        return sum(at < (self._sighting.began + self._sighting.ended) / 2 for at in self.presses)

    def _can_be(self, seat: int | None) -> bool:
        hand = self._hand
        if seat is None:
            return hand.top is None
        if hand.top and seat == hand.top.seat:
            # Without a sweep, the same arm again so soon is more likely a slip than a new trick.
            landed = self._watcher.landed
            return (
                hand.passes + len(self.presses) > 0
                or not landed
                or self._sighting.began - landed.at > SECOND_GO
            )
        return seat == self._turn or bool(hand.passes_until(seat))

    def _play(self, pieces: Sequence[Piece] | None = None) -> Words:
        return ("play", *_words(self._pieces if pieces is None else pieces))

    def _legal(self, moves: Moves) -> bool:
        game = self._table.game
        try:
            for seat, words in moves:
                for step in [
                    *(game.state.hand.passes_until(seat) if words[0] == "play" else ()),
                    (seat, words),
                ]:
                    game = game.after(*step)
        except Refusal:
            return False
        return True

    def _enter_two(self, halves: list[tuple[int, list[Piece]]]) -> None:
        for seat, pieces in halves:
            self._commit(seat, self._play(pieces))
        self._finish(None)

    def _enter(self, seat: int, words: Words) -> None:
        try:
            self._commit(seat, words)
        except Refusal as refusal:
            self._refuse(seat, words, refusal)
            return
        visits = self._sighting.visits
        if len(visits) == 1:
            self._watcher.seating.learn(seat, visits[0].bearing)
        self._finish(visits[0].bearing if len(visits) == 1 else None)

    def _commit(self, seat: int, words: Words) -> None:
        is_play = "play" in words[:2]
        if is_play:
            self._make_presses(len(self._hand.passes_until(seat)))
        self._as_own(
            lambda: self._table.moves(
                [*(self._hand.passes_until(seat) if is_play else ()), (seat, words)], CAMERA
            )
        )

    def _finish(self, bearing: float | None) -> None:
        standing, plays = len(self._table.game.moves), self._watcher.match.correctable.plays
        if plays[-1].leads and not self._sighting.visits:
            self._watcher.lying.forget_hidden()
        self.close(standing)
        self._watcher.landed = Landed(len(plays), standing, self._sighting.ended, bearing, self._arrived)
        self._make_presses(len(self.presses))

    def _make_presses(self, count: int) -> None:
        count, self.presses = min(count, len(self.presses)), self.presses[count:]
        self._as_own(partial(self._watcher.make_presses, count))

    def _as_own(self, change: Callable[[], object]) -> None:
        self.acting = True
        try:
            change()
        finally:
            self.acting = False

    def _refuse(self, seat: int, words: Words, refusal: Refusal) -> None:
        # A pass that was pressed after a play that does not count answered nothing.
        self.presses = []
        choices = [Choice(partial(_, N_("OK")), lambda: None)]
        if refusal.can_stand:
            choices.append(Choice(partial(_, N_("Allow")), partial(self._enter, seat, (STAND, *words))))
        top = self._hand.top
        if top and top.seat != seat and self._change.swept and self._legal([(top.seat, words)]):
            choices.append(Choice(partial(_, N_("Lead")), partial(self._enter, top.seat, words)))
        elif not refusal.can_stand:
            choices.append(Choice(partial(_, N_("Again")), partial(self._enter, seat, words)))

        def text() -> str:
            return f"{self._voice.name(seat)}: {explain(refusal, 'chimera', self._voice)}"

        picture = close_up(self._sighting, [piece.box for piece in self._pieces])
        self._table.ask(Prompt("refusal", text, tuple(choices), (seat, self._play()), picture))

    def _dismiss(self) -> None:
        self.close(None)
        self._make_presses(len(self.presses))

    def _ask(
        self, template: str, choices: Sequence[Choice], about: Sequence[Piece] = (), cards: Words = ()
    ) -> None:
        signs = card_signs(cards or _words(self._pieces), self._voice)
        picture = close_up(self._sighting, [piece.box for piece in about or self._pieces])
        seat = self._visitors[0] if len(self._visitors) == 1 and self._visitors[0] is not None else self._turn
        self._table.ask(
            Prompt(
                "question",
                lambda: _(template).format(cards=signs),
                tuple(choices),
                (seat, self._play()),
                picture,
            )
        )
