import json
import random

import pytest

from companion import replay_record
from companion.errors import Malformed, Refusal
from companion.games.chimera.rules.cards import card_words, parse_cards
from companion.wording import explain
from tests.games.chimera import referee
from tests.games.chimera.playing import OPENED, SWEEP, dealt_plays, played, refusal
from tests.support import NAMES


@pytest.mark.parametrize(
    ("calls", "chimera", "bid"),
    [
        ("1 bid 40", 1, 40),
        ("1 pass; 2 pass; 0 bid 20", 0, 20),
        ("0 bid 20; 1 bid 30; 2 pass; 0 pass", 1, 30),
        ("0 pass; 1 bid 20; 2 bid 30; 1 bid 40", 1, 40),
        ("0 pass; 1 pass; 2 pass; 2 pass; 0 pass; 1 pass", 2, 20),
    ],
)
def test_bidding_ends(calls, chimera, bid):
    game = played(calls)
    assert (game.status.phase, game.status.turn, game.view["bid"]) == ("play", chimera, bid)
    assert game.view["left"] == [20 if seat == chimera else 17 for seat in range(3)]


def test_three_passes_deal_again_and_anyone_may_open():
    status = played("0 pass; 1 pass; 2 pass").status
    assert (status.phase, status.turn) == ("bidding", None)


def test_the_house_rule_lets_a_passer_bid_again():
    game = played("0 pass; 1 bid 20; 2 pass; 0 bid 30; 1 pass", rebid=True)
    assert game.status.phase == "bidding"
    assert played("2 pass", game).view["chimera"] == 0


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("0 bid 25", "no_such_bid"),
        ("0 bid 30; 1 bid 30", "bid_too_low"),
        ("0 bid 20; 2 pass", "not_your_turn"),
        ("0 play 3", "still_bidding"),
        (f"{OPENED}; 0 bid 30", "bidding_over"),
        (f"{OPENED}; 0 pass", "leader_must_play"),
        (f"{OPENED}; 1 play 3", "not_your_turn"),
        (f"{OPENED}; 0 play 3 4", "not_a_combination"),
        (f"{OPENED}; 0 play 3 3; 1 play 4", "other_kind"),
        (f"{OPENED}; 0 play 3 3; 1 play 3 3", "too_low"),
        (f"{OPENED}; 0 play 7 7 7; 1 pass; 2 pass; 0 play 7 7", "no_such_card"),
        (f"{OPENED}; 0 play C; 1 play P C", "no_such_card"),
        (f"{OPENED}; 0 play 3 4 5 6 P as straight 9", "not_that_reading"),
        (
            f"{OPENED}; 0 play 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9; 1 pass; 2 pass; 0 play H H H",
            "too_many_cards",
        ),
        (f"{OPENED}; 0 play 3 3; 1 play 4 4; 0 edit 1 5 5", "breaks_next_play"),
        (f"{OPENED}; 0 edit 1 5", "no_such_play"),
        ("0 rescore 1 0 0 0", "no_such_hand"),
        ("0 tally @0 20 @0 twos 2 2 1", "impossible_count"),
        ("0 score 400 0 0; 0 bid 20", "game_over"),
        ("0 dance", "unknown_move"),
    ],
)
def test_refusals(moves, code):
    assert refusal(moves) == code


def test_poker_letters_are_ambiguous_in_dou_dizhu_order():
    assert refusal(f"{OPENED}; 0 play K", poker_order="dou_dizhu") == "letter_in_other_order"


def test_a_follower_gets_the_highest_reading_and_a_leader_may_choose():
    assert played(f"{OPENED}; 0 play 1 2 3 4 5; 1 play 3 4 5 6 P").view["to_beat"]["rank"] == "7"
    chosen = played(f"{OPENED}; 0 play 3 4 5 6 P as straight 6")
    assert chosen.view["other_readings"] == [{"kind": "straight", "rank": "7", "size": 5}]
    assert played("1 play 3 4 5 6 7", chosen).status.turn == 2


def test_one_play_of_twenty_cards_scores_both_idle_hunters():
    game = played(f"{OPENED}; {SWEEP}")
    assert game.status.scores == (2 * 20 + 2 * 25 + 2 * 10, 0, 0)
    items = [(item["code"], item["points"]) for item in game.view["sheet"][0]["items"]]
    assert items == [("bid_won", 40), ("idle", 50), ("twos", 20)]


def test_a_hunter_goes_out_and_no_bonus_counts():
    game = played(
        "0 bid 40; 0 play 11 11; 1 play H H H H; 2 pass; 0 pass;"
        "1 play 1 2 3 4 5 6 7 8 9 10 11 12; 2 pass; 0 pass; 1 play 2"
    )
    assert game.status.scores == (-40, 20 + 3 * 5 + 2 * 10, 20)


def test_a_shared_lead_plays_another_hand():
    tied = played("0 score 400 400 0")
    assert not tied.status.over
    assert played("0 score -20 20 20", tied).status.winners == (1,)


def test_quick_score_equals_the_counted_hand():
    told = played("0 tally @0 20 @0 idle 2 twos 2 0 0")
    assert told.view["sheet"] == played(f"{OPENED}; {SWEEP}").view["sheet"]


def test_giving_a_play_moves_its_cards_and_the_turn():
    game = played(f"{OPENED}; 0 play 3 3; 1 play 4 4; 0 give 2 @2")
    assert (game.view["left"], game.status.turn) == ([18, 17, 15], 0)


def test_editing_an_earlier_play_changes_the_cards_that_are_gone():
    game = played(f"{OPENED}; 0 play 3 3; 1 play 9 9; 2 pass; 0 edit 1 5 5")
    assert (game.view["unseen"]["3"], game.view["unseen"]["5"], game.status.turn) == (4, 2, 0)


def test_striking_the_last_play_gives_the_turn_back():
    game = played(f"{OPENED}; 0 play 3; 1 pass; 2 play 9; 0 strike 2")
    assert (game.status.turn, game.view["to_beat"]["rank"]) == (2, "3")


def test_correcting_the_last_play_of_a_hand_rescores_or_reopens_it():
    done = played(f"{OPENED}; {SWEEP}")
    higher = played("0 edit 1 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12", done)
    assert higher.status.scores == (100, 0, 0)
    reopened = played("0 edit 1 1 1 2 2 3 3", done)
    assert (reopened.status.phase, reopened.status.scores) == ("play", (0, 0, 0))


def test_a_refused_play_can_stand_and_anything_may_follow_it():
    game = played(f"{OPENED}; 0 stand play 3 4; 1 play 2")
    assert game.view["left"] == [18, 16, 17]


def test_a_misdeal_scores_nothing():
    game = played(f"{OPENED}; 0 play 2 2; 1 misdeal")
    assert (game.status.phase, game.view["sheet"], game.view["unseen"]["2"]) == ("bidding", [], 4)


def test_rescoring_an_earlier_hand_moves_the_totals_and_the_winner():
    game = played("0 score 300 0 0; 0 score 100 50 0")
    assert game.status.winners == (0,)
    corrected = played("0 rescore 1 30 0 0", game).status
    assert (corrected.scores, corrected.over) == ((130, 50, 0), False)


@pytest.mark.parametrize("seed", range(10))
def test_dealt_hands_score_as_the_plain_referee_says(seed):
    chance = random.Random(seed)
    chimera, bid = seed % 3, chance.choice((20, 30, 40))
    game, moves = played(f"0 set bid @{chimera} {bid}"), []
    for seat, cards in dealt_plays(chance, chimera):
        while game.status.turn != seat:
            moves.append((game.status.turn, [], None))
            game = played(f"{game.status.turn} pass", game)
        game = game.after(seat, ("play", *card_words(cards)))
        moves.append((seat, list(cards), game.view["plays"][-1]["reading"]["kind"]))
    assert list(game.status.scores) == referee.score(chimera, bid, moves)


@pytest.mark.parametrize("seed", range(4))
def test_following_the_offers_never_dead_ends_and_the_record_replays(seed):
    chance = random.Random(seed)
    game = played(target=60, rebid=seed == 1, wild_trap=seed == 2, wild_runs_only=seed == 3)
    while not game.status.over:
        seat, words = game.status.turn or 0, ()
        while (offers := game.offers(seat, words)).next and not (offers.complete and chance.random() < 0.4):
            words = (*words, chance.choice(offers.next))
        assert offers.complete
        game = game.after(seat, words)
    assert tuple(replay_record(game.record())["scores"].values()) == game.status.scores


def test_random_words_are_moves_or_refusals_and_corrections_replay():
    chance, game, accepted = random.Random(5), played(target=10_000), set()
    verbs = "play play play pass pass bid edit give strike misdeal score rescore tally stand".split()
    verbs += "insert amend out swap set continue".split()
    arguments = [*"1 1 2 2 3 5 5 11 12 H P C 20 40 @0 @1 @2 as pair play edit".split(), "-5", "twos"]
    arguments += "? ? #3 bid target out chimera idle".split()
    for _ in range(20_000):
        words = (chance.choice(verbs), *chance.choices(arguments, k=chance.randrange(5)))
        try:
            game = game.after(chance.randrange(3), words)
        except Refusal as error:
            assert explain(error, "chimera", game.lineup.voice) != error.code
        else:
            accepted.add(words[0])
            json.dumps(game.view)
            game = (
                game.before() if words[0] in ("misdeal", "score", "out") and chance.random() < 0.95 else game
            )
    assert accepted >= {"play", "edit", "give", "strike", "score", "stand", "insert", "out"}
    assert tuple(replay_record(game.record())["scores"].values()) == game.status.scores


def test_malformed_is_told_from_illegal():
    with pytest.raises(Malformed):
        parse_cards(["13"])


def test_every_game_of_an_outside_engine_replays(shared_data):
    lines = (shared_data / "chimera" / "games.jsonl").read_text().splitlines()
    for outside in map(json.loads, lines):
        moves = [
            f"{NAMES[seat]}: {'' if move == 'pass' else 'play '}{move}" for seat, move in outside["moves"]
        ]
        result = replay_record("\n".join(["game: chimera", "players: An, Bình, Chi", "An: bid 40", *moves]))
        assert result["ok"], result
        cards = [(s, [] if m == "pass" else list(parse_cards(m.split()))) for s, m in outside["moves"]]
        kinds = [(seat, c, min(referee.readings(c))[0] if c else None) for seat, c in cards]
        assert list(result["scores"].values()) == referee.score(0, 40, kinds)
    assert len(lines) == 200
