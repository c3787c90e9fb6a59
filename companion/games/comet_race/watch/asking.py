"""Keeps one question before the table for as long as it is open, without asking it anew at each sighting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.comet_race.watch.context import Desk, Question
from companion.table.prompts import Choice


class Asking:
    def __init__(self, desk: Desk, go_on: Callable[[], None]) -> None:
        """`go_on` is called after each answer."""
        self._desk = desk
        self._go_on = go_on
        self._asked: Question | None = None

    @property
    def open(self) -> Question | None:
        """Any change to the game takes a question off the screens."""
        return self._asked if self._asked and self._desk.kit.table.now.prompt is self._asked.prompt else None

    def ask(self, question: Question | None) -> None:
        table, shown = self._desk.kit.table, self.open
        if question is None and shown:
            table.ask(None)
        elif question and not (shown and shown.about == question.about):
            choices = tuple(
                Choice(one.label, partial(self._answered, one)) for one in question.prompt.choices
            )
            prompt = replace(question.prompt, choices=choices, picture=self._desk.picture(question.box))
            self._asked = replace(question, prompt=prompt)
            table.ask(prompt)

    def _answered(self, choice: Choice) -> None:
        choice.act()
        self._asked = None
        self._go_on()
