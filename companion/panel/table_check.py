"""The panel during Check my table."""

from functools import partial

from companion.actions.camera import BeginCheck, EndCheck, RunTrial
from companion.i18n import _
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import Key, Screen
from companion.watch.table_check import TableCheck


def check_screen(panel: PageHost, check: TableCheck) -> Screen:
    title, step, end = _("Check my table"), len(check.results) + 1, partial(panel.do, EndCheck())
    if check.done:
        lines = [check.text(), *check.advice(), *(result.sentence() for result in check.results)]
        return Screen(
            title, lines, [Key(_("Again"), partial(panel.do, BeginCheck())), None, None, Key(_("OK"), end)]
        )

    def show_result(_nothing: None) -> None:
        tried = panel.station.duty.check
        if tried and not tried.done:
            widgets.notice(panel, tried.results[-1].sentence())

    keys = [
        Key(_("Stop"), end),
        None,
        None,
        Key(_("Look"), partial(panel.do, RunTrial(step), show_result)),
    ]
    return Screen(title, [check.text()], keys, f"{step}/{len(check.trials)}")
