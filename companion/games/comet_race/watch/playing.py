"""Plays the card that was laid on the spot, asking only for what the table does not show."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from companion.errors import Malformed, Refusal
from companion.games.base import STAND, Words
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.watch.context import Desk, Question, Step, key, paged, world_of
from companion.games.comet_race.watch.describing import COMET
from companion.games.comet_race.watch.learning import Learning, card_title
from companion.games.comet_race.watch.seating import Seating
from companion.games.comet_race.watch.spot import Laid, Spot
from companion.games.comet_race.watch.tokens import Tokens
from companion.games.comet_race.watch.walking import Walking
from companion.games.comet_race.wording.steps import next_step
from companion.i18n import N_, _
from companion.table.game import Game
from companion.table.prompts import Choice, Prompt, Text

_MOST_COMPLETIONS = 300


class Playing:
    def __init__(
        self, desk: Desk, spot: Spot, tokens: Tokens, walking: Walking, seating: Seating, learning: Learning
    ) -> None:
        self._desk = desk
        self._spot = spot
        self._tokens = tokens
        self._walking = walking
        self._seating = seating
        self._learning = learning

    def fits(self, laid: Laid) -> bool:
        """Whether somebody could play it now, or there is no telling."""
        return laid.card is None or laid.card.startswith(COMET) or bool(self._able(laid.card))

    def step(self, laid: Laid) -> Step:
        if self._desk.world.winners and not (laid.card in CARDS and self.fits(laid)):
            return self._drop(laid)  # the game is being packed away
        if laid.again:
            return self._ask_again(laid)
        if laid.card is None:
            return self._ask_name(laid)
        if laid.card.startswith(COMET):
            return self._comet(laid, laid.card.removeprefix(COMET))
        laid.seat = self._player(laid, laid.card) if laid.seat is None else laid.seat
        if laid.seat is None:
            return self._ask_who(laid, self._able(laid.card))
        return self._use(laid, laid.card, laid.seat)

    def _drop(self, laid: Laid) -> bool:
        self._spot.waiting.remove(laid)
        return True

    def _no(self, laid: Laid) -> Choice:
        return key(N_("No play"), partial(self._drop, laid))

    def _enter(self, laid: Laid, *moves: tuple[int, Words]) -> bool:
        self._drop(laid)
        self._desk.enter(*moves)
        self._learning.entered(laid, len(self._desk.game.moves))
        return True

    def _question(self, laid: Laid, prompt: Prompt) -> Question:
        said = laid.card, laid.again, laid.seat, laid.stand, laid.targets, laid.page
        return Question((laid, *said), prompt, laid.seen.box)

    def _paged(self, laid: Laid, text: Text, choices: list[Choice]) -> Question:
        def turn() -> None:
            laid.page += 1

        return self._question(
            laid, Prompt("question", text, paged([*choices, self._no(laid)], laid.page, turn))
        )

    def _ask_again(self, laid: Laid) -> Question:
        def anew() -> None:
            laid.again = False

        choices = key(N_("Yes"), anew), key(N_("No"), partial(self._drop, laid))
        prompt = Prompt("question", lambda: _about(laid.card, _("Was it played just now?")), choices)
        return self._question(laid, prompt)

    def _ask_name(self, laid: Laid) -> Question:
        """The move that the table then builds names the card, and so teaches it."""
        awaited, guess = self._desk.game.view["waiting"], laid.guess
        if awaited["verb"] == "comet":
            draft, asked = (awaited["seat"], ("comet",)), N_("Which shop?")
        elif laid.seat is None:
            return self._ask_who(laid, [])
        else:
            draft, asked = (laid.seat, (USE,)), N_("Which card?")

        def text() -> str:
            if guess:
                return _about(None, _("Is it {card}?").format(card=card_title(guess)))
            return _about(None, _(asked))

        def agree() -> None:
            laid.card = guess

        choices = (*[key(N_("Yes"), agree)] * bool(guess), self._no(laid))
        return self._question(laid, Prompt("question", text, choices, draft, draft_label=_pick))

    def _ask_who(self, laid: Laid, able: list[int]) -> Question:
        def text() -> str:
            return _about(laid.card, _("Who played it?"))

        def settle(seat: int) -> None:
            laid.seat, laid.page = seat, 0

        arm, voice = self._seating.who(laid.bearing), self._desk.voice
        seats = sorted(self._desk.world.seats, key=lambda seat: (seat not in able, seat != arm))
        return self._paged(laid, text, [Choice(partial(voice.name, s), partial(settle, s)) for s in seats])

    def _comet(self, laid: Laid, shop: str) -> Step:
        """Laying the round's comet card says Done as clearly as the key does."""
        desk = self._desk
        seat = desk.game.view["waiting"]["seat"]
        comet = seat, ("comet", shop)
        for moves in ([comet], [*self._sparing(), (seat, ("done",)), comet]):
            if desk.tried(*moves):
                return self._enter(laid, *moves)
        return self._refuse(laid, _refusal(desk.game, *comet))

    def _sparing(self) -> list[tuple[int, Words]]:
        task = self._desk.world.task
        return (
            [(task.seat, ("spare",))]
            if task and task.kind == "kick" and self._walking.nobody_kicked()
            else []
        )

    def _lead_in(self, card: str, seat: int) -> list[tuple[int, Words]]:
        """The next player's own-turn card also says that the one before kicked nobody."""
        return self._sparing() if CARDS[card].own_turn and seat != self._desk.world.turn.seat else []

    def _game_for(self, card: str, seat: int) -> Game:
        return self._desk.tried(*self._lead_in(card, seat)) or self._desk.game

    def _able(self, card: str) -> list[int]:
        seats = self._desk.world.seats
        return [seat for seat in seats if _is_open(self._game_for(card, seat), seat, (USE, card))]

    def _player(self, laid: Laid, card: str) -> int | None:
        """Whose card it is, where there is no need to ask."""
        world = self._desk.world
        if owners := [seat for seat in world.seats if world.players[seat].skill == card]:
            return owners[0]
        if not CARDS[card].own_turn:
            return None
        able, arm = self._able(card), self._seating.who(laid.bearing)
        if arm is None:
            return able[0] if len(able) == 1 else None
        return arm if arm in able else None

    def _use(self, laid: Laid, card: str, seat: int) -> Step:
        game, words = self._game_for(card, seat), (*laid.stand, USE, card, *laid.targets)
        if not _is_open(game, seat, words):
            insisted = next(_completions(game, seat, (STAND, *words)), None)
            return self._refuse(laid, _refusal(game, seat, insisted[1:] if insisted else words))
        offers = game.offers(seat, words)
        if len(offers.next) == 1 and not offers.complete:
            laid.targets += offers.next
            return True
        step = next_step(partial(game.offers, seat), words, game.view, self._desk.voice)
        needless = not offers.next or (not laid.targets and (step.kind == "card" or len(offers.next) == 1))
        if shown := words if offers.complete and needless else self._shown(game, seat, words):
            return self._enter(laid, *self._lead_in(card, seat), (seat, shown))
        return self._ask_target(laid, game, (seat, words), step.kind)

    def _shown(self, game: Game, seat: int, words: Words) -> Words | None:
        """The one way to finish the move that puts the tokens where they were moved to."""
        moved = {other: cell for other in self._tokens if (cell := self._tokens.moved_to(other))}
        fitting = {}
        for move in islice(_completions(game, seat, words), _MOST_COMPLETIONS if moved else 0):
            world = world_of(game.after(seat, move))
            if all(cell == world.cell(other) or cell in move for other, cell in moved.items()):
                displaced = {
                    other for other in world.seats if world.cell(other) != self._desk.world.cell(other)
                }
                if displaced == set(moved):
                    fitting[frozenset(move)] = move
        return next(iter(fitting.values())) if len(fitting) == 1 else None

    def _ask_target(self, laid: Laid, game: Game, move: tuple[int, Words], kind: str) -> Question:
        (seat, words), voice = move, self._desk.voice
        offers = game.offers(seat, words)

        def text() -> str:
            if kind == "cell" and self._tokens:
                return _about(laid.card, _("Move the token, or pick the cell"))
            return _about(laid.card, next_step(partial(game.offers, seat), words, game.view, voice).question)

        def add(word: str) -> None:
            laid.targets, laid.page = (*laid.targets, word), 0

        if kind not in ("player", "number"):
            return self._question(laid, Prompt("question", text, (self._no(laid),), move, draft_label=_pick))
        labels = [voice.name(int(word[1:])) if kind == "player" else word for word in offers.next]
        choices = [
            Choice(partial(str, label), partial(add, word))
            for label, word in zip(labels, offers.next, strict=True)
        ]
        skip = [key(N_("Skip"), partial(self._enter, laid, move))] if offers.complete else []
        return self._paged(laid, text, choices + skip)

    def _refuse(self, laid: Laid, refusal: Refusal) -> Question:
        def allow() -> None:
            laid.stand = (STAND,)

        why = self._desk.refused(refusal)
        choices = [key(N_("OK"), partial(self._drop, laid))] + [key(N_("Allow"), allow)] * refusal.can_stand
        return self._question(laid, Prompt("refusal", lambda: _about(laid.card, why()), tuple(choices)))


def _about(card: str | None, sentence: str) -> str:
    return " · ".join([card_title(card) if card else _("A card that is new to the camera"), sentence])


def _pick() -> str:
    return _("Pick")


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
