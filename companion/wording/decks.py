"""The names of decks, in a player's words."""

from companion.i18n import _
from companion.storage.preferences import POKER
from companion.watch.decks import NUMBERED


def deck_title(name: str) -> str:
    return {POKER: _("Poker deck"), NUMBERED: _("Cards numbered 1 to 12")}.get(name, name)
