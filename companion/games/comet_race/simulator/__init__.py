"""Three to six simulated people play Comet Race with the boxed game's kind of board and pieces."""

from companion.games.comet_race.simulator.careless import CarelessParty
from companion.games.comet_race.simulator.onlooker import RaceResult
from companion.games.comet_race.simulator.party import Party
from companion.simulator.rig import Rig, Script


def play(rig: Rig, script: Script) -> RaceResult:
    return (CarelessParty if script.careless else Party)(rig, script).play()
