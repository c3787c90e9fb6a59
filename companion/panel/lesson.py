"""The panel while a deck is being taught."""

from collections.abc import Callable
from functools import partial

from companion.access.rights import Right
from companion.actions.lessons import SaveLesson, SetLessonAside, ShowCards, StepLesson, TakeOutCard
from companion.i18n import _
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import Key, Screen
from companion.watch.lesson import Lesson
from companion.watch.teaching import Taught
from companion.wording.common import listed


def lesson_screen(panel: PageHost, lesson: Lesson) -> Screen:
    title, corner = _("Teach a deck"), "{}/{}".format(*lesson.progress)
    later = Key(_("Later"), partial(panel.do, SetLessonAside()))
    if panel.station.teacher.busy:
        return Screen(title, [_("Looking…")], corner=corner)
    if lesson.right is Right.OWNER:
        return Screen(title, [lesson.instruction()], [later], corner)

    def save(*, anyway: bool = False) -> None:
        panel.do(SaveLesson(anyway), saved)

    def saved(taught: Taught) -> None:
        widgets.notice(panel, taught.sentence())

    def stop() -> None:
        items = [
            Key(_("Go on later"), partial(leave, partial(panel.do, SetLessonAside()))),
            Key(_("Save the cards shown so far"), partial(leave, save)),
            Key(_("Stop without saving"), partial(leave, partial(panel.do, StepLesson("stop")))),
        ]
        widgets.menu(panel, title, lambda: items)

    def leave(act: Callable[[], object]) -> None:
        panel.close_all()
        act()

    keys = [Key(_("Stop"), stop), Key(_("Back"), partial(panel.do, StepLesson("back")))]
    if suspects := dict.fromkeys(card.label for card in lesson.shown if card.suspect):
        text = _("Show these again? {cards}").format(cards=listed(suspects))
        keys += [Key(_("No"), partial(save, anyway=True)), Key(_("Yes"), partial(panel.do, TakeOutCard()))]
        return Screen(title, [text], keys, corner)
    if lesson.done:
        return Screen(title, [lesson.instruction()], [*keys, None, Key(_("Save"), save)], corner)
    keys += [
        Key(_("Skip"), partial(panel.do, StepLesson("skip"))),
        Key(_("Look"), partial(panel.do, ShowCards(step=lesson.progress[0]))),
    ]
    return Screen(title, [lesson.instruction()], keys, corner)
