"""A corrected hand scores like the same hand entered rightly."""

import random
from functools import cache

import pytest

from companion import replay_record
from companion.errors import Refusal
from companion.games.chimera.rules.cards import TEXT, UNKNOWN, card_words
from tests.games.chimera.playing import OPENED, SWEEP, dealt_plays, played, refusal, with_plays

SEEDS = range(9)


@cache
def true_hand(seed):
    chimera = seed % 3
    return chimera, dealt_plays(random.Random(seed), chimera)


def written(cards):
    return " ".join(card_words(cards))


def entered_anyhow(game, plays):
    """As `with_plays`, at a table that lets stand whatever its mistake has made illegal."""
    for seat, cards in plays:
        try:
            game = with_plays(game, [(seat, cards)])
        except Refusal:
            game = game.after(seat, ("stand", "play", *card_words(cards)))
    return game


def mistakes(chance, plays):
    """Each is a wrong list of plays, the index from which it differs, and the correction."""
    index = chance.randrange(len(plays))
    before, (seat, cards), after, number = plays[:index], plays[index], plays[index + 1 :], index + 1
    other = (seat + chance.choice((1, 2))) % 3
    misread = tuple(sorted((*cards[:-1], chance.choice(list(TEXT)))))
    yield [*before, (other, cards), *after], index, f"give {number} @{seat}"
    yield [*before, (seat, misread), *after], index, f"edit {number} {written(cards)}"
    yield [*before, (seat, cards[:1]), *after], index, f"edit {number} {written(cards)}"
    yield [*before, (seat, (*cards[:-1], UNKNOWN)), *after], index, f"edit {number} {written(cards)}"
    yield [*before, *after], index - 1, f"insert {number} @{seat} {written(cards)}"
    yield [*before, (other, (chance.choice((2, 11, 7)),)), (seat, cards), *after], index, f"strike {number}"


def shown(game):
    plays = [{key: play[key] for key in play if key != "id"} for play in game.view["plays"]]
    return game.status.scores, game.view["sheet"], plays


@pytest.mark.parametrize("seed", SEEDS)
def test_every_correction_gives_the_hand_as_it_was_really_played(seed):
    chance, (chimera, plays) = random.Random(seed), true_hand(seed)
    opened = played(f"{chimera} bid 40")
    right, tried = with_plays(opened, plays), 0
    for wrong, index, correction in (found for _ in range(4) for found in mistakes(chance, plays)):
        # The mistake is noticed some plays later, or when the hand has ended by its count.
        game, count = entered_anyhow(opened, wrong[: index + 1]), index + 1
        noticed = chance.randint(count, len(wrong))
        while count < noticed and not game.view["sheet"]:
            game, count = entered_anyhow(game, wrong[count : count + 1]), count + 1
        game = played(f"0 {correction}", game)
        if game.state.hand.passes:
            continue  # the passes before a struck last play stand, and are for Undo
        game = with_plays(game, wrong[count:])
        assert shown(game) == shown(right), correction
        tried, record = tried + 1, game.record()
    assert tried >= 18
    assert tuple(replay_record(record)["scores"].values()) == right.status.scores


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wrong_bid_or_tally_is_corrected_at_any_time(seed):
    chance, (chimera, plays) = random.Random(seed), true_hand(seed)
    right = with_plays(played(f"{chimera} bid 40"), plays)
    for count in (chance.randrange(len(plays)), len(plays)):
        game = with_plays(played(f"0 set bid @{chimera} 20"), plays[:count])
        assert shown(with_plays(played(f"0 set bid @{chimera} 40", game), plays[count:])) == shown(right)
    game = entered_anyhow(played(f"{(chimera + 1) % 3} bid 40"), plays[:3])
    game = played(f"0 set bid @{chimera} 40", game)
    assert with_plays(game, plays[3:]).view["sheet"] == right.view["sheet"]

    facts = right.view["sheet"][0]["tally"]
    told = f"chimera @{chimera} bid 40 out @{facts['out']} traps {facts['traps']} flight {facts['flight']}"
    told += f" idle {facts['idle']} twos {written_counts(facts['twos'])}"
    told += f" elevens {written_counts(facts['elevens'])}"
    for wrongly in ("0 tally @1 20 @2 twos 1 1 1", "0 score 5 5 5", f"{OPENED}; {SWEEP}"):
        game = played(f"{wrongly}; 0 score 1 2 3; 0 amend 1 {told}")
        assert game.view["sheet"] == [*right.view["sheet"], played("0 score 1 2 3").view["sheet"][0]]


def written_counts(counts):
    return " ".join(map(str, counts))


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_two_mistakes_are_corrected_in_either_order(seed):
    chance, (chimera, plays) = random.Random(seed), true_hand(seed)
    opened = played(f"{chimera} bid 40")
    first = chance.randrange(3)
    wrong = [*plays[:6]]
    wrong[first] = (plays[first][0], (13,))
    wrong[first + 1] = ((plays[first + 1][0] + 1) % 3, plays[first + 1][1])
    game = entered_anyhow(opened, wrong)
    edit = f"0 stand edit {first + 1} {written(plays[first][1])}"
    give = f"0 give {first + 2} @{plays[first + 1][0]}"
    for corrections in (f"{edit}; {give}", f"{give}; {edit}"):
        assert shown(with_plays(played(corrections, game), plays[6:])) == shown(with_plays(opened, plays))


def test_a_play_given_back_to_the_leader_starts_a_new_trick():
    game = played("0 bid 40; 0 play 2; 1 play 5; 0 give 2 @0; 1 play 9; 1 out")
    assert game.status.scores == (-40 + 10, 20, 20)


def test_a_lead_given_to_the_next_player_joins_the_trick():
    game = played("0 bid 40; 0 play 2; 1 pass; 2 pass; 0 play 5; 0 give 2 @1; 1 out")
    assert game.status.scores == (-40, 20 + 10, 20)


def test_plays_after_an_earlier_going_out_do_not_count():
    shed = "0 play 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10; 1 pass; 2 pass"
    game = played(f"0 bid 40; {shed}; 0 play 1; 1 play 2; 2 play 11; 0 stand edit 2 1 1 1 1")
    assert game.status.scores == (80 + 25 + 50, 0, 0)
    assert len(game.view["plays"]) == 2
    assert len(played("0 edit 2 1", game).view["plays"]) == 4


def test_points_by_hand_name_nobody_as_going_out_unless_they_are_the_same():
    game = played(f"{OPENED}; {SWEEP}", target=20)
    assert played("0 rescore 1 110 0 0", game).view["sheet"] == game.view["sheet"]
    rescored = played("0 rescore 1 -20 30 20", game)
    assert (rescored.view["sheet"][0]["out"], rescored.status.attempts) == (None, ())


def test_an_amended_result_changes_who_went_out_and_the_bids_won():
    game = played(f"{OPENED}; {SWEEP}; 0 amend 1 out @1 twos 0 2 0", target=20)
    assert (game.status.scores, game.status.attempts) == ((-20, 40, 20), ((0, 20, False),))


def test_a_play_keeps_its_id_and_the_record_holds_its_position():
    game = played(f"{OPENED}; 0 play 3; 1 pass; 2 play 9")
    nine = game.view["plays"][1]["id"]
    game = played(f"0 insert #{nine} @1 5; 0 edit #{nine} 10", game)
    assert [(play["id"], play["cards"]) for play in game.view["plays"]] == [
        (1, ["3"]),
        (3, ["5"]),
        (nine, ["10"]),
    ]
    assert game.record().endswith("An: insert 2 @1 5\nAn: edit 3 10\n")


def test_a_chosen_reading_outlives_other_corrections():
    game = played(f"{OPENED}; 0 play 9; 1 pass; 2 pass; 0 play 3 4 5 6 P as straight 6; 0 edit 1 8")
    assert game.view["to_beat"]["rank"] == "6"


def test_a_hand_whose_successor_has_begun_is_rescored_and_not_reopened():
    game = played(f"{OPENED}; {SWEEP}; 1 bid 20; 0 edit 1 3 3 4 4 5 5")
    assert (game.status.scores, game.status.turn, game.view["sheet"][0]["guessed"]) == ((90, 0, 0), 2, True)


def test_a_play_that_was_allowed_to_stand_is_marked():
    game = played(f"{OPENED}; 0 play 9; 1 stand play 4; 2 play 5; 0 pass; 1 pass; 1 stand play 6")
    assert [play["illegal"] for play in game.view["plays"]] == [False, True, False, True]
    assert played(f"{OPENED}; 0 play C; 1 pass; 2 pass; 0 stand play C").view["plays"][1]["illegal"]


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("0 insert 1 @0 3", "still_bidding"),
        (f"{OPENED}; 0 play 5; 0 insert 3 @1 7", "no_such_play"),
        (f"{OPENED}; 0 play 5; 0 insert 2 @1 4", "too_low"),
        (f"{OPENED}; 0 play 5; 1 pass; 2 play 7; 0 insert 2 @1 9", "breaks_next_play"),
        (f"{OPENED}; 0 play 5; 0 insert 2 @0 3 4", "not_a_combination"),
        (f"{OPENED}; 0 play 5; 0 strike 1; 0 strike #1", "play_gone"),
        ("0 set bid @0 25", "no_such_bid"),
        ("0 tally @0 20 @0 idle 2 twos 1 0 0; 0 set bid @1 20", "idle_but_scored"),
    ],
)
def test_refusals(moves, code):
    assert refusal(moves) == code
