"""Three simulated people play Chimera."""

from companion.games.chimera.simulator.trial import play

__all__ = ["play"]
