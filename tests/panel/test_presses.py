"""A press counts only for what the person could have seen."""

import threading
from dataclasses import dataclass

import pytest

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.errors import Refusal
from tests.support import PIN, choose, make, shown


def words(table):
    return [" ".join(entry.move.words) for entry in table.game.moves]


@pytest.mark.parametrize("gap", [0.1, 0.12, 0.3, 0.6])
def test_a_double_tap_passes_one_player(bidding, finger, gap):
    finger.press("Pass")
    finger.press("Pass", gap)
    assert words(bidding) == ["pass"]
    finger.press("Pass", 0.7)
    assert words(bidding) == ["pass", "pass"]


@pytest.mark.parametrize("gap", [0.1, 0.3, 0.6])
def test_a_double_tap_that_turns_a_page_makes_no_move_on_it(bidding, finger, panel, gap):
    finger.press(1)
    finger.press(1, gap)
    assert (words(bidding), shown(panel)) == ([], "How much?")
    finger.press(1, 0.7)
    assert words(bidding) == ["bid 30"]


def test_a_pass_just_after_a_phones_does_not_pass_the_next_player(bidding, finger):
    finger.wait(2)
    make(bidding, "0 pass")
    finger.press("Pass", 0.7)
    assert words(bidding) == ["pass"]
    finger.press("Pass", 0.5)
    assert words(bidding) == ["pass", "pass"]


def test_a_press_counts_if_the_camera_left_its_key_as_it_was(bidding, finger, asker):
    finger.wait(2)
    asker.revise("0 bid 20")
    finger.press("Pass", 0.1)
    assert words(bidding) == ["bid 20", "pass"]


def test_a_question_that_comes_up_under_the_finger_is_not_answered(bidding, finger, asker):
    finger.wait(2)
    asker.ask("Was it a pair?", "Yes", "No")
    finger.press(0, 0.5)
    assert (words(bidding), asker.answers) == ([], [])


def test_a_hold_does_not_undo_a_move_that_came_while_the_key_was_down(bidding, panel, clock):
    make(bidding, "0 bid 20")
    clock.now = 5.4
    make(bidding, "1 pass")
    clock.now = 6.0
    panel.press(0, hold=True, at=5.0)
    assert words(bidding) == ["bid 20", "pass"]


def test_quick_presses_through_a_menu_all_count(bidding, finger, station, panel):
    finger.press("Menu")
    for key in ["▲", "▲", "▲"]:
        finger.press(key, 0.1)
    for key in ["OK", "▼", "OK"]:
        finger.press(key, 0.1)
    assert not station.party.sound_on
    panel.close_all()
    finger.press("Bid")
    finger.press("40", 0.1)
    assert words(bidding) == ["bid 40"]


def test_a_program_presses_key_after_key(bidding, guest):
    assert [guest.post("/api/panel/1").json["turn"] for _ in range(2)] == [1, 2]


def test_two_phones_pressing_the_mirrors_key_pass_one_player(bidding, guest, clock):
    for _phone in range(2):
        clock.now += 0.3
        assert guest.post("/page/panel/1", json={}).status_code == 200
    assert words(bidding) == ["pass"]


def test_a_double_tap_on_the_mirrors_undo_takes_one_move_back(bidding, guest, clock):
    make(bidding, "0 bid 20", "1 pass")
    for gap in (2, 0.6):
        clock.now += gap
        guest.post("/page/panel/1", json={"hold": True})
    assert words(bidding) == ["bid 20"]


def test_a_revision_closes_no_menu_and_a_persons_move_does(bidding, panel, asker):
    choose(panel, "Menu")
    asker.revise("0 bid 20")
    assert shown(panel).startswith("Menu")
    make(bidding, "1 pass")
    assert shown(panel) == "Seat 2"


@dataclass(frozen=True)
class Slow(Action[str]):
    right = Right.GUEST
    slow = True
    may_end: threading.Event
    needs: Right = Right.GUEST

    def run(self, station, actor):
        self.may_end.wait()
        actor.require(self.needs)
        return threading.current_thread().name


def test_a_slow_action_leaves_the_keys_thread_and_the_table_free(bidding, panel):
    may_end, ran_on = threading.Event(), []
    panel.do(Slow(may_end), ran_on.append)
    assert shown(panel) == "One moment…"
    may_end.set()
    panel.worker.join()
    assert (ran_on, shown(panel)) == (["panel action"], "Seat 0")


def test_a_slow_action_that_turns_out_to_be_the_owners_asks_for_the_pin(bidding, panel):
    may_end, done = threading.Event(), []
    may_end.set()
    panel.do(Slow(may_end, Right.OWNER), done.append)
    panel.worker.join()
    choose(panel, *PIN, "OK")
    panel.worker.join()
    assert done


def ask_for_new_guests(panel):
    choose(panel, "Menu", "Settings", "New guests")


def test_the_pin_is_asked_for_only_when_it_is_needed_and_no_phone_sees_it(bidding, panel, station, guest):
    renewals = []
    station.access.renew = lambda: renewals.append(True)
    ask_for_new_guests(panel)
    choose(panel, "Yes", PIN[0])
    mirrored, screen = guest.get("/panel.png").data, shown(panel)
    guest.post("/api/panel/1")
    assert shown(panel) == screen == "Owner's PIN *"
    panel.press(0)
    assert guest.get("/panel.png").data == mirrored
    panel.back()
    choose(panel, *PIN[1:], "OK")
    assert renewals


def test_a_wrong_pin_does_nothing(bidding, panel, station):
    ask_for_new_guests(panel)
    choose(panel, "Yes", *"9999", "OK")
    assert shown(panel).startswith("✗") and station.table.now.game


def test_a_phone_is_refused_what_is_the_owners_and_can_press_again_as_the_owner(bidding, panel, station):
    renewals = []
    station.access.renew = lambda: renewals.append(True)
    ask_for_new_guests(panel)
    with pytest.raises(Refusal, match="owner_only"):
        panel.press(3, phone=Actor(Right.GUEST, "phone"))
    assert not renewals
    panel.press(3, phone=Actor(Right.OWNER, "phone"))
    assert renewals
