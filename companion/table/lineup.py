"""Who plays what, with which options: all that is fixed when a game starts."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import Malformed
from companion.games import rules_for
from companion.games.base import Options, Rules
from companion.games.options import Shelves, check_value, settle_options
from companion.text import folded, normalised
from companion.wording import Voice

LONGEST_NAME = 24
HEADERS = ("game", "players")

_PUNCTUATION = set(",;:#、")
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Lineup:
    game: str
    names: tuple[str, ...]
    options: Options

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.game)

    @property
    def voice(self) -> Voice:
        return Voice(self.names, self.options)

    def with_defaults(self) -> "Lineup":
        """An option that is newer than a stored game has its default."""
        defaults = {option.name: option.default for option in self.rules.options}
        return replace(self, options=defaults | dict(self.options))

    def opening(self) -> Any:
        """The state before the first move. Raises `Refusal` for options that no table could have chosen."""
        options = self.with_defaults().options
        for option in self.rules.options:
            check_value(option, options[option.name])
        return self.rules.start(len(self.names), options)


def line_up(game: str, names: Sequence[str], options: Mapping[str, Any], shelves: Shelves) -> Lineup:
    """Checks and tidies what a table asked for."""
    rules = rules_for(game)
    lineup = Lineup(game, check_names(rules, names), settle_options(rules, options, shelves))
    lineup.opening()
    return lineup


def check_names(
    rules: Rules[Any], names: Sequence[str], key: Callable[[str], str] = folded
) -> tuple[str, ...]:
    """`key` is what must differ between two players."""
    if len(names) not in rules.seats:
        fewest, most = rules.seats[0], rules.seats[-1]
        raise Malformed(
            "player_count", count=len(names), allowed=f"{fewest}–{most}" if most > fewest else most
        )
    cleaned = tuple(clean_name(name) for name in names)
    for seat, name in enumerate(cleaned):
        check_free(name, cleaned[seat + 1 :], key)
    return cleaned


def check_free(name: str, others: Sequence[str], key: Callable[[str], str] = folded) -> None:
    if header_key(name) in HEADERS:
        raise Malformed("reserved_name", name=name)
    if key(name) in map(key, others):
        raise Malformed("same_name", name=name)


def header_key(text: str) -> str:
    return folded(text).replace(" ", "_").replace("-", "_")


def is_plain_text(text: str) -> bool:
    """It stays on its line, and does not turn round the text beside it."""
    return not any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES
        for letter in text
    )


def clean_name(name: str) -> str:
    """A name that a record can hold and give back unchanged. Cleaning it again changes nothing."""
    name = normalised("NFC", name.replace("\ufeff", "")).strip()
    if _PUNCTUATION & set(folded(name)) or name.startswith("//") or not is_plain_text(name):
        raise Malformed("bad_name")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise Malformed("empty_name")
    if len(name) > LONGEST_NAME:
        raise Malformed("long_name", most=LONGEST_NAME)
    return " ".join(name.split())
