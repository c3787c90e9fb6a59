import csv
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import check_play
from companion.games.chimera.rules.cards import COPIES, parse_cards
from companion.games.chimera.rules.combinations import KINDS, SHAPES, Wild, beats, readings
from companion.games.chimera.rules.completions import next_cards
from tests.games.chimera import referee

DECK = [card for card, copies in COPIES.items() for _ in range(copies)]
wilds = st.builds(Wild, st.booleans(), st.booleans(), st.booleans())


def near_play(chance):
    """A combination with perhaps a card or two changed, since random sets are almost never close to one."""
    shape = chance.choice(SHAPES)
    top, deck, cards = chance.choice(shape.ranks), DECK.copy(), []
    wanted = [rank for rank in range(top - shape.length + 1, top + 1) for _ in range(shape.width)]
    for _group in range(shape.groups):
        wanted += [chance.choice(DECK)] * shape.group_size
    for _change in range(chance.randrange(3)):
        wanted[chance.randrange(len(wanted))] = chance.choice([14, 14, chance.choice(DECK)])
    for card in wanted:
        if card in deck:
            cards.append(deck.pop(deck.index(card)))
    return tuple(sorted(cards))


def test_readings_agree_with_a_brute_force_referee():
    chance, kinds = random.Random(1), set()
    for _ in range(4000):
        cards, wild = near_play(chance), Wild(*(chance.random() < 0.25 for _ in range(3)))
        found = readings(cards, wild)
        assert {reading[:2] for reading in found} == referee.readings(cards, **vars(wild)), (cards, wild)
        assert len(set(found)) == len(found)
        assert found == sorted(found, key=lambda reading: (KINDS.index(reading.kind), -reading.rank))
        kinds |= {reading.kind for reading in found}
    assert kinds >= set(KINDS) - {"flight"}


def test_beating_agrees_with_the_referee():
    chance = random.Random(2)
    every = {reading for _ in range(600) for reading in readings(near_play(chance))} | set(readings((14, 15)))
    for one in every:
        for other in every:
            assert beats(one, other) == referee.beats(one, one.size, other, other.size)


@settings(max_examples=25)
@given(st.randoms(use_true_random=False), wilds, st.booleans())
def test_completions_reach_exactly_the_legal_plays(chance, wild, follow):
    pool = sorted({*chance.sample(range(1, 14), 2), *range(low := chance.randint(1, 11), low + 3), 14, 15})
    cards = chance.sample([card for card in DECK if card in pool], 10)
    unseen, most = {card: cards.count(card) for card in COPIES}, chance.randint(1, 10)
    to_beat = next(iter(readings(near_play(chance))), None) if follow else None
    legal = {
        play
        for play in referee.plays(cards)
        for reading in referee.readings(play, **vars(wild))
        if len(play) <= most and (not to_beat or referee.beats(reading, len(play), to_beat, to_beat.size))
    }
    for start in {play[:length] for play in legal for length in range(len(play) + 1)} | {()}:
        following = {play[len(start)] for play in legal if play[: len(start)] == start and play != start}
        assert next_cards(start, unseen, most, to_beat, wild) == sorted(following)


@pytest.mark.parametrize(
    ("cards", "kind", "rank"),
    [
        ("5 5 5 P", "triple_single", "5"),
        ("5 5 5 5 P", "triple_pair", "5"),
        ("5 5 5 P 6 7", "four_singles", "5"),
        ("4 4 4 5 5 5 P C", "triple_run_singles", "5"),
        ("3 4 5 6 P", "straight", "7"),
        ("3 3 4 4 P", "triple_pair", "4"),
        ("3 3 3 4 4 4 5 5 5 6 6 6", "triple_run", "6"),
        ("C P", "flight", "C"),
        ("H H H H", "trap", "H"),
    ],
)
def test_a_leaders_default_reading(cards, kind, rank):
    assert check_play(cards)["readings"][0] == {"kind": kind, "rank": rank, "size": len(cards.split())}


@pytest.mark.parametrize("cards", ["12 12 12 H H H", "12 H 1 2 3", "H P", "9 10 11 12 H", "7 7 7 7 7", "P P"])
def test_what_is_no_play(cards):
    assert check_play(cards)["legal"] is False


@pytest.mark.parametrize(
    ("over", "cards", "wins"),
    [
        ("C P", "2 2 2 2", False),
        ("H H", "12 12", False),
        ("10 10", "6 6 6 6", True),
        ("6 6 6 6", "H H", False),
        ("4 9 9 9", "3 10 10 10", True),
        ("2 3 4 5 6", "3 4 5 6 P", True),
        ("3 4 5 6 7", "4 5 6 7 8 9", False),
    ],
)
def test_where_referees_go_wrong(over, cards, wins):
    assert check_play(cards, over)["beats"] is wins


def test_a_refusal_is_in_a_players_words():
    assert check_play("5 5", "9 9")["message"] == "A pair of 5s doesn't beat a pair of 9s"
    assert check_play("7 7 7 7 7")["message"] == "There are only four 7s"


@pytest.mark.parametrize("typed", ["3,3,3,H", "h 3 3 3", "３　３　３　Ｋ", "3、3、3、英雄", " 3  3 3 hero "])
def test_cards_as_people_type_them(typed):
    assert check_play(typed) == check_play("3 3 3 H")


@given(st.text(max_size=30), st.none() | st.text(max_size=10))
def test_any_text_gets_an_answer(cards, over):
    answer = check_play(cards, over)
    assert answer["message"]
    assert answer["legal"] == bool(answer["readings"])


_OUTSIDE_KINDS = {
    **{"solo": "single", "pair": "pair", "trio": "triple", "solo_chain": "straight", "bomb": "trap"},
    **{"pair_chain": "pair_run", "trio_chain": "triple_run", "rocket": "flight"},
    **{
        "trio_solo": "triple_single",
        "trio_solo_chain": "triple_run_singles",
        "four_two_solo": "four_singles",
    },
    **{"trio_pair": "triple_pair", "trio_pair_chain": "triple_run_pairs", "four_two_pair": "four_pairs"},
}


def test_every_play_of_an_outside_engine_is_among_the_readings(shared_data):
    with (shared_data / "chimera" / "combos.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        name = row["rlcard_type"].rstrip("0123456789_")
        length = int(row["rlcard_type"][len(name) + 1 :] or 1)
        kind, cards = _OUTSIDE_KINDS[name], parse_cards(row["cards"].split())
        low = int(row["rlcard_weight"]) + (not name.startswith(("trio_solo", "trio_pair", "four")))
        assert (kind, 15 if kind == "flight" else low + length - 1, len(cards)) in readings(cards), row
    assert len(rows) > 27_000
