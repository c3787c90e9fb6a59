"""Chimera, a climbing card game for three."""

from companion.games.chimera.rules import Chimera

RULES = Chimera()
