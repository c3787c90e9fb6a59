"""Plays the card that was laid on the spot, asking only for what the table does not show."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import STAND, Words, seat_word
from companion.games.comet_race.deck import COMET
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.watch.inference import Clues, sparing
from companion.games.comet_race.watch.moves import Move, tried, without_stand, world_of
from companion.games.comet_race.watch.questions import ask, place
from companion.games.comet_race.watch.spot import Laid
from companion.games.comet_race.wording.steps import next_step
from companion.table.game import Game
from companion.table.questions import Question

_MOST_COMPLETIONS = 300


class CardPlay:
    """One laid card, in the game as it stands. `arm` is whose arm laid it, if that is known."""

    def __init__(self, laid: Laid, game: Game, clues: Clues, arm: int | None) -> None:
        self._laid = laid
        self._game = game
        self._world = world_of(game)
        self._clues = clues
        self._arm = arm

    def fits(self) -> bool:
        """Whether somebody could play it now, or there is no telling."""
        card = self._laid.card
        return card is None or card.startswith(COMET) or bool(self._able(card))

    def outcome(self) -> list[Move] | Question:
        """The moves that play it, or what must be known first."""
        laid = self._laid
        if laid.again:
            return self._ask("again", ["yes", "no"])
        if laid.card is None:
            return self._ask_name()
        if laid.card.startswith(COMET):
            return self._comet(laid.card.removeprefix(COMET))
        laid.seat = self._player(laid.card) if laid.seat is None else laid.seat
        if laid.seat is None:
            return self._ask_who(self._able(laid.card))
        return self._use(laid.card, laid.seat)

    def _ask(self, asks: str, choices: list[Any]) -> Question:
        return ask("card", self._laid.as_facts() | {"asks": asks}, choices)

    def _ask_name(self) -> Question:
        """The answer names the card, and so teaches it. So does a move that is entered by hand."""
        laid, awaited = self._laid, self._game.view["waiting"]
        if laid.guess:
            return self._ask("guess", ["yes", "no", "drop"])
        if awaited["verb"] == "comet":
            return self._ask("shop", [*self._game.offers(awaited["seat"], ("comet",)).next, "drop"])
        if laid.seat is None:
            return self._ask_who([])
        step = next_step(
            partial(self._game.offers, laid.seat), (USE,), self._game.view, self._game.lineup.voice
        )
        return self._ask("card", [*(choice.word for choice in step.choices), "drop"])

    def _ask_who(self, able: list[int]) -> Question:
        seats = sorted(self._world.seats, key=lambda seat: (seat not in able, seat != self._arm))
        return self._ask("who", [*map(seat_word, seats), "drop"])

    def _comet(self, shop: str) -> list[Move] | Question:
        """Laying the round's comet card says Done as clearly as the key does."""
        game = self._game
        seat = game.view["waiting"]["seat"]
        comet: Move = seat, ("comet", shop)
        for moves in ([comet], [*sparing(game, self._clues.standing), (seat, ("done",)), comet]):
            if tried(game, *moves):
                return moves
        return self._refuse(_refusal(game, *comet))

    def _lead_in(self, card: str, seat: int) -> list[Move]:
        """The next player's own-turn card also says that the one before kicked nobody."""
        opens_turn = CARDS[card].own_turn and seat != self._world.turn.seat
        return sparing(self._game, self._clues.standing) if opens_turn else []

    def _game_for(self, card: str, seat: int) -> Game:
        return tried(self._game, *self._lead_in(card, seat)) or self._game

    def _able(self, card: str) -> list[int]:
        return [seat for seat in self._world.seats if _is_open(self._game_for(card, seat), seat, (USE, card))]

    def _player(self, card: str) -> int | None:
        """Whose card it is, where there is no need to ask."""
        if owners := [seat for seat in self._world.seats if self._world.players[seat].skill == card]:
            return owners[0]
        if not CARDS[card].own_turn:
            return None
        able = self._able(card)
        if self._arm is None:
            return able[0] if len(able) == 1 else None
        return self._arm if self._arm in able else None

    def _use(self, card: str, seat: int) -> list[Move] | Question:
        laid, game = self._laid, self._game_for(card, seat)
        words = (STAND, USE, card, *laid.targets) if laid.stand else (USE, card, *laid.targets)
        if not _is_open(game, seat, words):
            insisted = next(_completions(game, seat, (STAND, *words)), words)
            return self._refuse(_refusal(game, seat, without_stand(insisted)))
        while len((offers := game.offers(seat, words)).next) == 1 and not offers.complete:
            words += offers.next
        step = next_step(partial(game.offers, seat), words, game.view, game.lineup.voice)
        needless = not offers.next or (words[-1] == card and (step.kind == "card" or len(offers.next) == 1))
        if (
            shown := words
            if offers.complete and (needless or laid.complete)
            else self._shown(game, seat, words)
        ):
            return [*self._lead_in(card, seat), (seat, shown)]
        laid.targets = words[words.index(card) + 1 :]
        choices = [place(self._world, word) if step.kind == "cell" else word for word in offers.next]
        return self._ask(step.kind, [*choices, "skip", "drop"] if step.complete else [*choices, "drop"])

    def _shown(self, game: Game, seat: int, words: Words) -> Words | None:
        """The one way to finish the move that puts the tokens where they were moved to."""
        moved = {other: token.value for other, token in self._clues.moved.items()}
        fitting = {}
        for move in islice(_completions(game, seat, words), _MOST_COMPLETIONS if moved else 0):
            world = world_of(game.after(seat, move))
            if all(cell == world.cell(other) or cell in move for other, cell in moved.items()):
                displaced = {other for other in world.seats if world.cell(other) != self._world.cell(other)}
                if displaced == set(moved):
                    fitting[frozenset(move)] = move
        return next(iter(fitting.values())) if len(fitting) == 1 else None

    def _refuse(self, refusal: Refusal) -> Question:
        facts = self._laid.as_facts() | {"asks": "refused", "refusal": [refusal.code, refusal.facts]}
        return ask("card", facts, ["drop", "allow"] if refusal.can_stand else ["drop"], "illegal")


def take_answer(laid: Laid, asks: str, choice: str | list[str]) -> bool:
    """Notes what the table has said of the card. Returns whether it is still to be played."""
    word = choice[0] if isinstance(choice, list) else choice
    if word == "drop" or (asks, word) == ("again", "no"):
        return False
    if asks == "again":
        laid.again = False
    elif asks == "guess":
        laid.card, laid.guess = laid.guess if word == "yes" else None, None
    elif asks == "who":
        laid.seat = int(word.removeprefix("@"))
    elif asks == "refused":
        laid.stand = True
    elif laid.card is None:
        laid.card = COMET + word if asks == "shop" else word
    elif word == "skip":
        laid.complete = True
    else:
        laid.targets = (*laid.targets, word)
    return True


def _is_open(game: Game, seat: int, words: Words) -> bool:
    offers = game.offers(seat, words)
    return bool(offers.next or offers.complete)


def _completions(game: Game, seat: int, words: Words) -> Iterator[Words]:
    offers = game.offers(seat, words)
    if offers.complete:
        yield words
    for word in offers.next:
        yield from _completions(game, seat, (*words, word))


def _refusal(game: Game, seat: int, words: Words) -> Refusal:
    try:
        game.after(seat, words)
    except Malformed:
        pass  # a word is missing, and none would fit
    except Refusal as refusal:
        return refusal
    return Refusal("no_target")
