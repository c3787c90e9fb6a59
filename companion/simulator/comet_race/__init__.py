"""Three to six simulated people play Comet Race on our board."""

from companion.simulator.comet_race.party import play

__all__ = ["play"]
