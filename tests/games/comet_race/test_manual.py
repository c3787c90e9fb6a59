import re
from pathlib import Path

from benchmarks.comet_race import SHELVES
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.corrections import CORRECTIONS
from companion.games.comet_race.rules.referee import VERBS
from companion.games.comet_race.wording.cards import catalogue
from companion.table.records import replay

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "comet-race-words.md").read_text(encoding="utf-8")


def test_example_record_replays():
    result = replay(re.search(r"```\n(game:.*?)```", MANUAL, re.DOTALL)[1], SHELVES)
    assert result.error is None and result.status.scores == (1, 1)


def test_every_word_is_in_the_manual():
    words = [*VERBS, *CORRECTIONS, *(option.name for option in RULES.options)]
    words += [card.rstrip("23456") for card in CARDS]
    assert [word for word in words if not re.search(f"`(set )?{word}", MANUAL)] == []


def test_the_players_page_has_every_card_by_both_names():
    page = (DOCS / "comet-race.md").read_text(encoding="utf-8")
    cards = [card for card in catalogue() if "abracadabra" not in card.id]
    assert [card.id for card in cards if f"| {card.printed} | {card.name} |" not in page] == []
