"""Chimera is played with whichever deck the table has chosen: what its faces mean, and how it is taught."""

import re

from companion.errors import Malformed
from companion.games.base import Options
from companion.games.chimera.rules.cards import COPIES, POKER_ORDERS, TEXT, parse_card
from companion.games.chimera.wording import card_name
from companion.i18n import _
from companion.text import folded
from companion.watch.syllabus import Syllabus
from companion.wording import Voice

_JOKERS = {"black": "P", "red": "C"}
_COPIES = {TEXT[card]: copies for card, copies in COPIES.items()}


def meaning(face: str, suit: str | None, poker_order: str = "ace_low", *, taught: bool) -> str | None:
    """The Chimera card that a face stands for, if any.

    A taught label is a card, with or without a note after it: `7`, `hero`, `7 jade`, `7_red`, `QS`.
    """
    if not taught:
        if face == "joker":
            return _JOKERS.get(suit or "")
        return TEXT[POKER_ORDERS[poker_order].index(face) + 1]
    label = re.sub(r"^pi[ _-]", "pi", folded(face))
    word = re.sub(r"^([0-9]+|[ajqk])[cdhs]$", r"\1", re.split(r"[ _-]", label)[0])
    try:
        return TEXT[parse_card(word)]
    except Malformed:
        return None


def _instruction(label: str, missing: int) -> str:
    card = card_name(label, Voice())
    if _COPIES[label] == 1:
        return _("Show the {card} by itself").format(card=card)
    if missing < _COPIES[label]:
        return _("{missing} more of {card} to show").format(card=card, missing=missing)
    return _("Lay out every {card}, all four apart").format(card=card)


def syllabus(options: Options) -> Syllabus:
    return Syllabus(None, _COPIES, _instruction)
