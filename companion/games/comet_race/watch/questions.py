"""The camera's questions: how they are made as data, and how they are worded."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from companion.errors import Refusal
from companion.games.comet_race.deck import card_title
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.wording.labels import word_label
from companion.games.comet_race.wording.places import cell_name, place_name
from companion.i18n import N_, _
from companion.table.questions import Question
from companion.wording import Voice, explain
from companion.wording.common import listed

Facts = Mapping[str, Any]

TOKEN_COLOURS = {
    "red": N_("{name} has the red token"),
    "orange": N_("{name} has the orange token"),
    "yellow": N_("{name} has the yellow token"),
    "green": N_("{name} has the green token"),
    "blue": N_("{name} has the blue token"),
    "purple": N_("{name} has the purple token"),
    "pink": N_("{name} has the pink token"),
    "brown": N_("{name} has the brown token"),
    "black": N_("{name} has the black token"),
    "grey": N_("{name} has the grey token"),
    "white": N_("{name} has the white token"),
}
_KEYS = {
    "yes": N_("Yes"),
    "no": N_("No"),
    "ok": N_("OK"),
    "set": N_("Set"),
    "comet": N_("Set, and a comet falls"),
    "who": N_("Who?"),
    "nobody": N_("Nobody"),
    "done": N_("Done"),
    "skip": N_("Skip"),
    "back": N_("Back"),
    "allow": N_("Allow"),
    "drop": N_("None"),
}
"""The choices that are not words of the game."""
_OF_A_CARD = {
    "again": N_("Was it played just now?"),
    "who": N_("Who played it?"),
    "card": N_("Which card?"),
    "player": N_("Which player?"),
    "cell": N_("Move the token, or pick the cell"),
    "shop": N_("Which shop?"),
    "number": N_("Which number?"),
    "roll": N_("Which roll?"),
}


def ask(
    code: str, facts: Facts, choices: Iterable[Any], kind: Literal["score", "illegal", "notice"] = "score"
) -> Question:
    """A choice is a key, a word of the game or a `place`. The question equals its stored copy."""
    facts, choices = json.loads(json.dumps([facts, list(choices)]))
    return Question(code, facts, tuple(choices), kind)


def place(world: World, cell: str) -> list[str]:
    """A cell with its kind, since a question is worded without the board."""
    return [cell, world.board.kind(cell)]


def word_question(question: Question, voice: Voice) -> tuple[str, list[str]]:
    sentences = _SENTENCES[question.code](question.facts, voice)
    return " · ".join(sentences), [_label(choice, voice) for choice in question.choices]


def _label(choice: str | list[str], voice: Voice) -> str:
    if isinstance(choice, list):
        return cell_name(choice[0], choice[1], voice)
    return _(_KEYS[choice]) if choice in _KEYS else word_label(choice, voice)


def _difference(facts: Facts, voice: Voice) -> list[str]:
    sentences = []
    walker, steps, reach = facts["miscount"] or (None, 0, [])
    for seat, seen, expected in facts["tokens"]:
        message = _("{name} is on {cell}, not {expected}")
        if seat == walker:
            message = _("{name} cannot reach {cell} with {steps}. The token may go to: {cells}")
        places = {"cell": _label(seen, voice), "expected": _label(expected, voice), "cells": listed(reach)}
        sentences.append(message.format(name=voice.name(seat), steps=steps, **places))
    for shop, count, expected in facts["shops"]:
        message = _("{shop} has {count}, not {expected}")
        sentences.append(message.format(shop=place_name(shop, voice), count=count, expected=expected))
    if gains := [f"{voice.name(seat)} {gain:+}" for seat, gain in facts["gains"]]:
        sentences.append(_("Crates: {changes}").format(changes=listed(gains)))
    if facts["turn"] is not None:
        sentences.append(_("{name} rolls next").format(name=voice.name(facts["turn"])))
    if facts["round_over"]:
        sentences.append(_("A round has ended with no comet"))
    return [*sentences, _("Set the game to the table?")]


def _taker(facts: Facts, voice: Voice) -> list[str]:
    return [_("Who took a crate from {shop}?").format(shop=place_name(facts["shop"], voice))]


def _ruins(facts: Facts, voice: Voice) -> list[str]:
    shops = listed(place_name(shop, voice) for shop in facts["shops"])
    return [_("Take the crates off the ruins: {shops}").format(shops=shops)]


def _hidden(facts: Facts, voice: Voice) -> list[str]:
    names, shops = (
        listed(map(voice.name, facts["seats"])),
        listed(place_name(s, voice) for s in facts["shops"]),
    )
    tokens = [_("The camera does not see the token of {names}").format(names=names)] if names else []
    return (
        [*tokens, _("The camera cannot count the crates of {shops}").format(shops=shops)] if shops else tokens
    )


def _roll(facts: Facts, voice: Voice) -> list[str]:
    message = _("What did {name} roll for the shop blast?") if facts["blast"] else _("Did {name} roll this?")
    return [message.format(name=voice.name(facts["seat"]))]


def _show(facts: Facts, voice: Voice) -> list[str]:
    request = _("{name}: put your token on a cell, or move it to another").format(
        name=voice.name(facts["seat"])
    )
    if facts["too_like"] is not None:
        return [_("That token is too like {name}'s").format(name=voice.name(facts["too_like"])), request]
    if facts["last"]:
        seat, colour = facts["last"]
        return [_(TOKEN_COLOURS[colour]).format(name=voice.name(seat)), request]
    return [request]


def _card(facts: Facts, voice: Voice) -> list[str]:
    title = card_title(facts["card"]) if facts["card"] else _("A card that is new to the camera")
    if facts["asks"] == "refused":
        code, details = facts["refusal"]
        return [title, explain(Refusal(code, **details), RULES.id, voice)]
    if facts["asks"] == "guess":
        return [title, _("Is it {card}?").format(card=card_title(facts["guess"]))]
    return [title, _(_OF_A_CARD[facts["asks"]])]


_SENTENCES: dict[str, Callable[[Facts, Voice], list[str]]] = {
    "difference": _difference,
    "taker": _taker,
    "ruins": _ruins,
    "hidden": _hidden,
    "roll": _roll,
    "show": _show,
    "card": _card,
    "kick": lambda facts, voice: [_("Did {name} kick anyone?").format(name=voice.name(facts["seat"]))],
    "comet": lambda facts, voice: [_("The comet falls before anyone rolls. Press Done")],
    "recount": lambda facts, voice: [
        _("Some play went unseen. Count your crates, and correct any that differ")
    ],
    "board": lambda facts, voice: [_("The camera does not see the board")],
}
