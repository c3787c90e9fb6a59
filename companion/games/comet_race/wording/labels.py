"""Short labels for the words of moves, for conditions and for options."""

import re

from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.places import PLACES, place_name
from companion.i18n import N_, _
from companion.wording.common import Voice

CONDITIONS = {
    "stopped": N_("Stopped"),
    "silenced": N_("Silenced"),
    "blacked_out": N_("Blacked out"),
    "skipping": N_("Misses a turn"),
    "in_school": N_("In School"),
}
CORRECTIONS = {
    "position": N_("Position"),
    "crates": N_("Crates"),
    "transfer": N_("Move a crate"),
    "cards": N_("Cards in hand"),
    "shop": N_("Shop's crates"),
    "ruin": N_("Shop destroyed"),
    "skill": N_("Skill"),
    "skill_used": N_("Skill used"),
    "turn": N_("Whose turn"),
    "prize": N_("The last crate's shop"),
    "mode": N_("Mode"),
    "table": N_("As the table shows"),
    "cell": N_("Kind of cell"),
    "link": N_("Link between cells"),
    "spot": N_("Cell's place"),
    "erased": N_("Cell erased"),
}
OPTIONS = {
    "board": N_("Board"),
    "mode": N_("Mode"),
    "team_size": N_("Teams"),
    "die": N_("Die"),
    "comets": N_("Comets"),
    "draw": N_("Cards drawn a turn"),
    "hand_limit": N_("Hand limit"),
    "school_exit": N_("Cards that leave School"),
    "first_edition": N_("First edition"),
}
CHOICES = {
    "board=comet-town": N_("Comet Town (our own)"),
    "board=no-map": N_("No map"),
    "mode=referee": N_("Referee every move"),
    "mode=keeper": N_("Comets and score only"),
    "team_size=1": N_("No teams"),
    "team_size=2": N_("Teams of 2"),
    "team_size=3": N_("Teams of 3"),
    "die=real": N_("Real die"),
    "die=virtual": N_("Virtual die"),
    "comets=companion": N_("Drawn for you"),
    "comets=box": N_("The box's cards"),
    "hand_limit=0": N_("No limit"),
    "school_exit=test": N_("Only A+ cards"),
    "school_exit=equipment": N_("Any equipment that moves you"),
}
_VERBS = {
    "roll": N_("Roll"),
    "go": N_("Move"),
    "done": N_("Done"),
    "use": N_("Use a card"),
    "kick": N_("Kick"),
    "spare": N_("No kick"),
    "ride": N_("Take the bus"),
    "take": N_("Take a crate"),
    "comet": N_("Comet"),
    "racer": N_("Name the racer"),
    "steal": N_("Steal a crate"),
    "lose": N_("Lose a crate"),
    "moved": N_("I was moved"),
    "first": N_("Who starts"),
    "skill": N_("Skill"),
    "round": N_("End the round"),
    "blast": N_("Shop blast"),
    "finish": N_("Finish"),
    "won": N_("Took the last crate"),
    "join": N_("Joins"),
    "leave": N_("Goes home"),
    "swap": N_("Change seats"),
    "next": N_("The coming roll"),
    "last": N_("The roll just made"),
    "box": N_("Out of the game"),
    "set": N_("Correct"),
    "stand": N_("Let it stand"),
    "yes": N_("Yes"),
    "no": N_("No"),
}
_WORDS = CORRECTIONS | CONDITIONS | _VERBS


def word_label(word: str, voice: Voice) -> str:
    """A word by itself. A number stays as it is, since it may be a roll or a cell."""
    if re.fullmatch("@[0-9]", word):
        return voice.name(int(word[1:]))
    if word in CARDS:
        return card_name(word)
    if word in PLACES:
        return place_name(word, voice)
    return _(_WORDS[word]) if word in _WORDS else word
