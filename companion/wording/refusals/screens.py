"""Refusals of what is asked on the shared screens."""

from companion.i18n import N_

REFUSALS = {
    "game_running": N_("A game is being played. Pause it? It can be resumed later."),
    "opening_gone": N_("Those cards or that board are no longer here. Choose again"),
}
