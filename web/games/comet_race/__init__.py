"""Comet Race on the phone page."""

from companion.i18n import N_
from web.games import MenuScreen

SCREENS = (MenuScreen("boards", N_("Boards"), "boards/screen.js"),)
