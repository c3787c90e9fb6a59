"""Three simulated people play Chimera."""

from companion.games.chimera.simulator.party import play

__all__ = ["play"]
