"""The watcher's open questions on the panel."""

from functools import partial

from companion.actions.play import Answer
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.drawing import KEY_ROOM
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, Key, Screen
from companion.table.table import Snapshot
from companion.watch.open_questions import open_questions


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
        keys: list[Key | None] = [*choices]
        if len(choices) >= KEYS or any(font.width(label) > KEY_ROOM for label in asked.labels):
            keys = [Key(_("Reply"), partial(widgets.choose, self._panel, asked.text, choices))]
        later = Key(_("Later") if choices else _("OK"), partial(self._put_off.add, asked.question.id))
        sign = "✗ " if asked.question.kind == "illegal" else ""
        place = f"{questions.index(asked) + 1}/{len(questions)} " if len(questions) > 1 else ""
        return Screen(
            lines=[place + sign + asked.text], keys=[*keys, *[None] * (KEYS - 1 - len(keys)), later]
        )


def _ids(now: Snapshot) -> set[int]:
    return {question.id for question in now.game.doubts.questions} if now.game else set()
