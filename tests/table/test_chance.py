from collections import Counter

import pytest

from companion.errors import Refusal
from companion.table.chance import RecordedChance, SecretChance
from tests.support import make

FACES = tuple("123456")


def rolls(secret, count, standing=()):
    chance = SecretChance(secret, standing)
    return "".join(chance.draw("die", FACES) for _roll in range(count))


def test_a_secret_gives_the_luck_that_it_gave_in_format_1():
    assert rolls(b"secret", 12) == "434244352431"


def test_the_die_is_fair_and_each_secret_has_its_own_luck():
    assert all(70 < times < 130 for times in Counter(rolls(b"one", 600)).values())
    assert set(rolls(b"one", 60)) == set(FACES) and rolls(b"one", 12) != rolls(b"two", 12)


def test_only_the_standing_draws_of_the_same_kind_move_the_luck_on():
    standing = [("die", "1"), ("comet", "fish"), ("die", "1")]
    assert rolls(b"one", 10, standing) == rolls(b"one", 12)[2:]


def virtual_rolls(table, count):
    drawn = []
    for _roll in range(count):
        make(table, "0 set turn @0", "0 roll")
        drawn += [value for _kind, value in table.game.moves[-1].move.draws]
    return "".join(drawn)


def test_a_table_draws_from_its_secret_move_after_move_and_undo_brings_the_same_back(table):
    table.start("comet-race", ["An", "Bình"], {"die": "virtual"}, b"secret")
    assert virtual_rolls(table, 12) == rolls(b"secret", 12)
    table.undo()
    assert virtual_rolls(table, 2) == rolls(b"secret", 13)[-2:]


def test_each_game_gets_a_secret_of_its_own(table):
    secrets = {table.start("chimera", ["A", "B", name], {}).game.header.secret for name in "XYZ"}
    assert len(secrets) == 3 and all(len(secret) == 16 for secret in secrets)


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ([], "draw_missing"),
        ([("comet", "1")], "draw_missing"),
        ([("die", "7")], "draw_wrong"),
        ([("die", "1"), ("die", "2")], "draw_unused"),
    ],
)
def test_a_record_must_hold_just_the_draws_that_its_move_makes(written, code):
    chance = RecordedChance(written)
    with pytest.raises(Refusal, match=code):
        chance.draw("die", FACES)
        chance.check_used()
