"""Three to six simulated people play Comet Race on our board."""

from companion.games.comet_race.simulator.party import play

__all__ = ["play"]
