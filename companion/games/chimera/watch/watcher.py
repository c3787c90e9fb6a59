"""Follows a hand of Chimera from one still table to the next."""

from collections import Counter
from typing import Any

from companion.games.chimera.deck import meaning
from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.watch.arrival import Arrival, Landed
from companion.games.chimera.watch.card_tracker import Lying, Piece
from companion.games.chimera.watch.jokers import Jokers
from companion.games.chimera.watch.questions import seat_choices
from companion.games.chimera.watch.seating import Seating
from companion.i18n import _
from companion.table.prompts import Prompt
from companion.table.table import Snapshot
from companion.watch.base import CAMERA, GameWatcher, Kit
from companion.watch.reading_json import cards_json
from vision.process.assignments import Cards
from vision.process.messages import Sighting
from vision.scenes.observations import CardReading, SeenCard

_CORRECTIONS = ("edit", "give", "strike")


class Watcher(GameWatcher):
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.table = kit.table
        self.lying = Lying()
        self.seating = Seating()
        self.jokers = Jokers(kit.preferences)
        self.landed: Landed | None = None
        """The last play that the camera entered."""
        self._arrival: Arrival | None = None
        self._sighting: Sighting | None = None

    @property
    def match(self) -> Match:
        match: Match = self.table.game.state
        return match

    @property
    def taught(self) -> bool:
        return self.assignment().deck is not None

    def assignment(self) -> Cards:
        return self.kit.decks.assignment_or_poker(self.kit.preferences.deck)

    def wants_pictures(self) -> bool:
        return self.match.phase == "play" and not self._asking()

    def _asking(self) -> bool:
        prompt = self.table.now.prompt
        return bool(self._arrival and self._arrival.open and prompt and prompt.kind == "question")

    def describe(self, scene: CardReading, scale: float) -> dict[str, Any]:
        return cards_json(scene, scale, self.meaning)

    def meaning(self, face: str, suit: str | None = None) -> str | None:
        return meaning(face, suit, self.match.poker_order, taught=self.taught)

    def press(self) -> None:
        self.table.move(self.match.hand.turn or 0, ("pass",), "panel")

    def make_presses(self, count: int) -> None:
        """Passes that waited. Those that a closed trick or a finished hand made needless are dropped."""
        for _press in range(count):
            if self.match.phase == "play" and self.match.hand.top:
                self.press()

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        self._sighting = sighting
        change = self.lying.compare(sighting.scene)
        waiting = self._arrival if self._arrival and self._arrival.open else None
        if self.match.phase != "play":
            self.lying.forget_hidden()
            self.lying.add(change.new, None)
            return
        self._name(change.new)
        change.new = self._without_entered(change.new, first=sighting.first)
        if waiting and waiting.is_about(change.new):
            waiting.still_lies(change.new, presses)
            return
        if waiting:
            presses = waiting.presses + presses
            # Cards laid on an unanswered question are mixed up with those that it was about.
            change.shuffled |= self._asking()
            self.table.ask(None)
        self._arrival = None
        if change.new:
            self._arrival = Arrival(self, sighting, change, presses)
            self._arrival.begin()
            return
        self.make_presses(len(presses))
        if change.swept and self.match.phase == "play" and not (sighting.obscured or sighting.first):
            self._swept(sighting)

    def changed(self, now: Snapshot) -> None:
        assert now.game is not None
        standing, arrival = len(now.game.moves), self._arrival
        self.lying.unplay(standing)
        for entry in now.made:
            assert entry.move is not None
            words = entry.move.words[entry.move.words[0] == "stand" :]
            if entry.source == CAMERA:
                continue
            if words[0] in _CORRECTIONS and self.landed:
                self._learn_from(words)
            if words[0] == "play" and not (arrival and arrival.open):
                self._adopt_idle(standing)
        if arrival and arrival.open and not arrival.acting:
            played = any(event.code == "played" for entry in now.made for event in entry.events)
            arrival.close(standing if played else None)

    def _learn_from(self, words: tuple[str, ...]) -> None:
        landed = self.landed
        if landed and landed.bearing is not None and words[:2] == ("give", str(landed.number)):
            self.seating.learn(int(words[2][1:]), landed.bearing)

    def _adopt_idle(self, standing: int) -> None:
        """A play that was tapped in after its reading was undone is those cards."""
        if self.landed:
            for piece in self.landed.pieces:
                piece.move = standing if piece.move is None else piece.move

    def _name(self, pieces: list[Piece]) -> None:
        """Says what each new card is, where there is no doubt."""
        jokers = []
        for piece in pieces:
            if isinstance(piece.seen, SeenCard):
                if piece.seen.face == "joker" and not self.taught:
                    jokers.append(piece)
                    piece.card = self.jokers.which(piece.seen)
                else:
                    piece.card = self.meaning(piece.seen.face)
            elif not self.taught:
                piece.card = self.jokers.by_look(piece.seen)
        if len(jokers) == 2:
            jokers[0].card, jokers[1].card = "P", "C"
        elif len(jokers) == 1 and jokers[0].card is None:
            left = [card for card in "PC" if self.table.game.view["unseen"][card]]
            jokers[0].card = left[0] if len(left) == 1 else None

    def _without_entered(self, new: list[Piece], *, first: bool) -> list[Piece]:
        """Leaves out plays that were entered while the camera was not looking, or before they were laid."""
        hand, moves = self.match.hand, self.table.game.moves
        if first:
            unplaced = Counter(
                card for trick in hand.tricks[-1:] for play in trick for card in card_words(play.cards)
            )
        else:
            last = next(
                (n for n in range(len(moves), 0, -1) if any(e.code == "played" for e in moves[n - 1].events)),
                0,
            )
            placed = (
                not hand.top or moves[last - 1].source == CAMERA or (self.landed and self.landed.move >= last)
            )
            if placed or any(piece.move == last for piece in self.lying.pieces):
                return new
            unplaced = Counter(card_words(hand.plays[-1].cards))
            if unplaced - Counter(piece.card or "" for piece in new):
                return new
        rest = []
        for piece in new:
            if unplaced[piece.card or ""] > 0:
                unplaced[piece.card or ""] -= 1
                self.lying.add([piece], len(moves) if first else last)
            else:
                rest.append(piece)
        return rest

    def _swept(self, sighting: Sighting) -> None:
        hand = self.match.hand
        if hand.top is None:
            return
        winner, number = hand.top.seat, len(hand.plays)
        self.table.moves(hand.passes_until(winner), CAMERA)
        if {self.seating.who(visit.bearing) for visit in sighting.visits} == {winner}:
            return

        def taken_by(seat: int) -> None:
            if seat != winner:
                self.table.move(seat, ("give", str(number), f"@{seat}"), "panel")

        voice = self.table.game.lineup.voice
        choices = seat_choices(voice, winner, taken_by)
        self.table.ask(
            Prompt(
                "question",
                lambda: _("The trick goes to {seat}. Who took it?").format(seat=voice.name(winner)),
                choices,
            )
        )
