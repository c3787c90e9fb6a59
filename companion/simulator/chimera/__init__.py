"""Three simulated people play Chimera."""

from companion.simulator.chimera.party import play

__all__ = ["play"]
