"""The owner's backups."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response

from companion.actions.backups import MakeBackup, RestoreBackup
from companion.i18n import N_, _
from companion.storage.backup import LARGEST_BACKUP
from companion.storage.merging import Fate
from companion.storage.restore import Restored
from companion.wording.common import listed
from web.guards import do, owner_only
from web.inputs import download, uploaded_file

routes = Blueprint("backups", __name__, url_prefix="/page/owner")

_GAMES = {
    Fate.ADDED: N_("Games added: {count}"),
    Fate.LENGTHENED: N_("Games that got their later moves: {count}"),
    Fate.FORKED: N_("Games that went on differently here, and are now kept twice: {count}"),
    Fate.KEPT: N_("Games that were here already: {count}"),
    Fate.DELETED: N_("Games that were deleted, and stay deleted: {count}"),
}


@routes.get("/backup.zip")
@owner_only
def backup() -> Response:
    name, packed = do(MakeBackup())
    return download(packed, name, "application/zip")


@routes.post("/restore")
@owner_only
def restore() -> dict[str, Any]:
    with uploaded_file("backup", LARGEST_BACKUP) as packed:
        done = do(RestoreBackup(packed))
    return {"games": done.changed_games, "notes": list(_notes(done))}


def _notes(done: Restored) -> Iterator[str]:
    """What was added and what was kept."""
    for fate, sentence in _GAMES.items():
        if done.games[fate] or fate is Fate.ADDED:
            yield _(sentence).format(count=done.games[fate])
    if done.read_only:
        yield _("Games that can be looked at but not played on: {count}").format(count=done.read_only)
    if done.not_installed:
        yield _("Kept, though not installed here: {names}").format(names=listed(sorted(done.not_installed)))
    if done.added_items:
        yield _("Added: {names}").format(names=listed(done.added_items))
    if done.kept_items:
        yield _("Here already: {names}").format(names=listed(done.kept_items))
    for name, new_name in done.renamed_items:
        yield _("This table's “{name}” is kept. The backup's is added as “{new}”").format(
            name=name, new=new_name
        )
    if done.kept_preferences:
        yield _("This table's own choices, such as its language, are kept")
    if done.strays:
        yield _("Left out, as no part of a backup: {names}").format(
            names=listed(name[:40] for name in done.strays[:5])
        )
