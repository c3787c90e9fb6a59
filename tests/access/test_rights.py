"""Every action has its right, and the right is the same whichever way the request comes."""

import pkgutil
from importlib import import_module

import pytest

import companion
from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action, dispatch
from companion.errors import Refusal
from companion.panel.screen import Key, Screen
from tests.support import PIN, choose, shown
from web.guards import do

RIGHTS = {
    Right.GUEST: """
        ChooseLanguage SwitchSound SwitchCamera ShutDown SetArea SetUpAgain BeginCheck RunTrial EndCheck
        ChooseDeck ImportDeck ForgetAnswers SetUpGame ResumeGame Rematch ShowGuide BeginLesson StepLesson
        SetLessonAside ShowCards TakeOutCard SaveLesson StartGame MakeMove MakeMoves Undo Answer AddBoard
        ImportBoard SaveMap ApplyMap PressUnderCamera
    """,
    Right.OWNER: """
        MakeBackup RestoreBackup EmptyBin NewGuests ChooseCamera
        NameTable SetHomeTable ChangePin RemoveOldPictures RemoveDeck
        BringBackDeck ForgetCorrections DeleteGame MergeNames SeparateName RemoveBoard BringBackBoard
    """,
}
"""Where a guest's action would replace something, it asks for the owner then: see the tests of decks and boards."""


def every_action():
    for module in pkgutil.walk_packages(companion.__path__, "companion."):
        if "actions" in module.name:
            import_module(module.name)
    return {
        kind.__name__: kind for kind in Action.__subclasses__() if kind.__module__.startswith("companion.")
    }


ACTIONS = every_action()


def test_every_action_is_listed_with_its_right():
    listed = {name: right for right, names in RIGHTS.items() for name in names.split()}
    assert {name: kind.right for name, kind in ACTIONS.items()} == listed


@pytest.fixture
def watched(monkeypatch):
    """Gives an action of that kind which only notes who ran it."""

    def make(name):
        ran = []
        monkeypatch.setattr(ACTIONS[name], "run", lambda self, station, actor: ran.append(actor.right))
        return object.__new__(ACTIONS[name]), ran

    return make


def test_over_http_each_action_runs_only_with_its_right(app, guest, owner, watched):
    actions = {name: watched(name) for name in ACTIONS}
    app.add_url_rule("/try/<name>", "try", lambda name: do(actions[name][0]) or {}, methods=["POST"])
    for name, (action, ran) in actions.items():
        answers = [client.post(f"/try/{name}").status_code for client in (app.test_client(), guest, owner)]
        assert answers == [401, 200 if action.right is Right.GUEST else 403, 200], name
        assert min(ran) is action.right


def test_on_the_panel_and_its_mirror_each_action_runs_only_with_its_right(panel, guest, watched):
    for name in ACTIONS:
        action, ran = watched(name)
        for press in (lambda: guest.post("/api/panel/1"), lambda: panel.press(0)):
            panel.close_all()
            panel.open(lambda action=action: Screen(keys=[Key("Do", lambda: panel.do(action))]))
            press()
            if panel.worker:
                panel.worker.join()
        if action.right is Right.OWNER:
            assert not ran and "PIN" in shown(panel), name
            choose(panel, *PIN, "OK")
            if panel.worker:
                panel.worker.join()
        assert ran == ([Right.OWNER] if action.right is Right.OWNER else [Right.GUEST] * 2), name


def test_an_action_against_a_table_that_has_moved_on_is_not_run(station, chimera, watched):
    action, ran = watched("MakeMove")
    with pytest.raises(Refusal, match="stale"):
        dispatch(station, Actor(Right.OWNER, "phone"), action, seen=chimera.now.seq - 1)
    assert not ran


@pytest.mark.parametrize(
    "path", ["/page/owner/backup.zip", "/page/decks/export?name=a", "/page/boards/export?name=comet-town"]
)
def test_taking_data_away_is_the_owners(guest, path):
    assert guest.get(path).json["error"] == "owner_only"
