"""What a table is asked before a game of Chimera."""

from companion.actions.decks import ChooseDeck
from companion.games.setup import GameSetup, Opening, Preset
from companion.i18n import N_, _, pgettext
from companion.station import Station
from companion.storage.preferences import POKER
from companion.watch.decks import NUMBERED


def _openings(station: Station) -> list[Opening]:
    """The cards that the table chose last come first."""
    decks = station.decks.choices()

    def opening(name: str, label: str, deck: str, *, poker: bool = False, order: str = "ace_low") -> Opening:
        action = ChooseDeck(deck) if deck in decks else None
        return Opening(name, label, {"poker_order": order, "poker_faces": poker}, action)

    listed = [
        opening(NUMBERED, pgettext("Chimera's deck", "The box's cards"), NUMBERED),
        opening(POKER, _("Poker cards, A low"), POKER, poker=True),
        opening("dou_dizhu", _("Poker, as in Dou Dizhu"), POKER, poker=True, order="dou_dizhu"),
        *(opening(f"deck {deck}", deck, deck) for deck in decks if deck not in (POKER, NUMBERED)),
    ]
    chosen = station.preferences.values.get("deck")
    return sorted(listed, key=lambda option: chosen is None or option.action != ChooseDeck(chosen))


SETUP = GameSetup(
    question=N_("Which cards?"),
    openings=_openings,
    presets=(
        Preset(N_("The box's rules"), {}),
        Preset(N_("Z-Man rules"), {"rebid": True, "wild_runs_only": True}),
    ),
    upfront=("target",),
    changeable=("target",),
    seat_names=(N_("Left"), N_("Mid"), N_("Right")),
    player_moves=("swap",),
)
