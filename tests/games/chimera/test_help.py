"""What the page is told of plays and combinations."""

import pytest

from tests.support import make

GONE = ("0 bid 40", "0 play H H H", "1 pass", "2 pass", "0 play P", "1 pass", "2 pass", "0 play 11 11")


def test_the_table_lists_the_plays_until_the_next_lead(guest, chimera):
    make(chimera, "0 bid 40", "0 play ? 7", "1 out", "2 bid 40")
    assert guest.get("/api/table").json["plays"] == [{"seat": 0, "cards": ["7", "?"], "sure": True}]
    make(chimera, "2 play 3")
    assert guest.get("/api/table").json["plays"] == [{"seat": 2, "cards": ["3"], "sure": True}]


def test_only_plays_that_can_still_be_made_are_ticked(guest, chimera):
    make(chimera, *GONE)
    kinds = guest.get("/page/chimera/combinations").json["kinds"]
    assert [kind["cards"] for kind in kinds if kind["beats"]] == [["12", "12"], ["1", "1", "1", "1"]]
    make(chimera, "1 play 12 12")
    kinds = guest.get("/page/chimera/combinations").json["kinds"]
    assert [kind["name"] for kind in kinds if kind["beats"]] == ["Trap"]


@pytest.mark.parametrize(
    ("query", "good", "message"),
    [
        ({"cards": "12 12"}, True, "A pair of 12s beats a pair of 11s"),
        ({"cards": "H H"}, False, "There are only four Heroes, with 3 already played"),
        ({"cards": "H H", "move": "play"}, False, "There are only four Heroes, with 3 already played"),
        ({"cards": "H H", "move": "edit #1"}, True, "A pair of Heroes"),
        ({"cards": "4", "move": "score 1 2"}, False, None),
        ({"cards": "x"}, False, None),
    ],
)
def test_cards_are_tried_against_this_hand(guest, chimera, query, good, message):
    make(chimera, *GONE)
    seq, answer = chimera.now.seq, guest.get("/page/chimera/check", query_string=query).json
    assert (answer["good"], chimera.now.seq) == (good, seq)
    assert message in (None, answer["message"])
