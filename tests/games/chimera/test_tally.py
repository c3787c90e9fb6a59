"""Unseen cards, going out, the tally and its amendments, and how a game ends."""

import random
import tracemalloc
from itertools import combinations_with_replacement

import pytest

from companion import replay_record
from companion.games.chimera.rules import RULES
from companion.games.chimera.rules.cards import COPIES, UNKNOWN
from companion.games.chimera.rules.combinations import Wild, readings
from companion.games.chimera.rules.hidden import possible_readings
from companion.games.chimera.rules.tallies import fact_words
from tests.games.chimera.playing import OPENED, SWEEP, dealt_plays, played, refusal

FORCED = "0 pass; 1 pass; 2 pass; 1 pass; 2 pass; 0 pass"
NEARLY_OUT = "0 play 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10; 1 pass; 2 pass; 0 play 12 12; 1 pass; 2 pass"


@pytest.mark.parametrize("wild", [Wild(), Wild(hero=True, trap=True), Wild(runs_only=True)])
def test_unknown_cards_read_as_every_filling_does(wild):
    chance = random.Random(1)
    for _seat, cards in [play for chimera in range(3) for play in dealt_plays(chance, chimera)]:
        hidden = min(len(cards), chance.choice((1, 2)))
        seen = chance.sample(cards, len(cards) - hidden)
        fillings = (sorted([*seen, *more]) for more in combinations_with_replacement(COPIES, hidden))
        real = (tuple(full) for full in fillings if all(full.count(card) <= COPIES[card] for card in full))
        expected = {reading for full in real for reading in readings(full, wild)}
        assert set(possible_readings((*sorted(seen), *[UNKNOWN] * hidden), wild)) >= expected


def test_an_unseen_card_counts_in_the_hand_and_is_judged_by_what_it_could_be():
    game = played(f"{OPENED}; 0 play 5 5; 1 play ? 7; 2 play 8 8")
    assert [play["cards"] for play in game.view["plays"]] == [["5", "5"], ["7", "?"], ["8", "8"]]
    assert game.view["left"] == [18, 15, 15]
    assert "Bình: play 7 ?\n" in game.record()
    assert played(f"{OPENED}; 0 play ? ? ? ? ?; 1 play 2 3 4 5 6").status.turn == 2


@pytest.mark.parametrize(
    ("last", "score", "guessed"),
    [("2 ?", 110, True), ("2 P", 100, False), ("H ?", 90, False), ("? ?", 90, True)],
)
def test_a_score_that_rests_on_an_unseen_card_says_so(last, score, guessed):
    game = played(f"{OPENED}; {NEARLY_OUT}; 0 play {last}")
    assert (game.status.scores[0], game.view["sheet"][0]["guessed"]) == (score, guessed)
    assert not played("0 amend 1 twos 1 0 0 elevens 0 0 0", game).view["sheet"][0]["guessed"]


def test_unseen_cards_score_as_a_trap_only_if_they_must_be_one():
    assert played(f"{OPENED}; 0 play 7 ? ? ?").view["known"]["traps"] == 0
    assert played(f"{OPENED}; 0 play 7 ? ? ? as trap 7").view["known"]["traps"] == 1
    assert played(f"{OPENED}; 0 play 9; 1 play 7 ? ? ?").view["known"]["traps"] == 1


def test_out_ends_the_hand_and_takes_the_open_trick():
    assert played(f"{OPENED}; 0 play 2; 1 play 11; 2 out").status.scores == (-20, 20, 35)
    assert played(f"{OPENED}; 0 play 2; 1 play 11; 2 pass; 0 pass; 2 out").status.scores == (-20, 35, 20)
    assert played(f"{OPENED}; 0 play 2; 1 play 3; 0 out").status.scores == (40 + 25 + 10, 0, 0)


def test_a_forced_bid_can_be_raised_until_the_lead():
    assert played(f"{FORCED}; 1 play 3").view["bid"] == 20
    assert played(FORCED).offers(0).next == ("bid",)
    for calls in ("2 bid 30; 0 pass; 1 pass", "0 bid 30; 1 pass; 2 pass", "2 pass; 0 bid 30; 1 pass"):
        game = played(f"{FORCED}; {calls}")
        assert (game.view["bid"], game.status.turn) == (30, int(calls.split(" bid")[0][-1]))
    assert played(f"{FORCED}; 2 bid 30; 0 pass; 1 bid 40").view["chimera"] == 1
    assert played(f"{FORCED}; 2 pass; 0 pass; 1 play 3").view["bid"] == 20


def test_a_tally_in_mid_hand_keeps_what_was_entered():
    game = played(f"{OPENED}; 0 play 2 2 2 2; 1 pass; 2 pass; 0 tally @0 20 @0")
    assert game.status.scores == (40 + 25 + 40, 0, 0)
    assert tuple(replay_record(game.record())["scores"].values()) == game.status.scores


def test_an_amendment_changes_only_the_named_facts_and_outlives_corrections():
    game = played(f"{OPENED}; {SWEEP}; 0 amend 1 elevens 0 1 0")
    assert game.status.scores == (40 + 25 + 20, 5, 0)
    assert played("0 set bid @0 40", game).status.scores == (80 + 25 + 20, 5, 0)
    every_fact = " ".join(fact_words(game.view["sheet"][0]["tally"]))
    assert played(f"0 amend 1 {every_fact}", game).view == game.view


def test_the_open_hand_can_be_amended():
    game = played(f"{OPENED}; {SWEEP}; 0 amend 2 chimera @1 bid 30; 1 play 3; 0 amend 2 twos 0 0 4")
    assert (game.status.phase, game.status.scores) == ("play", (110, 0, 0))
    assert played("0 amend 2 out @2", game).status.scores == (130, -30, 60)


def test_an_amendment_that_would_have_ended_the_game_lets_the_table_choose():
    game = played("0 tally @0 40 @0; 0 tally @0 40 @1; 1 bid 40; 1 play 3; 0 amend 1 traps 1", target=100)
    assert "would_have_ended" in [event.code for event in game.moves[-1].events]
    assert (game.status.over, game.view["earlier_end"]) == (False, {"hand": 1, "seat": 0})
    ended, continued = played("0 finish 1", game), played("0 continue", game)
    assert (ended.status.winners, ended.status.scores) == ((0,), (105, 0, 0))
    assert (continued.status.turn, continued.view["earlier_end"]) == (2, None)
    assert played("0 amend 2 twos 0 1 0", continued).view["earlier_end"] is None
    assert played("0 amend 1 traps 0", game).view["earlier_end"] is None


def test_a_late_answer_does_not_cut_the_next_hand_short():
    game = played("0 tally @0 40 @0; 1 bid 40; 1 play 3; 0 amend 1 traps 1", target=100)
    assert (game.status.over, game.view["earlier_end"]["hand"]) == (False, 1)
    assert played("0 continue; 1 out", game).status.winners == (1,)


def test_finishing_now_lets_all_who_tie_win():
    assert played("0 tally @0 20 @1; 1 bid 20; 2 finish").status.winners == (1, 2)


def test_the_target_changes_also_after_a_win():
    game = played("0 score 400 0 0; 1 set target 800")
    assert (game.status.over, game.view["target"]) == (False, 800)
    assert played("0 set target 300", game).status.winners == (0,)
    assert not played("0 bid 40; 0 set target 300", game).status.over


def test_scores_go_with_players_who_change_seats():
    game = played(f"0 score 1 2 3; {OPENED}; {SWEEP}; 0 tally @1 30 @2 twos 1 0 0")
    swapped = played("0 swap @0 @2", game)
    assert (swapped.status.scores, swapped.lineup.names) == (
        game.status.scores[::-1],
        game.lineup.names[::-1],
    )
    assert played("0 amend 2 bid 40", swapped).status.scores[2] == game.status.scores[0] + 40


def test_a_long_game_takes_memory_in_proportion():
    def kept(hands):
        states = [played(target=10_000).state]
        tracemalloc.start()
        for _ in range(hands):
            states.append(RULES.apply(states[-1], 0, ("score", "1", "0", "0"), None).state)
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return size

    assert kept(2000) < 20 * kept(200)
    assert played("0 tally @0 20 @0").status.attempts == ()


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("0 out", "still_bidding"),
        (f"{OPENED}; 0 play 9 9; 1 play 7 ?", "too_low"),
        (f"{OPENED}; 0 play ? ?; 1 play 7", "cannot_follow"),
        (f"{OPENED}; 0 play 3 7 ?", "not_a_combination"),
        (f"{FORCED}; 1 play 3; 2 bid 30", "bidding_over"),
        (f"{FORCED}; 2 bid 20", "bid_too_low"),
        ("0 tally @0 20 @0 idle 2 twos 0 1 0", "idle_but_scored"),
        ("0 tally @0 20 @0 idle 1 twos 0 1 0 elevens 0 0 1", "idle_but_scored"),
        ("0 tally @0 20 @1 idle 2", "idle_but_scored"),
        ("0 tally @0 20 @0 idle 2 traps 6", "too_many_traps"),
        ("0 tally @0 20 @0 idle 2; 0 amend 1 elevens 0 0 1", "idle_but_scored"),
        ("0 tally @0 20 @0 bid 30", "bad_form"),
        ("0 score 1 2 3; 0 amend 1 twos 1 0 0", "result_unknown"),
        ("0 amend 1 out @1", "result_unknown"),
        ("0 amend 2 bid 20", "no_such_hand"),
        ("0 score 1 2 3; 0 finish 1", "no_earlier_end"),
        ("0 finish; 0 finish", "game_over"),
        ("0 set target 0", "bad_option"),
        (f"{OPENED}; 0 play 3; 0 swap @0 @1", "swap_in_mid_hand"),
    ],
)
def test_refusals(moves, code):
    assert refusal(moves) == code


def test_a_tally_after_a_fifth_2_was_let_stand_replays():
    game = played("0 bid 40; 0 play 2 2 2; 1 pass; 2 pass; 0 stand play 2 2; 0 tally @0 40 @0")
    replayed = replay_record(game.record())
    assert (replayed["error"], tuple(replayed["scores"].values())) == (None, game.status.scores)
