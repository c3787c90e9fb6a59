"""The panel's view of teaching a deck."""

from functools import partial
from typing import TYPE_CHECKING

from companion.i18n import _
from companion.panel import widgets
from companion.panel.screen import Key, Screen

if TYPE_CHECKING:
    from companion.panel.panel import Panel


def lesson_screen(panel: "Panel") -> Screen:
    teacher = panel.station.teacher
    lesson, note = teacher.lesson, [teacher.note()] if teacher.note else []
    if lesson is None:
        return Screen(lines=note, keys=[Key(_("OK"), teacher.cancel)])
    corner = "{}/{}".format(*lesson.progress)
    if teacher.busy:
        return Screen(_("Teach a deck"), [_("Looking…")], corner=corner)
    keys = [
        Key(_("Stop"), partial(widgets.confirm, panel, _("Stop without saving this deck?"), teacher.cancel)),
        Key(_("Back"), teacher.back),
        None if lesson.done else Key(_("Skip"), teacher.skip),
        Key(
            _("Save") if lesson.done else _("Look"),
            partial(teacher.in_background, teacher.finish if lesson.done else teacher.capture),
        ),
    ]
    return Screen(_("Teach a deck"), [*note, lesson.instruction()], keys, corner)
