import re
from pathlib import Path

from benchmarks.comet_race import SHELVES
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.corrections import CORRECTIONS
from companion.games.comet_race.rules.moves import MOVES
from companion.table.records import replay

MANUAL = (Path(__file__).parents[3] / "docs" / "comet-race.md").read_text(encoding="utf-8")


def test_example_record_replays():
    result = replay(re.search(r"```\n(game:.*?)```", MANUAL, re.DOTALL)[1], SHELVES)
    assert result.error is None and result.status.scores == (1, 1)


def test_every_word_is_in_the_manual():
    words = [*MOVES, *CORRECTIONS, *(option.name for option in RULES.options)]
    words += [card.rstrip("23456") for card in CARDS]
    assert [word for word in words if not re.search(f"`(set )?{word}", MANUAL)] == []
