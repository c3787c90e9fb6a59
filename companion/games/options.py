"""Checks the options that a table chose against those that its game has."""

from collections.abc import Mapping
from typing import Any, Protocol

from companion.errors import Malformed
from companion.games.base import Option, Rules, parse_number
from companion.text import folded

_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_DEEPEST = 16


class Shelf(Protocol):
    """Where the documents of a `shelved` option are kept."""

    def names(self) -> list[str]: ...

    def load(self, name: str) -> dict[str, Any]: ...


Shelves = Mapping[str, Shelf]
"""By the name of the option."""


def settle_options(rules: Rules[Any], chosen: Mapping[str, Any], shelves: Shelves) -> dict[str, Any]:
    """Every option of the game: the chosen value, which may be text, or else the default."""
    for name in chosen:
        find_option(rules, name)
    return {
        option.name: settle_value(option, chosen.get(option.name, option.default), shelves)
        for option in rules.options
    }


def find_option(rules: Rules[Any], name: str) -> Option:
    for option in rules.options:
        if option.name == name:
            return option
    raise Malformed("unknown_option", name=name, known=[option.name for option in rules.options])


def settle_value(option: Option, value: Any, shelves: Shelves) -> Any:
    if option.shelved and isinstance(value, dict):
        if shallow(value) != value:
            raise Malformed("deep_document", name=option.name, most=_DEEPEST)
        return value
    if isinstance(value, str):
        if option.shelved:
            return shelves[option.name].load(value)
        value = _from_text(option, folded(value))
    check_value(option, value)
    return value


def check_value(option: Option, value: Any) -> None:
    """For a value as a game keeps it: no text stands for a number, and no name for a document."""
    kind = dict if option.shelved else type(option.default)
    if type(value) is not kind or (option.choices and value not in option.choices):
        raise Malformed("bad_option", name=option.name, value=str(value)[:40], allowed=_allowed(option))


def shallow(value: Any, depth: int = _DEEPEST) -> Any:
    """A JSON value without what is nested too deeply to be stored and read again with certainty."""
    if isinstance(value, dict):
        return {key: shallow(inner, depth - 1) for key, inner in value.items()} if depth else None
    if isinstance(value, list):
        return [shallow(inner, depth - 1) for inner in value] if depth else None
    return value


def _from_text(option: Option, text: str) -> bool | int | str:
    if isinstance(option.default, bool):
        return _FLAGS.get(text, text)
    if isinstance(option.default, int):
        try:
            return parse_number(text)
        except Malformed:
            return text
    return text


def _allowed(option: Option) -> str:
    if isinstance(option.choices, range):
        return f"{option.choices[0]}–{option.choices[-1]}"
    return ", ".join(map(str, option.choices or ("yes", "no")))


def option_values(option: Option, shelves: Shelves) -> list[int | str]:
    """The values to show in a menu."""
    return [*shelves[option.name].names()] if option.shelved else [*(option.usual or option.choices)]
