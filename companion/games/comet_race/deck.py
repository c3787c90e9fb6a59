"""Comet Race has a deck of its own, which grows as its cards are played or taught."""

from companion.games.base import Options
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.places import place_name
from companion.i18n import _
from companion.text import folded
from companion.watch.syllabus import Syllabus

DECK = RULES.id
"""The name of the taught deck that holds the game's cards."""
COMET = "comet_"
"""A comet card's label is this and its shop."""


def syllabus(options: Options) -> Syllabus:
    comets = [COMET + shop for shop in SHOPS] if options.get("comets") == "box" else []
    return Syllabus(DECK, dict.fromkeys([*CARDS, *comets], 1), _instruction)


def card_of(face: str | None) -> str | None:
    """The card or the comet card that a taught label stands for. A shop by itself is its comet card."""
    label = folded(face or "").replace(" ", "_").replace("-", "_")
    if label.removeprefix(COMET) in SHOPS:
        return COMET + label.removeprefix(COMET)
    return label if label in CARDS else None


def card_title(card: str) -> str:
    if card.startswith(COMET):
        return _("Comet: {shop}").format(shop=place_name(card.removeprefix(COMET)))
    return card_name(card)


def _instruction(card: str, missing: int) -> str:
    return _("Show this card by itself, on the card spot: {card}").format(card=card_title(card))
