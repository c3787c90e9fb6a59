"""Players who hand the die on, move in a rush, play cards unshown, and let questions wait.

Nobody compares the companion with the true game. They only answer what it asks, and take their comets from it.
"""

import logging
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial

from companion.games.base import Words, seat_word
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.simulator.onlooker import (
    PLAYS,
    RaceResult,
    answer_about_card,
    moves_of,
    verb_of,
)
from companion.games.comet_race.simulator.party import Party
from companion.games.comet_race.simulator.props import Props
from companion.games.comet_race.watch.moves import world_of
from companion.simulator.rig import Rig, Script
from companion.table.questions import Question
from companion.watch.base import CAMERA

log = logging.getLogger(__name__)

_HANDED_ON, _SAME_FACE, _RUSH, _UNSHOWN, _SLIP = 0.6, 0.5, 0.25, 0.5, 0.05
"""How often each thing happens, where it can."""
_KEENNESS = 3.0
_LONGEST_DELAY = 6
"""In turns."""
_MOST_ANSWERS, _MOST_TURNS = 20, 400


@dataclass
class CarelessResult(RaceResult):
    """`wrong` counts the times that a token or a shop was wrong for over a round with no question naming it."""

    turns: int = 0
    longest_silence: int = 0
    """The most turns for which one was wrong and not named."""
    crates_off: int = 0
    """How far the players' counts are from the truth before the recount at the end, added up."""


class CarelessParty(Party):
    """Measures how long the companion stays wrong without saying so."""

    def __init__(self, rig: Rig, script: Script, props: type[Props] = Props) -> None:
        super().__init__(rig, script, props)
        self._onlooker.result = self._result = CarelessResult()
        self._hands.keenness = _KEENNESS
        world = self._world
        waits_for_comets = world._replace(house=world.house._replace(box_comets=True))
        self._truth = replace(self._truth, states=(State(waits_for_comets),))
        self._answers_at: int | None = None
        """The turn at which they will look at the open questions."""
        self._silent_since: dict[int | str, int] = {}
        self._answered: set[int] = set()
        """The numbers of the companion's moves that an answer made."""

    def race(self) -> CarelessResult:
        self.set_up()
        while not self._world.ended and self._result.turns < _MOST_TURNS:
            self.step()
        self._rest()
        self._answer()
        self._count()
        table = self._rig.table
        while not table.game.status.over:
            table.move(0, ("finish",), "phone")
        self._result.over = self._world.ended
        return self._result

    def step(self) -> None:
        turn = self._world.turn.seat
        if self._truth.view["waiting"]["verb"] == "comet":
            self._take_comet()
        elif card := self._hands.choose_card(self._truth):
            self._play_card(*card)
        else:
            self._go_on()
        self._tidy()
        if self._world.turn.seat != turn:
            self._result.turns += 1

    def _settle(self) -> None:
        if not self._happens(_RUSH):
            self._rest()

    def _rest(self) -> None:
        self._look()
        self._let_it_learn()
        turns = self._result.turns
        self._measure()
        if not self._onlooker.questions:
            self._answers_at = None
        elif self._answers_at is None:
            self._answers_at = turns + self._luck.randint(0, _LONGEST_DELAY)
        if self._answers_at is not None and turns >= self._answers_at:
            self._answer()

    def _look(self) -> None:
        self._rig.wait(self.SETTLE)

    def _tidy(self) -> None:
        world = self._world
        if astray := [seat for seat in world.seats if self.props.cells.get(seat) != world.cell(seat)]:
            for seat in astray:
                self._carry(seat, seat, world.cell(seat))
            self._settle()

    def _roll(self, seat: int) -> None:
        last, shown = self._world.turn.seat, self._world.die
        if last != seat and self._happens(_HANDED_ON):
            face = shown if shown and self._happens(_SAME_FACE) else self._luck.randint(1, 6)
            self._reach(last, self.props.die_point(), partial(self.props.throw, face))
            self._settle()
        blast = self._truth.view["waiting"]["for"] == "blast"
        self._throw(seat)
        if blast:
            self._rest()
            self._answer()
        else:
            self._settle()

    def _walk(self) -> None:
        """Now and then the token stops a cell too far, and nobody notices."""
        world, awaited = self._world, self._truth.view["waiting"]
        too_far = world.board.reach(world.cell(awaited["token"]), awaited["steps"] + 1)
        if self._happens(_SLIP):
            self._move_token(awaited["seat"], awaited["token"], ("stand", "go", self._luck.choice(too_far)))
        else:
            self._walk_truly()

    def _move_token(self, seat: int, token: int, words: Words) -> None:
        self._really(seat, *words)
        self._carry(seat, token, words[-1])
        self._settle()

    def _play_card(self, seat: int, words: Words) -> None:
        self._really(seat, *words)
        if self._happens(_UNSHOWN):
            self._reach(seat, self.props.die_point())
        else:
            self._lay(seat, words[1])
        self._settle()

    def _say_no_kick(self) -> None:
        """They tell the companion nothing unasked."""

    def _tap_in(self) -> None:
        """They tell the companion nothing unasked."""

    def _press_done(self) -> None:
        """They want their comet, so they press Done if the companion has got that far."""
        self._really(self._truth.view["waiting"]["seat"], "done")
        if self._truth.view["waiting"]["verb"] != "comet":
            return
        self._rest()
        table = self._rig.table
        for _player in self._world.seats:
            view = table.game.view
            if not (view["waiting"] and view["waiting"]["for"] in ("done", "kick") and view["ends_round"]):
                return
            verb = "done" if view["waiting"]["for"] == "done" else "spare"
            table.move(view["waiting"]["seat"], (verb,), "phone")
            self._rig.station.watch.tick()

    def _take_comet(self) -> None:
        """The one that the companion has drawn. If it has drawn none, they play on without."""
        seat = self._truth.view["waiting"]["seat"]
        if fallen := self._new_ruins():
            self._really(seat, "comet", fallen[0])
        else:
            ends_round = any(task.kind == "new_round" for task in self._world.tasks)
            self._really(
                seat, SET, "turn", seat_word(seat if ends_round else self._world.seat_after(seat)), "no"
            )
        self._reach(seat, self.props.die_point())
        self._settle()

    def _new_ruins(self) -> list[str]:
        world = world_of(self._rig.table.game)
        return [shop for shop in (world.before_final or world).ruins if shop not in self._world.ruins]

    def _answer(self) -> None:
        onlooker, table = self._onlooker, self._rig.table
        for _answer in range(_MOST_ANSWERS):
            made = len(table.game.moves)
            if not any(onlooker.choose(asked, self._reply(asked)) for asked in onlooker.questions):
                break
            self._result.asked += 1
            self._answered.update(range(made, len(table.game.moves)))
        self._answers_at = None
        if not self._world.ended and self._truth.view["waiting"]["verb"] != "comet":
            for shop in self._new_ruins():  # a comet that came late
                self._really(0, SET, "ruin", shop, "yes")
            if not self._world.stocked:
                self._really(0, "finish")

    def _reply(self, asked: Question) -> str | None:
        facts, true = asked.facts, moves_of(self._truth)[::-1]
        if asked.code == "difference":
            is_so = all(self.props.cells.get(seat) == seen[0] for seat, seen, _expected in facts["tokens"])
            return "set" if is_so and "set" in asked.choices else "no" if not facts["shops"] else None
        if asked.code == "taker":
            events = (event for entry in self._truth.moves[::-1] for event in entry.events)
            taken = (event for event in events if event.code == "took_crate")
            return next(
                (seat_word(one.facts["seat"]) for one in taken if one.facts["shop"] == facts["shop"]),
                "nobody",
            )
        if asked.code == "card":
            move = next((move for move in true[:2] if move.words[:2] == (USE, facts["card"])), None)
            word = answer_about_card(facts, move)
            words = [choice[0] if isinstance(choice, list) else choice for choice in asked.choices]
            return word if word in words else "drop"
        if asked.code == "roll":
            return (
                true[0].words[1]
                if true and (true[0].seat, verb_of(true[0])) == (facts["seat"], "roll")
                else "no"
            )
        return {"comet": "done", "recount": "done", "kick": "no"}.get(asked.code, "ok")

    def _measure(self) -> None:
        """Notes what is wrong in the companion's game, and named by no open question."""
        game, result = self._rig.table.game, self._result
        world, true = world_of(game), self._world
        if true.ended:
            return
        wrong: set[int | str] = {seat for seat in true.seats if world.cell(seat) != true.cell(seat)}
        wrong |= {shop for shop, count in true.shops.items() if world.shops[shop] != count}
        for asked in game.doubts.questions:
            if asked.code == "difference":
                wrong -= {row[0] for row in (*asked.facts["tokens"], *asked.facts["shops"])}
            elif asked.code in ("hidden", "ruins"):
                wrong -= {*asked.facts.get("seats", ()), *asked.facts["shops"]}
        self._silent_since = {thing: self._silent_since.get(thing, result.turns) for thing in wrong}
        for thing, since in self._silent_since.items():
            result.longest_silence = max(result.longest_silence, result.turns - since)
            if result.turns - since > len(true.seats):
                log.info("Wrong in silence: %s", thing)
                result.wrong += 1
                self._silent_since[thing] = result.turns

    def _count(self) -> None:
        """A play is seen if the camera entered the like of it unasked, and in the same order."""
        game, result = self._rig.table.game, self._result
        true = [(move.seat, move.words) for move in moves_of(self._truth) if verb_of(move) in PLAYS]
        entered = [
            (entry.move.seat, entry.move.words)
            for number, entry in enumerate(game.moves)
            if entry.move and entry.source == CAMERA and number not in self._answered
        ]
        blocks = SequenceMatcher(None, true, entered, autojunk=False).get_matching_blocks()
        seen = [play for block in blocks for play in true[block.a : block.a + block.size]]
        result.plays, result.seen = len(true), len(seen)
        result.cards, result.cards_seen = (sum(words[0] == USE for _seat, words in of) for of in (true, seen))
        ours, theirs = (world.before_final or world for world in (self._world, world_of(game)))
        result.crates_off = sum(
            abs(a.crates - b.crates) for a, b in zip(ours.players, theirs.players, strict=True)
        )
