"""A race as people play it: hasty moves, miscounts, kicks, cards, a bumped board and a passing hand.

The true game is kept here. The companion learns of it only through the stage and the keys, and from a phone
for what no camera can see, such as a kick on a token that cannot move.
"""

import hashlib
import random
from collections.abc import Callable
from functools import partial

from companion.games.base import STAND, Words
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.deck import DECK
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.cards import EQUIPMENT
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.simulator import night_board
from companion.games.comet_race.simulator.hands import Hands
from companion.games.comet_race.simulator.onlooker import Onlooker, RaceResult
from companion.games.comet_race.simulator.props import SPOT, Props
from companion.games.comet_race.turns import as_shown
from companion.games.comet_race.watch import Watcher
from companion.games.comet_race.watch.moves import world_of
from companion.simulator.rig import Rig, Script
from companion.simulator.tabletop import Point

NAMES = ("An", "Bình", "Chi", "Dũng", "Mei", "Wei")

# How often each thing happens, where it can.
_MISCOUNT, _LET_STAND, _HASTE, _EARLY_DONE = 0.08, 0.15, 0.4, 0.4
_KICK, _RIDE, _SAYS_NO = 0.75, 0.5, 0.3
_PILED, _LEFT_LYING = 0.5, 0.4
_BUMP, _PASSING_HAND = 0.012, 0.015
_UNTAUGHT = 2
"""Kinds of equipment that the table forgets to teach beforehand."""
_MOST_TRIES = 4


class Party:
    """Tidy players, who check the companion after every play and put it right at once."""

    SETTLE = 0.8
    """Seconds for which they keep their hands away."""

    def __init__(self, rig: Rig, script: Script, props: type[Props] = Props) -> None:
        self._rig = rig
        self._luck = luck = random.Random(script.seed)
        players = 3 + script.seed % 4
        first = luck.uniform(0, 360)
        self._bearings = [first + 360 * seat / players + luck.uniform(-6, 6) for seat in range(players)]
        secret = hashlib.sha256(f"{script.seed} {rig.table.now.seq}".encode()).digest()[:16]
        rig.stage.clear()
        boards = Boards(rig.station.watch.kit.data)
        night_board.shelve(boards)
        rig.table.start(RULES.id, NAMES[:players], {"board": night_board.NAME}, secret)
        rig.station.watch.tick()
        self._truth = rig.table.game
        self._hands = Hands(players, luck)
        self.props = props(rig.stage, self._world.board, boards.picture(night_board.NAME), luck)
        self._onlooker = Onlooker(rig, RaceResult())
        self._has_miscounted = False

    @property
    def _world(self) -> World:
        return world_of(self._truth)

    @property
    def result(self) -> RaceResult:
        return self._onlooker.result

    def play(self) -> RaceResult:
        if not self._rig.station.decks.file(DECK).exists():
            self._teach()
        return self.race()

    def race(self) -> RaceResult:
        self.set_up()
        while not self._truth.status.over:
            self.step()
        self._say_no_kick()
        self.result.over = self._rig.table.game.status.over
        return self.result

    def step(self) -> None:
        """Somebody does one thing."""
        self._disturb()
        if card := self._hands.choose_card(self._truth):
            self._play_card(*card)
        else:
            self._go_on()
        self._tidy()

    def _happens(self, likelihood: float) -> bool:
        return self._luck.random() < likelihood

    def _really(self, seat: int, *words: str) -> None:
        self._truth = self._truth.after(seat, words)

    def _reach(self, seat: int, target: Point, *acts: Callable[[], object]) -> None:
        """Whoever reaches over the board also clears away the crates that have gone."""

        def act() -> None:
            for each in acts:
                each()
            self.props.stock(self._world.shops)

        self._rig.reach(self._bearings[seat] + self._luck.uniform(-6, 6), target, act)

    def _carry(self, seat: int, token: int, cell: str) -> None:
        props = self.props
        clear = [props.pick_up_die] if props.die_in_the_way(cell) else []
        if clear:
            self._look()  # no camera can read a die that is gone before the table is still
        self._reach(seat, props.point(cell), *clear, partial(props.put_token, token, cell))

    def _settle(self) -> None:
        """A roll that the camera is unsure of is left for its walk to bear out."""
        self._look()
        task, lacking = self._world.task, len(self._truth.moves) - len(self._rig.table.game.moves)
        if not (task and task.kind == "go" and lacking > 0):
            self._tap_in()
        self._let_it_learn()

    def _tap_in(self) -> None:
        self._onlooker.audit(self._truth)

    def _look(self) -> None:
        self._rig.wait(self.SETTLE)
        self._onlooker.answer(self._truth)

    def _let_it_learn(self) -> None:
        """Simulated time runs too fast for the thread that learns a card."""
        self._rig.station.watch.tick()
        if isinstance(watcher := self._rig.station.watch.watcher, Watcher):
            watcher.learner.wait()

    def _teach(self) -> None:
        teacher = self._rig.station.teacher
        wanted = {*self._luck.sample(list(EQUIPMENT), len(EQUIPMENT) - _UNTAUGHT), *self._hands.skills}
        teacher.begin(DECK)
        while (lesson := teacher.lesson) and not lesson.done:
            if (card := lesson.steps[lesson.step][0]) in wanted:
                self.props.lay_card(card, alone=True)
                self._rig.wait(0.2)
                teacher.capture()
            else:
                teacher.skip()
        teacher.finish()
        self._rig.press(0)
        self.props.discard()

    def set_up(self) -> None:
        props, world = self.props, self._world
        props.lay_board()
        props.stock(world.shops)
        for place, skill in enumerate(self._hands.skills[:3]):
            props.lay_skill(skill, place)
        self._rig.wait(2 * self.SETTLE)
        for seat in world.seats:
            for cell in [world.cell(seat), *self._luck.sample(world.board.cells_of("bus"), _MOST_TRIES - 1)]:
                self._carry(seat, seat, cell)
                self._rig.wait(self.SETTLE)
                asked = self._onlooker.question("show")
                if asked is None or asked.facts["seat"] != seat:
                    break
            else:
                self._onlooker.press("Skip")
        self._rig.wait(self.SETTLE)
        self._tidy()
        self._really(0, "first", "@0")
        self._rig.table.move(0, ("first", "@0"), "phone")

    def _disturb(self) -> None:
        seat, cell = self._luck.choice(self._world.seats), self._luck.choice(list(self._world.board.cells))
        for likelihood, acts in ((_BUMP, [self.props.bump]), (_PASSING_HAND, [])):
            if self._happens(likelihood):
                self._reach(seat, self.props.point(cell), *acts)
                self._settle()

    def _tidy(self) -> None:
        """Puts tokens where the rules have sent them, and goes on if the camera does not believe it."""
        props, world = self.props, self._world
        for seat in set(props.cells) - set(world.seats):
            props.remove_token(seat)
        if astray := [seat for seat in world.seats if props.cells.get(seat) != world.cell(seat)]:
            self._say_no_kick()
            for seat in astray:
                self._carry(seat, seat, world.cell(seat))
            self._settle()
        self._rig.wait(0.1)
        if len(self._rig.table.game.moves) == len(self._truth.moves):
            self._onlooker.overrule()

    def _go_on(self) -> None:
        truth = self._truth
        awaited = truth.view["waiting"]
        seat, verb = awaited["seat"], awaited["verb"]
        riders = [other for other in self._world.seats if truth.offers(other, ("ride",)).next]
        if riders and self._happens(_RIDE):
            self._move_token(riders[0], riders[0], self._any(riders[0], "ride"))
        elif verb == "go":
            self._walk()
        elif verb == "kick":
            self._kick(seat)
        elif verb == "take":
            self._say_no_kick()
            self._really(seat, *self._any(seat, verb))
            self._reach(seat, self.props.point(self._world.cell(seat)))
            self._settle()
        elif verb == "roll":
            self._roll(seat)
        elif rollers := [other for other in self._world.seats if truth.offers(other, ("roll",)).next]:
            self._roll(rollers[0])
        else:
            self._say_no_kick()
            self._press_done()
            self._tap_in()

    def _any(self, seat: int, verb: str) -> Words:
        return self._hands.finish(self._truth, seat, (verb,)) or ()

    def _press_done(self) -> None:
        self._really(as_shown(self._truth).view["waiting"]["seat"], "done")
        self._onlooker.press("Done")

    def _say_no_kick(self) -> None:
        table = self._rig.table
        awaited, lacking = table.game.view["waiting"], len(self._truth.moves) - len(table.game.moves)
        if lacking > 0 and awaited and awaited["for"] == "kick" and not self._onlooker.press("No"):
            table.move(awaited["seat"], ("spare",), "phone")

    def _throw(self, seat: int) -> None:
        pips = self._luck.randint(1, 6)
        self._really(seat, "roll", str(pips))
        tidy = [] if self._happens(_LEFT_LYING) else [self.props.discard]
        self._reach(seat, self.props.die_point(), *tidy, partial(self.props.throw, pips))

    def _roll(self, seat: int) -> None:
        self._throw(seat)
        if self._world.task and self._world.task.kind == "go" and self._happens(_HASTE):
            self._walk_truly()
        else:
            self._settle()

    def _walk(self) -> None:
        world, awaited = self._world, self._truth.view["waiting"]
        seat, token, reach = awaited["seat"], awaited["token"], awaited["reach"]
        likelihood = _MISCOUNT if self._has_miscounted else _MISCOUNT * world.round
        if not (self._happens(likelihood) and self._miscount(seat, token, awaited["steps"], reach)):
            self._walk_truly()

    def _walk_truly(self) -> None:
        awaited = self._truth.view["waiting"]
        cell = self._hands.choose_cell(self._world, awaited["reach"])
        self._move_token(awaited["seat"], awaited["token"], ("go", cell))

    def _miscount(self, seat: int, token: int, steps: int, reach: list[str]) -> bool:
        """The token stops a cell short or a cell too far. Returns whether the table let that stand."""
        here = self._world.cell(token)
        near = self._world.board.reach(here, steps + self._luck.choice((-1, 1)))
        if not (wrong := [cell for cell in near if cell not in (here, *reach)]):
            return False
        cell, self._has_miscounted = self._luck.choice(wrong), True
        self._carry(seat, token, cell)
        self._rig.wait(self.SETTLE)
        if not (self._onlooker.check_miscount(self._truth) and self._happens(_LET_STAND)):
            return False
        self._really(seat, STAND, "go", cell)
        if asked := self._onlooker.question("difference"):
            self._onlooker.choose(asked, "set")
        self._onlooker.audit(self._truth, confirmed=True)
        return True

    def _move_token(self, seat: int, token: int, words: Words) -> None:
        self._really(seat, *words)
        self._carry(seat, token, words[-1])
        view = self._truth.view
        finished = view["waiting"] and view["waiting"]["for"] == "done" and view["ends_round"]
        at_rest = all(self.props.cells[other] == self._world.cell(other) for other in self._world.seats)
        if (
            words[0] == "go"
            and finished
            and at_rest
            and self._happens(_EARLY_DONE)
            and self._onlooker.press("Done")
        ):
            self._really(view["waiting"]["seat"], "done")  # before the camera has read the move
        self._settle()

    def _kick(self, seat: int) -> None:
        words = self._any(seat, "kick")
        if not self._happens(_KICK):
            self._really(seat, "spare")
            if self._happens(_SAYS_NO):
                self._say_no_kick()
        elif self._world.can_move(victim := int(words[1][1:])):
            self._move_token(seat, victim, words)
        else:
            self._really(seat, *words)
            self._tap_in()

    def _play_card(self, seat: int, words: Words) -> None:
        self._say_no_kick()
        self._really(seat, *words)
        self._lay(seat, words[1])
        self._look()
        self._tap_in()
        self._let_it_learn()

    def _lay(self, seat: int, card: str) -> None:
        lay = partial(self.props.lay_card, card, alone=not self._happens(_PILED))
        self._reach(seat, (SPOT.real, SPOT.imag), lay)
