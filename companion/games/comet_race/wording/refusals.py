"""Why a move, a correction or a board was refused."""

from companion.errors import Refusal
from companion.games.comet_race.wording.boards import BOARD_REFUSALS
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.labels import word_label
from companion.games.comet_race.wording.places import place_name
from companion.games.comet_race.wording.sentences import PROMPTS
from companion.i18n import N_
from companion.wording.common import Voice, listed

_REFUSALS = {
    "not_now": N_("Not now. {awaited}"),
    "not_racing": N_("That player is not in the final race"),
    "has_left": N_("That player has left the game"),
    "table_full": N_("The game has only {most} seats"),
    "teams_fixed": N_("One more player would make the teams uneven. Replace a player instead"),
    "not_in_final": N_("That cannot be done in the final race"),
    "no_final_race": N_("There is no final race"),
    "keeper_mode": N_(
        "In keeper mode the companion keeps only the rounds, the comets and the players' crates"
    ),
    "referee_mode": N_("That move is for keeper mode, and this game is refereed"),
    "no_way_back": N_("The tokens and cards were not followed, so this game cannot be refereed again"),
    "not_from_school": N_("{card} cannot be used while you are in School"),
    "before_moving_only": N_("{card} can only be used before you move"),
    "nothing_to_answer": N_("That card answers something that has just happened, and nothing fits"),
    "own_turn_only": N_("{card} can only be used on your own turn"),
    "silenced": N_("You are silenced, so you cannot use equipment"),
    "empty_hand": N_("By the companion's count, you hold no cards"),
    "all_copies_played": N_("Every {card} is in the discards already"),
    "not_your_skill": N_("{card} is not your skill"),
    "skill_used": N_("Your skill is face down"),
    "cannot_move": N_("You are stopped or in School, so that cannot move you"),
    "not_in_school": N_("You have to be in School for that"),
    "blacked_out": N_("The blackout keeps you from taking crates from shops"),
    "no_target": N_("There is nothing to use that on now"),
    "wrong_player": N_("It cannot be {word}. It can be: {allowed}"),
    "wrong_cell": N_("The token cannot go to {word}. It can go to: {allowed}"),
    "wrong_shop": N_("It cannot be {word}. It can be: {allowed}"),
    "wrong_roll": N_("It cannot be {word}. It can be: {allowed}"),
    "wrong_card": N_("“{word}” is not a card that fits here"),
    "unknown_card": N_("“{word}” is neither equipment nor a skill"),
    "unknown_cell": N_("The board has no cell “{word}”"),
    "unknown_shop": N_("There is no shop “{word}”"),
    "unknown_number": N_("A die shows 1 to 6, not “{word}”"),
    "unknown_roll": N_("Write next or last, not “{word}”"),
    "missing_move": N_("The move is empty"),
    "missing_player": N_("Name a player too, as in @0 for the first seat"),
    "missing_cell": N_("Name the cell too"),
    "missing_shop": N_("Name the shop too"),
    "missing_number": N_("Give the die's number too"),
    "missing_card": N_("Name the card too"),
    "word_too_many": N_("The move is complete before “{word}”"),
    "uneven_teams": N_("{players} players do not make two or more teams of {size}"),
    "unknown_correction": N_("After “set” comes one of: {allowed}"),
    "count_range": N_("That count runs from 0 to {most}"),
    "yes_or_no": N_("Write yes or no, not “{word}”"),
    "too_many_crates": N_(
        "That would make more than {most} crates. Use “Move a crate”, or lower another count"
    ),
    "no_crate_there": N_("There is no crate there to move"),
    "cell_occupied": N_("A token stands on cell {cell}. Set its position first"),
    "no_map": N_("Play without a map has no board to change or draw"),
} | BOARD_REFUSALS


def explain(refusal: Refusal, voice: Voice) -> str | None:
    if refusal.code not in _REFUSALS:
        return None
    facts, phrases = refusal.facts, {}
    if refusal.code.startswith("wrong_"):
        phrases["word"] = word_label(facts["word"], voice)
        phrases["allowed"] = listed(word_label(word, voice) for word in facts["allowed"])
    if "awaited" in facts:
        phrases["awaited"] = voice.fill(PROMPTS[facts["awaited"]], facts)
    if "card" in facts:
        phrases["card"] = card_name(facts["card"])
    if "kind" in facts:
        phrases["kind"] = place_name(facts["kind"])
    if "shops" in facts:
        form = "{name}" if facts.get("without_ids") else "{name} ({id})"  # a board file needs the ids
        phrases["shops"] = listed(form.format(name=place_name(shop), id=shop) for shop in facts["shops"])
    return voice.fill(_REFUSALS[refusal.code], facts, **phrases)
