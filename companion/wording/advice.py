"""What to change about a camera that does not read well."""

from companion.i18n import N_, _

_ADVICE = {
    "dark": N_("Too dark: add a lamp"),
    "glare": N_("Too much glare: move the lamp to the side"),
    "blurred": N_("Blurred: focus the camera, and make its stand steady"),
    "small": N_("The cards are too small: lower the camera"),
    "no_cards": N_("Lay a few cards in the play area to try it"),
    "no_board": N_("The camera does not see the board"),
    "hidden_cells": N_("Some cells are covered, or outside the picture"),
    "spot_on_board": N_("The card spot overlaps the board: move one of them"),
    "mirrored": N_("The picture is mirrored: turn mirroring off in the camera's own settings"),
    "outside": N_("Something lies outside the play area: widen it, or play nearer the middle"),
    "wrong_deck": N_("The chosen deck cannot read these cards: choose another, or teach this one"),
    "slow": N_("Reading is slow: each play will take that long to show. Make the play area smaller"),
    "unread": N_("Lower the camera, point it straight down, and light the table evenly"),
}


def advice_on(code: str) -> str:
    return _(_ADVICE[code])
