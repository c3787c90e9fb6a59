"""The rules of Chimera."""

from companion.games.chimera.rules.game import Chimera

RULES = Chimera()
