"""What happened, and what the game is waiting for."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.base import Event
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.labels import CHOICES, word_label
from companion.games.comet_race.wording.places import cell_name, place_name
from companion.i18n import N_, _, ngettext
from companion.wording.common import Voice, common_event, listed

_EVENTS = {
    "rolled": N_("{seat} rolls {pips}"),
    "roll_again": N_("A tie: {seats} roll again"),
    "skill_chosen": N_("{seat} has the skill {card}"),
    "turn": N_("{seat} is on turn"),
    "turn_skipped": N_("{seat}'s turn is skipped"),
    "die_changed": N_("The die now shows {pips}"),
    "try_again": N_("{seat} needs a 5 or 6, and has one more try"),
    "kept_in_school": N_("{seat} stays in School"),
    "moved": N_("{seat} goes to {cell}"),
    "stayed": N_("{seat} cannot move"),
    "kicked": N_("{seat} kicks {other}"),
    "spared": N_("{seat} kicks nobody"),
    "took_crate": N_("{seat} takes a crate from {shop}"),
    "no_crate": N_("{seat} gets no crate"),
    "stole_crate": N_("{seat} takes a crate from {other}"),
    "lost_crate": N_("{seat} puts a crate back in the box"),
    "blast": N_("{seat} sets off a shop blast"),
    "used": N_("{seat} uses {card}"),
    "cancelled": N_("{seat}'s {card} is cancelled"),
    "unaffected": N_("{seat} is not affected"),
    "copied": N_("{seat} picks up {card}"),
    "exposed": N_("{seat} turns the top card face up"),
    "drew_exposed": N_("The face-up {card} goes to {seat}"),
    "reshuffled": N_("Shuffle the discards into a new pile"),
    "skill_restored": N_("{seat} turns their skill face up"),
    "skill_lost": N_("{seat} turns their skill face down"),
    "stopped": N_("{seat} cannot move for a turn"),
    "silenced": N_("{seat} cannot use equipment for a turn"),
    "blacked_out": N_("{seat} cannot take from shops for a turn"),
    "skipping": N_("{seat} will miss a turn"),
    "extra_roll": N_("{seat} gets another roll"),
    "extra_steps": N_("{seat} moves {count} cells further"),
    "final_race": N_("A tie! {seats} run the final race. Clear away all crates"),
    "final_called_off": N_("The recount calls the final race off"),
    "round_over": N_("Round {number} is over"),
    "blasted": N_("A shop blast!"),
    "clear_ruins": N_("Clear the crates there. Anyone there loses one"),
    "left": N_("{seat} leaves the game"),
    "racer": N_("{seat} races for the team"),
    "prize": N_("Put the last crate on {shop}. Whoever takes it wins"),
    "won": N_("Victory for {seats}!"),
}
_PUT_BACK = {
    "moved": N_("Put {seat} back on {origin}"),
    "took_crate": N_("{seat} puts a crate back on {shop}"),
    "stole_crate": N_("{seat} gives {other} a crate back"),
    "lost_crate": N_("{seat} gets a crate back from the box"),
    "clear_ruins": N_("Put back the crates that were lost there"),
    "final_race": N_("There is no final race. Give everyone their crates back"),
    "prize": N_("Take the last crate off {shop}"),
}
"""What to do with the pieces when an event is taken back."""
_BRIEFLY = {
    "took_crate": N_("Crate: {shop} → {seat}"),
    "stole_crate": N_("Crate: {other} → {seat}"),
    "lost_crate": N_("{seat} loses a crate"),
}
PROMPTS = {
    "first_roll": N_("Who starts?"),
    "roll": N_("{seat} to roll"),
    "school_roll": N_("{seat} rolls for a 5 or 6 to graduate"),
    "blast": N_("{seat} rolls for the number of comets"),
    "go": N_("{seat} to move"),
    "kick": N_("{seat} may kick"),
    "take": N_("{seat} picks a shop to take from"),
    "comet": N_("Draw a comet card and enter its shop"),
    "prize": N_("Shuffle all the comet cards, draw one and enter its shop"),
    "racer": N_("{seat}'s team names its racer"),
    "done": N_("{seat} uses cards or ends the turn"),
    "finish": N_("Nothing is left to play for. Finish the game?"),
    "round": N_("When everyone has had a turn, a comet falls"),
    "won": N_("Who took the last crate?"),
}


def narrate(event: Event, voice: Voice) -> str:
    facts = event.facts
    if event.code == "undone":
        undone = Event(facts["event"], facts["facts"])
        return _put_back(undone, voice) or _("Taken back: {what}").format(what=narrate(undone, voice))
    if event.code == "corrected":
        return _corrected(facts["what"], facts["words"], voice)
    return _filled(_template(event.code, facts.get("count", 0)), facts, voice)


def briefly(events: Sequence[Event], voice: Voice) -> list[str]:
    """For the panel, where a crate that changes hands should take one row, and the comets of a blast one line."""
    fallen = [place_name(event.facts["shop"], voice) for event in events if event.code == "comet"]
    if len(fallen) > 1:
        rest = [event for event in events if event.code not in ("comet", "lost_crate")]
        return [*destroyed(fallen), *briefly(rest, voice)]
    return [
        _filled(_(_BRIEFLY[event.code]), event.facts, voice)
        if event.code in _BRIEFLY
        else common_event(event, voice) or narrate(event, voice)
        for event in events
    ]


def destroyed(shops: Sequence[str]) -> list[str]:
    """Takes their names."""
    return [_("Destroyed: {shops}").format(shops=listed(shops)), _(_EVENTS["clear_ruins"])]


def undoing(events: Sequence[Event], voice: Voice) -> list[str]:
    """What to put back on the table when a move is undone, the last thing first."""
    sentences = (
        narrate(Event(event.facts["event"], event.facts["facts"]), voice)
        if event.code == "undone"
        else _put_back(event, voice)
        for event in reversed(events)
    )
    return list(filter(None, sentences))


def _put_back(event: Event, voice: Voice) -> str:
    """Nothing for an event that moved no piece."""
    facts, count = event.facts, event.facts.get("count", 0)
    if event.code == "comet" and count:
        template = _template("restocked", count)
    elif event.code == "comet":
        template = _("{shop} stands again")
    elif event.code in _PUT_BACK and (event.code != "moved" or "origin" in facts):
        template = _(_PUT_BACK[event.code])
    else:
        return ""
    return _filled(template, facts, voice)


def _corrected(what: str, words: Sequence[str], voice: Voice) -> str:
    labels = [word_label(word, voice) for word in words]
    if what == "crates":
        count = int(words[1])
        template = ngettext("{seat} has {count} crate", "{seat} has {count} crates", count)
        return template.format(seat=labels[0], count=count)
    if what == "transfer":
        return _("A crate moves: {one} → {other}").format(one=labels[0], other=labels[1])
    if what == "mode":
        return _("From here on: {mode}").format(mode=_(CHOICES[f"mode={words[0]}"]))
    shown = labels[:1] if what == "turn" else labels
    return _("Corrected: {what}").format(what=listed([word_label(what, voice), *shown]))


def waiting(view: Mapping[str, Any], voice: Voice) -> str:
    """A line such as “An to roll”, or nothing once the game is over."""
    awaited = view["waiting"]
    if not awaited:
        return ""
    if awaited.get("token", awaited["seat"]) != awaited["seat"]:
        return voice.fill(N_("{seat} moves {other}"), awaited, other=voice.name(awaited["token"]))
    return voice.fill(PROMPTS[awaited["for"]], awaited)


def _template(code: str, count: int) -> str:
    match code:
        case "drew":
            return ngettext("{seat} draws a card", "{seat} draws {count} cards", count)
        case "discarded":
            return ngettext("{seat} discards a card", "{seat} discards {count} cards", count)
        case "took_cards":
            return ngettext(
                "{seat} takes a card from {other}", "{seat} takes {count} cards from {other}", count
            )
        case "recovered":
            return ngettext(
                "{seat} takes a card from the discards", "{seat} takes {count} cards from the discards", count
            )
        case "restocked":
            return ngettext(
                "{shop} stands again. Put its crate back",
                "{shop} stands again. Put its {count} crates back",
                count,
            )
        case "comet" if count:
            return ngettext(
                "A comet destroys {shop}. Take its crate off the board",
                "A comet destroys {shop}. Take its {count} crates off the board",
                count,
            )
        case "comet":
            return _("A comet destroys {shop}")
    return _(_EVENTS[code])


def _filled(template: str, facts: Mapping[str, Any], voice: Voice) -> str:
    phrases = {key: voice.name(facts[key]) for key in ("seat", "other") if key in facts}
    if "seats" in facts:
        phrases["seats"] = listed(map(voice.name, facts["seats"]))
    if "shop" in facts:
        phrases["shop"] = place_name(facts["shop"], voice)
    if "card" in facts:
        phrases["card"] = card_name(facts["card"])
    if "cell" in facts:
        phrases["cell"] = cell_name(facts["cell"], facts["kind"], voice)
    if "origin" in facts:
        phrases["origin"] = cell_name(facts["origin"], facts["origin_kind"], voice)
    return template.format_map({**facts, **phrases})
