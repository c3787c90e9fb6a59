from tests.support import choose, make, shown


def labels(panel):
    return [key and key.label for key in panel.screen().keys]


def test_several_questions_are_asked_in_turn_with_any_number_of_answers(bidding, panel, asker):
    asker.ask("A pair?", "Yes", "No")
    asker.ask("How many 2s?", *"01234")
    asker.ask("Which?", "A straight of five", "A flight")
    assert (shown(panel), labels(panel)) == ("1/3 A pair?", ["Yes", "No", None, "Later"])
    choose(panel, "No")
    assert labels(panel) == ["0", "1", "Other", "Later"]
    choose(panel, "Other")
    assert (shown(panel), labels(panel)) == ("How many 2s?", ["2", "3", "4", "Back"])
    choose(panel, "3", "Reply", "A flight")
    assert asker.answers == [("A pair?", "No"), ("How many 2s?", "3"), ("Which?", "A flight")]
    assert shown(panel) == "Seat 0"


def test_a_question_that_is_put_off_leaves_a_mark_and_is_answered_from_the_menu(bidding, panel, asker):
    asker.ask("A pair?", "Yes", "No")
    choose(panel, "Later", "Pass")
    assert panel.screen().marks == "?"
    choose(panel, "Menu", "Questions (1)", "Yes")
    assert (asker.answers, panel.screen().marks) == ([("A pair?", "Yes")], "")


def test_a_question_steps_aside_when_play_goes_on(bidding, panel, asker):
    asker.ask("A pair?", "Yes", "No")
    asker.revise("0 bid 20")
    assert shown(panel) == "Seat 1" and bidding.game.doubts.questions


def test_a_new_question_sounds_unless_the_party_wants_silence(bidding, panel, asker):
    sounds = []
    panel.on_sound = sounds.append
    asker.ask("A pair?", "Yes", "No")
    asker.ask("Too low", "OK", kind="illegal")
    choose(panel, "Later", "Later", "Menu", "Settings", "Sound: on")
    asker.ask("A triple?", "Yes", "No")
    assert sounds == ["question", "refused"]


def test_a_win_is_provisional_while_a_question_could_change_it(bidding, panel, asker):
    make(bidding, "0 score 400 0 0")
    asker.ask("A pair?", "Yes", "No")
    choose(panel, "Later")
    assert panel.screen().title == "Provisional: An"
    choose(panel, "Check", "Yes")
    assert panel.screen().title == "★ An won"
