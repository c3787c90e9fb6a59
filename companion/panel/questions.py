"""The watcher's open questions on the panel."""

from dataclasses import replace
from functools import partial

from companion.actions.play import Answer
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.drawing import KEY_ROOM, screenfuls
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, Key, Screen
from companion.table.table import Snapshot
from companion.watch.open_questions import open_questions

_MOST_ON_KEYS = 5


class Questions:
    """Shows each new question over the home screen, until it is answered, put off, or play goes on."""

    def __init__(self, panel: PageHost) -> None:
        self._panel = panel
        self._put_off: set[int] = set()

    def follow(self, before: Snapshot, now: Snapshot) -> bool:
        """Takes a change of the table. Returns whether it brought a new question."""
        were_open, are_open = _ids(before), _ids(now)
        self._put_off &= are_open
        played_on = len(now.made) > len(now.undone) and now.seq != before.seq
        if played_on and were_open <= are_open:
            self._put_off |= were_open
        return bool(are_open - were_open)

    def ask_again(self) -> None:
        self._put_off.clear()
        self._panel.close_all()

    def screen(self) -> Screen | None:
        questions = open_questions(self._panel.station.table.now.game)
        waiting = [asked for asked in questions if asked.question.id not in self._put_off]
        if not waiting:
            return None
        asked = waiting[0]
        choices = [
            Key(label, partial(self._panel.do, Answer(asked.question.id, choice)))
            for choice, label in enumerate(asked.labels)
        ]
        later = Key(_("Later") if choices else _("OK"), partial(self._put_off.add, asked.question.id))
        sign = "✗ " if asked.question.kind == "illegal" else ""
        place = f"{questions.index(asked) + 1}/{len(questions)} " if len(questions) > 1 else ""
        return _asking(place + sign + asked.text, self._keys(asked.text, choices), later)

    def _keys(self, text: str, choices: list[Key]) -> list[Key]:
        """Up to three answers have a key each. Of four or five, such as counts from 0, the first two do."""
        panel = self._panel
        if len(choices) > _MOST_ON_KEYS or any(font.width(choice.label) > KEY_ROOM for choice in choices):
            return [Key(_("Reply"), partial(widgets.choose, panel, text, choices))]
        if len(choices) < KEYS:
            return choices

        def answer(choice: Key) -> None:
            panel.back()
            choice.act()

        rest = [Key(choice.label, partial(answer, choice)) for choice in choices[2:]]
        others = _asking(text, rest, Key(_("Back"), panel.back))
        return [*choices[:2], Key(_("Other"), partial(panel.open, lambda: others))]


def _asking(text: str, keys: list[Key], last: Key) -> Screen:
    """A text that takes turns on the screen is broken between its parts."""
    screen = Screen(lines=[text], keys=[*keys, *[None] * (KEYS - 1 - len(keys)), last])
    return screen if len(screenfuls(screen)) == 1 else replace(screen, lines=text.split(" · "))


def _ids(now: Snapshot) -> set[int]:
    return {question.id for question in now.game.doubts.questions} if now.game else set()
