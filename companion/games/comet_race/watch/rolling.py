"""Enters the roll that the die shows, for whoever is to roll."""

from collections.abc import Callable
from functools import partial

from companion.games.comet_race.rules.world import Task
from companion.games.comet_race.watch.context import Desk, Question, Step, key
from companion.games.comet_race.watch.die import Die, Roll
from companion.games.comet_race.watch.walking import Walking, roller
from companion.games.comet_race.wording.sentences import waiting
from companion.i18n import N_, _
from companion.table.prompts import Choice, Prompt


class Rolling:
    def __init__(self, desk: Desk, die: Die, walking: Walking, end_turn: Callable[[], None]) -> None:
        self._desk = desk
        self._die = die
        self._walking = walking
        self._end_turn = end_turn
        self._expected: int | None = None

    def expect(self, pips: int | None) -> None:
        """This number was entered by hand or set by a card, so a die that shows it next may be no new roll."""
        self._expected = pips

    def note_sighting(self) -> None:
        roll, task = self._die.roll, self._desk.world.task
        if roll and roll.sighting == self._desk.looks:
            # Players push the die out of their way as they move.
            pushed = roll.repeats and task is not None and task.kind == "go"
            roll.thrown &= not pushed and roll.faces != (str(self._expected),)
        self._expected = None

    def step(self) -> Step:
        roll, desk = self._die.roll, self._desk
        if roll is None:
            return False
        world, awaited = desk.world, desk.game.view["waiting"]
        if not world.board.mapped and awaited["verb"] != "roll":
            return self._drop()
        if world.task and world.task.kind == "go":
            return self._before_the_move(roll, world.task)
        if not (roll.read and roll.thrown):
            return self._confirm(roll)
        if world.task and world.task.kind == "kick":
            return self._spare(world.task.seat)
        if (seat := roller(desk.game)) is None:
            return self._too_early(roll)
        if self._walking.holds_up(roll, seat):
            return False
        self._drop()
        return desk.enter((seat, ("roll", roll.faces[0])))

    def _drop(self) -> bool:
        self._die.roll = None
        return True

    def _confirm(self, roll: Roll) -> Question:
        def settle(face: str) -> None:
            roll.faces, roll.read, roll.thrown = (face,), True, True

        if roll.read:
            choices = key(N_("Yes"), partial(settle, roll.faces[0])), key(N_("No"), self._drop)
            prompt = Prompt(
                "question", lambda: _("Is that {pips} a new roll?").format(pips=roll.faces[0]), choices
            )
        else:
            faces = [Choice(partial(str, face), partial(settle, face)) for face in roll.faces[:2]]
            seat = roller(self._desk.game)
            prompt = Prompt(
                "question",
                lambda: _("Which number was rolled?"),
                (*faces, key(N_("None"), self._drop)),
                None if seat is None else (seat, ("roll",)),
            )
        return Question(("die", roll.sighting), prompt, roll.box)

    def _before_the_move(self, roll: Roll, task: Task) -> Step:
        """The die was disturbed, or rolled again, or the next player's roll follows a move that went unseen."""
        desk, last = self._desk, self._desk.game.moves[-1].move
        roll.thrown = False
        if str(desk.world.die) in roll.faces:
            return self._drop()
        if not roll.read:
            return False

        def text() -> str:
            message = _("The die now shows {pips}, and {name} has yet to move. Does it replace the roll?")
            return message.format(pips=roll.faces[0], name=desk.voice.name(task.token))

        def replace() -> None:
            desk.take_back()
            roll.thrown = True

        if last is None or last.words[0] != "roll":
            return False
        choices = key(N_("Yes"), replace), key(N_("No"), self._drop)
        prompt = Prompt("question", text, choices, (task.seat, ("go",)), draft_label=lambda: _("Move"))
        return Question(("again", roll.sighting), prompt, roll.box)

    def _spare(self, seat: int) -> Step:
        desk = self._desk
        spare = partial(desk.enter, (seat, ("spare",)))
        if self._walking.nobody_kicked():
            return spare()
        prompt = Prompt(
            "question",
            lambda: _("Did {name} kick anyone?").format(name=desk.voice.name(seat)),
            (key(N_("No"), spare),),
            (seat, ("kick",)),
            draft_label=lambda: _("Kick"),
        )
        return Question(("kick",), prompt)

    def _too_early(self, roll: Roll) -> Question:
        """The roll is kept, and counts once the game has caught up with it."""
        view, voice = self._desk.game.view, self._desk.voice
        awaited, forget = view["waiting"], key(N_("Go on"), self._drop)
        if awaited["verb"] == "done":
            choices = key(N_("Done"), self._end_turn), forget
            prompt = Prompt("refusal", lambda: _("The comet falls before anyone rolls. Press Done"), choices)
        else:
            prompt = Prompt(
                "refusal",
                lambda: _("Not now. {awaited}").format(awaited=waiting(view, voice)),
                (forget,),
                (awaited["seat"], (awaited["verb"],)),
                draft_label=lambda: _("Pick"),
            )
        return Question(("early", roll.sighting, awaited["for"]), prompt)
