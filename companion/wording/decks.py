"""The names of decks, in a player's words."""

from companion.i18n import _
from companion.storage.preferences import POKER


def deck_title(name: str) -> str:
    return _("Poker deck") if name == POKER else name
