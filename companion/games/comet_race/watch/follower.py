"""Keeps a race up with the table: enters the moves that were seen, and asks about the rest."""

from dataclasses import replace
from typing import Any

from companion.errors import Refusal
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.corrections import BOX, SET
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch import resync
from companion.games.comet_race.watch.arms import Arms
from companion.games.comet_race.watch.card_learner import CardLearner
from companion.games.comet_race.watch.card_play import CardPlay, take_answer
from companion.games.comet_race.watch.die import Die
from companion.games.comet_race.watch.inference import Clues, is_blast, next_moves, plain_roll, sparing
from companion.games.comet_race.watch.moves import Move, after, roller, tried, without_stand, world_of
from companion.games.comet_race.watch.position import Position
from companion.games.comet_race.watch.questions import ask
from companion.games.comet_race.watch.spot import Laid, Spot
from companion.table.game import Game
from companion.table.questions import Question
from companion.watch.base import CAMERA

_KEY = "panel"
"""The source of a move that a person chose, and the camera only timed."""
_BEFORE_THE_WALK = (
    *("abracadabra", "perfect", "contrarian", "roller_skates"),
    *("road_closed", "hard_mode", "let_me_help"),
)
"""How the names begin of the cards that are played between a roll and its move."""


class Follower:
    """Works on `game`, a copy that the watcher stores. It takes back only a roll of its own that has drawn nothing."""

    def __init__(self, game: Game, learner: CardLearner) -> None:
        self.game = game
        self.position, self.die, self.spot = Position(), Die(), Spot()
        self.arms = Arms()
        self.presses: list[float] = []
        """When Done was pressed while the table was moving."""
        self.takers: list[Question] = []
        """The open questions about who took a crate. The table no longer shows anything of those."""
        self.rest = 0
        """The number of the last rest."""
        self._learner = learner
        self._recounted = world_of(game).ended
        self._walked = 0
        """The rest of the last walk. A token that was moved before it has not walked since."""

    def catch_up(self) -> None:
        while self._step():
            pass
        if not self.spot.waiting:
            self.presses.clear()

    def questions(self) -> list[Question]:
        cards = [
            asked for laid in self.spot.waiting if isinstance(asked := self._play(laid).outcome(), Question)
        ]
        differences = resync.questions(self.game, self.position, self._clues(doubted=True), self.arms)
        self._recounted &= world_of(self.game).ended
        recount = [] if self._recounted else resync.recount(self.game)
        return [*self.takers, *cards, *self._about_the_turn(), *differences, *recount]

    def restore(self, questions: tuple[Question, ...]) -> None:
        """After a restart, the stored questions are all that is known of the table."""
        for asked in questions:
            if asked.code == "difference":
                resync.restore(self.position, asked.facts)
            elif asked.code == "taker":
                self.takers.append(asked)
            elif asked.code == "recount":
                self._recounted = False
            elif asked.code == "card":
                self.spot.waiting.append(Laid.from_facts(asked.facts))

    def act_on(self, question: Question, choice: Any) -> None:
        facts = question.facts
        match question.code:
            case "difference" if choice != "no":
                self._resynchronise(question, choice)
            case "difference" | "ruins" | "hidden":
                resync.dismiss(self.position, question)
            case "taker":
                if choice != "nobody":
                    self._enter([(world_of(self.game).seats[0], (SET, "transfer", BOX, choice))])
                self.takers.remove(question)
            case "roll":
                if choice != "no":
                    self._enter([(facts["seat"], ("roll", choice))], _KEY)
                self.die.throws = []
            case "recount":
                self._recounted = True
            case "kick":
                self._enter([(facts["seat"], ("spare",))])
            case "comet":
                self._enter(self.done(), _KEY)
            case "card":
                laid = next(one for one in self.spot.waiting if one.is_asked_about(facts))
                if not take_answer(laid, facts["asks"], choice):
                    self.spot.waiting.remove(laid)

    def keep_missing_crates(self, before: World) -> None:
        """A comet on a shop would hide that crates had gone from it earlier."""
        world, missing = world_of(self.game), self.position.missing(before)
        if not world.house.box_comets:  # with the box's cards, the players know of a comet first
            gone = [shop for shop in missing if shop in world.ruins for _crate in range(missing[shop])]
            self.takers += resync.who_took(self.game, gone)

    def _resynchronise(self, question: Question, choice: str) -> None:
        facts, moved = question.facts, self.position.moved().values()
        if facts["lead_in"] or facts["turn"] is not None:
            self._walked = max((token.changed for token in moved), default=self._walked)
            self.die.throws = [throw for throw in self.die.throws if throw.rest > self._walked]
        self._enter(resync.moves_for(self.game, facts, choice))
        self.position.stops = []
        unknown = [shop for shop, seat in facts["takers"] if seat is None or choice == "who"]
        self.takers += resync.who_took(self.game, unknown)

    def _enter(self, moves: list[Move], source: str = CAMERA) -> None:
        made, before = len(self.game.moves), world_of(self.game)
        self.game = after(self.game, moves, source)
        if source == _KEY:
            self.keep_missing_crates(before)
        events = (event for entry in self.game.moves[made:] for event in entry.events)
        self.position.account_for(events, world_of(self.game))

    def done(self) -> list[Move]:
        """The end of the turn. Before the choice to kick, it is also the choice not to."""
        if not (awaited := self.game.view["waiting"]):
            raise Refusal("game_over")
        return [*sparing(self.game, self._clues().standing), (awaited["seat"], ("done",))]

    def _clues(self, *, doubted: bool = False) -> Clues:
        world, position = world_of(self.game), self.position
        moved = {
            seat: token
            for seat, token in position.moved().items()
            if seat in world.seats and token.changed >= self._walked and (token.sure or doubted)
        }
        return Clues(moved, position.standing(world), position.missing(world), self.die.throws)

    def _play(self, laid: Laid) -> CardPlay:
        return CardPlay(laid, self.game, self._clues(), self.arms.whose(laid.reach))

    def _step(self) -> bool:
        """Enters whatever happened first. Returns whether there was anything."""
        if world_of(self.game).winners:  # all but an answer to the last move is being packed away
            self.spot.waiting = [
                one for one in self.spot.waiting if one.card in CARDS and self._play(one).fits()
            ]
        cards = list(self.spot.waiting)
        if any(self._follows_the_throw(laid) for laid in cards) and self._roll(borne_out=True):
            return True
        if any(self._precedes_the_move(laid) and self._use(laid) for laid in cards):
            return True
        if self._move() or self._roll_again():
            return True
        if any(not (self.presses and self.presses[0] < laid.at) and self._use(laid) for laid in cards):
            return True
        if self._end_turn() or any(self._use(laid) for laid in cards):
            return True
        # The next roll would end the turn, and with it the chance to play a card that is being asked about.
        return not any(self._play(laid).fits() for laid in cards) and self._roll()

    def _follows_the_throw(self, laid: Laid) -> bool:
        """Whether the card shows that the last throw was a roll, which came first."""
        throw, seat = self.die.throws[-1] if self.die.throws else None, roller(self.game)
        if throw is None or seat is None or throw.rest > laid.rest or not throw.may_be_by(seat):
            return False
        if (laid.card or "").startswith(_BEFORE_THE_WALK):
            return True
        return (throw.clean or throw.arms == {seat}) and (throw.rest < laid.rest or laid.early is False)

    def _precedes_the_move(self, laid: Laid) -> bool:
        return laid.rest < self.rest or bool(laid.early) or (laid.card or "").startswith(_BEFORE_THE_WALK)

    def _use(self, laid: Laid) -> bool:
        moves = self._play(laid).outcome()
        if isinstance(moves, Question):
            return False
        self.spot.waiting.remove(laid)
        self._enter(moves)
        self._learner.entered(laid, len(self.game.moves))
        return True

    def _move(self) -> bool:
        moves = next_moves(self.game, self._clues())
        for seat, words in moves:
            world = world_of(self.game)
            if without_stand(words)[0] == "go":
                token = self.position.tokens[world.tasks[0].token]
                self.arms.learn(seat, token.reach)
                self.die.walked(token.changed, str(world.die))
                self._walked = token.changed
            elif words[0] == "roll" and world.in_school(seat):
                self.die.rolled_in_school(words[1])
            self._enter([(seat, words)])
        return bool(moves)

    def _roll(self, *, borne_out: bool = False) -> bool:
        clues = self._clues()
        if borne_out:
            clues = replace(clues, throws=[replace(clues.throws[-1], clean=len(clues.throws[-1].faces) == 1)])
        if not (found := plain_roll(self.game, clues)):
            return False
        moves, throw = found
        for move in moves:
            self._enter([move])
        self.die.rolled(throw)
        return True

    def _roll_again(self) -> bool:
        """The die came down again before the token moved, so the time before it was only handed on."""
        game, task, clues = self.game, world_of(self.game).task, self._clues()
        last = game.moves[-1] if game.moves and task and task.kind == "go" and clues.throws else None
        if not (task and last and last.move and last.source == CAMERA and last.move.words[0] == "roll"):
            return False
        if task.token in clues.moved:
            throws = clues.throws_for(clues.moved[task.token])
            rolls = [(task.seat, ("roll", one.faces[0])) for one in throws if one.may_be_by(task.seat)]
            fits = any(move in rolls for move in next_moves(game.before(), clues))
        else:
            fits = task.token in clues.standing and not clues.moved and bool(plain_roll(game.before(), clues))
        if not fits or last.move.draws or last.joined or self.spot.waiting:
            return False
        self.game = game.before()
        return self._move() or self._roll()

    def _end_turn(self) -> bool:
        """Makes a press that waited, once the turn is played out and an earlier roll is entered."""
        if not self.presses or world_of(self.game).winners:
            return False
        roll = plain_roll(self.game, self._clues())
        if (roll and roll[1].at < self.presses[0]) or not tried(self.game, *self.done()):
            return False
        del self.presses[0]
        self._enter(self.done(), _KEY)
        return True

    def _about_the_turn(self) -> list[Question]:
        """What holds the game up while the players go on."""
        game, world, clues = self.game, world_of(self.game), self._clues()
        awaited, seat, throw = game.view["waiting"], roller(game), clues.throws[-1] if clues.throws else None
        if not awaited:
            return []
        if seat is not None:
            walk_follows = seat in self.position.tokens and not world.in_school(seat)
            if (
                throw is None
                or not throw.may_be_by(seat)
                or not (world.board.mapped or awaited["verb"] == "roll")
            ):
                return []
            if walk_follows and world.stage != "setup" and not is_blast(world):
                return []
            facts = {"seat": seat, "blast": is_blast(world), "moves": len(game.moves)}
            return [ask("roll", facts, [*throw.faces[:2], "no"])]
        rolled = throw is not None and throw.is_roll_by(world.seat_after(awaited["seat"]))
        if not (world.board.mapped and (rolled or any(token.after_throw for token in clues.moved.values()))):
            return []
        if awaited["for"] == "done":
            return [ask("comet", {"moves": len(game.moves)}, ["done"])]
        if awaited["for"] == "kick":
            return [ask("kick", {"seat": awaited["seat"], "moves": len(game.moves)}, ["no"])]
        return []
