"""Connects a race to the camera and the table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.games.comet_race.boards.reference_picture import write_reference_picture
from companion.games.comet_race.deck import DECK
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.card_learner import CardLearner, card_in
from companion.games.comet_race.watch.crates import CrateCounter
from companion.games.comet_race.watch.follower import Follower
from companion.games.comet_race.watch.framing import Framing
from companion.games.comet_race.watch.moves import without_stand, world_of
from companion.games.comet_race.watch.notes import Note
from companion.games.comet_race.watch.observation import Observation
from companion.games.comet_race.watch.questions import ask
from companion.games.comet_race.watch.reading_json import marks_json, reading_json
from companion.games.comet_race.watch.spot import Laid
from companion.games.comet_race.watch.token_setup import TokenSetup
from companion.i18n import _
from companion.storage.preferences import Area
from companion.table.questions import Doubts, Question
from companion.table.records import Move
from companion.table.table import Revision, Snapshot
from companion.watch.base import Choice, GameWatcher, Kit
from vision.board import TokenColour
from vision.process.assignments import BoardGame
from vision.process.messages import Reading, Sighting
from vision.scenes.board_game_reading import BoardGameReading


class Watcher(GameWatcher):
    """Follows a race from rest to rest, and compares its tokens and crates with the table's at each one.

    No question holds the game up, and no comet falls or is taken back unless a person says so.
    A rest takes milliseconds, so all of it is done under the table's lock.
    """

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        game = kit.table.game
        self.learner = CardLearner(kit)
        self._follower = Follower(game, self.learner)
        self._setup = TokenSetup(Note(kit.preferences, "tokens", game), game)
        self._crates = CrateCounter(Note(kit.preferences, "crates", game))
        self._printed = world_of(replace(game, states=game.states[:1])).board
        self._picture: Path | None = None
        self._camera_works = False
        self._framing = Framing(kit.preferences, mapped=self._printed.mapped)
        self._reading: BoardGameReading | None = None
        self._world_before = self._world
        self._taken_back: Laid | None = None
        self._typed: str | None = None
        """A card that was entered by hand since the last rest, and may yet be laid."""
        self._behind = False
        self._followed: object = None
        self._follow_tokens()
        self._orders = self._own_orders()
        self._follower.restore(game.doubts.questions)

    @property
    def _world(self) -> World:
        return world_of(self._kit.table.game)

    def follows(self, seat: int) -> bool:
        """Whether a move of this player's token would be seen."""
        return seat in self._follower.position.tokens and not self._framing.lost

    def prepare(self) -> None:
        if self._printed.mapped and not self._picture:
            self._picture = write_reference_picture(self._kit.data, self._printed)
            self._kit.table.refresh()

    def assignment(self) -> BoardGame | None:
        """Keeper mode has no use for the camera, and a mapped board cannot be found before its picture is made."""
        world = self._world
        if world.house.keeper or (self._printed.mapped and not self._picture):
            return None
        cells = tuple((name, (cell.x, cell.y)) for name, cell in world.board.cells.items())
        deck = self._kit.decks.file(DECK)
        return BoardGame(
            self._picture, cells, self._looks(), not world.house.virtual_die, self._framing.spot, deck
        )

    def area(self, usual: Area, *, teaching: bool) -> Area:
        return self._framing.spot if teaching else self._framing.area(usual)

    def wants_pictures(self) -> bool:
        return not (self._world.winners or self._world.house.keeper)

    def describe(self, scene: Reading, scale: float) -> dict[str, Any]:
        assert isinstance(scene, BoardGameReading)
        return reading_json(scene, scale)

    def marks(self, scene: Reading) -> dict[str, Any]:
        assert isinstance(scene, BoardGameReading)
        return marks_json(scene, self._kit.table.game, self._framing.spot)

    def choices(self) -> list[Choice]:
        if not self._printed.mapped or self._world.house.keeper:
            return []
        return [Choice(lambda: _("Show the tokens again"), self._show_tokens)]

    def press(self) -> None:
        self._follower.game = self._kit.table.game
        self._kit.table.moves(self._follower.done(), "panel")

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        follower, world, orders = self._follower, self._world, self._own_orders()
        reading = sighting.reading(BoardGameReading)
        if reading is None or world.house.keeper:
            self.pressed_meanwhile(presses)
            return
        if orders != self._orders:  # the camera began afresh because it was told to, and has missed nothing
            sighting = replace(sighting, first=False)
        follower.rest += 1
        follower.presses += presses
        observation = Observation(sighting, reading, self._reading, follower.rest)
        self._orders, self._reading = orders, reading
        self._framing.see(observation)
        self._see_cards(observation)
        if not follower.position.is_being_packed(world):
            self._see_pieces(observation)
        self._advance()

    def changed(self, now: Snapshot) -> None:
        follower, game = self._follower, self._kit.table.game
        before, self._world_before = self._world_before, self._world
        if now.revised:
            return
        self._behind, follower.game = True, game
        self._setup.follow_seats(game)
        self._follow_tokens()
        if now.undone:
            # What was undone stays so until a player moves something.
            follower.die.throws, follower.presses = [], []
            self._taken_back = self.learner.undone(len(game.moves))
            follower.takers = [asked for asked in follower.takers if asked.facts["moves"] <= len(game.moves)]
        for entry in now.made:
            if entry.move:
                self._made_by_hand(entry.move)
        follower.keep_missing_crates(before)
        follower.position.overruled(before, self._world)
        follower.position.account_for((event for entry in now.made for event in entry.events), self._world)

    def think(self) -> None:
        if self._camera_works:
            self.prepare()
        with self._kit.table.lock:
            game = self._kit.table.now.game
            if self._behind and game and game.id == self._follower.game.id:
                self._advance()

    def tick(self) -> None:
        self._camera_works = not self._world.house.keeper
        self.learner.work()

    def answered(self, question: Question, choice: int) -> None:
        follower, table = self._follower, self._kit.table
        if self._behind:
            self._advance()
        if question not in table.game.doubts.questions:
            raise Refusal("stale")
        follower.game = table.game
        takers = list(follower.takers)
        try:
            if question.code == "show":
                self._setup.answered(question.choices[choice])
            else:
                follower.act_on(question, question.choices[choice])
            self._store()
        except Refusal:
            follower.takers = takers
            raise

    def _see_cards(self, observation: Observation) -> None:
        spot = self._follower.spot
        spot.see(observation)
        for laid in spot.waiting:
            laid.again |= (
                laid.rest == observation.number and laid.card is not None and laid.card == self._typed
            )
        self._typed = None
        if self._world.stage == "setup":
            spot.waiting.clear()

    def _see_pieces(self, observation: Observation) -> None:
        follower, world, board = self._follower, self._world, observation.reading.board
        if follower.die.see(observation, follower.arms, world.die):
            follower.position.note_throw()
        if (seat := self._setup.awaited) is not None and board.found:
            if world.stage == "setup":
                follower.die.throws = []  # it is being unpacked
            if self._setup.see(observation):
                follower.arms.learn(seat, observation.only_reach)
        follower.position.see(observation, self._crates.count(board, world), world)

    def _made_by_hand(self, move: Move) -> None:
        """A move that was entered by hand settles what the camera was holding of the same kind."""
        follower, verb, card = self._follower, without_stand(move.words)[0], card_in(move.words)
        taken_back, self._taken_back = self._taken_back, None
        if verb in ("roll", "go", "first"):
            follower.die.throws = []
        elif verb == "done":
            follower.presses.clear()
        elif card and (laid := follower.spot.claim(card) or taken_back):
            if laid is taken_back or (laid.card is None and laid.seat in (None, move.seat)):
                laid.card = card
                self.learner.entered(laid, len(follower.game.moves))
        elif card:
            self._typed = card

    def _show_tokens(self) -> None:
        self._setup.redo()
        self._advance()

    def _looks(self) -> tuple[tuple[str, TokenColour], ...]:
        """The tokens that the camera is to find. While one is being shown, it is to find any."""
        looks = self._setup.looks if self._setup.awaited is None else {}
        return tuple((str(seat), look) for seat, look in sorted(looks.items()) if seat in self._world.seats)

    def _own_orders(self) -> object:
        """Those of the camera's orders that the watcher changes by itself."""
        return self._looks(), self._framing.board

    def _follow_tokens(self) -> None:
        looks = self._setup.looks if self._setup.awaited is None else {}
        if (looks, self._setup.seats) != self._followed:
            self._followed = looks, self._setup.seats
            self._follower.position.follow(sorted(looks))
            self._follower.arms.seat(self._setup.seats)

    def _advance(self) -> None:
        self._follower.game = self._kit.table.game
        self._store()

    def _store(self) -> None:
        """Enters all that can be entered, and stores that with the questions that remain."""
        follower, table = self._follower, self._kit.table
        self._behind = True  # until it is stored, which a full disk refuses
        self._follow_tokens()
        if not self._world.house.keeper:
            follower.catch_up()
        doubts = Doubts(tuple(self._questions()))
        if follower.game is not table.game or doubts != table.game.doubts:
            table.revise(Revision(replace(follower.game, doubts=doubts)), table.now.seq)
        self._behind = False
        if self._orders != self._own_orders():
            table.refresh()

    def _questions(self) -> list[Question]:
        if self._world.house.keeper:
            return []
        if self._framing.has_lost_board:
            first = [ask("board", {}, [], "notice")]
        elif self._reading and self._setup.awaited is not None and not self._world.winners:
            first = [self._setup.question()]
        else:
            first = []
        return [*first, *self._follower.questions()]
