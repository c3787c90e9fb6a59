"""A move or a correction built word by word: what to ask next, and the answers to choose from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.games.base import STAND, Offers, Words, seat_word
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.cards import CARDS, DECK_SIZE, SKILLS
from companion.games.comet_race.rules.corrections import BOX, CORRECTIONS, KEEPER_CORRECTIONS, MOST_TURNS, SET
from companion.games.comet_race.rules.referee import USE, VERBS
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.wording import labels
from companion.games.comet_race.wording.cards import catalogue
from companion.games.comet_race.wording.places import cell_name
from companion.i18n import N_, _
from companion.wording.common import Voice

View = Mapping[str, Any]

_QUESTIONS = {
    "verb": N_("What happened?"),
    "what": N_("What is wrong?"),
    "card": N_("Which card?"),
    "skill": N_("Which skill?"),
    "player": N_("Which player?"),
    "cell": N_("Which cell?"),
    "shop": N_("Which shop?"),
    "kind": N_("What kind of cell?"),
    "number": N_("Which number?"),
    "count": N_("How many?"),
    "turns": N_("For how many turns?"),
    "yes|no": N_("Yes or no?"),
    "[yes|no]": N_("Has the round ended?"),
    "roll": N_("Which roll?"),
    "from": N_("From where?"),
    "to": N_("To where?"),
}
_FIXED: dict[str, Iterable[str]] = {
    "shop": SHOPS,
    "skill": SKILLS,
    "kind": KINDS,
    "yes|no": ("yes", "no"),
    "[yes|no]": ("yes", "no"),
}
_OF_THE_MAP = ("cards", "cell", "link")
_MADE_ELSEWHERE = ("spot", "erased", "table", "mode")
"""By the map editor, the camera and the menu."""


@dataclass(frozen=True)
class Choice:
    word: str
    label: str
    place: str | None
    """The kind of cell that it stands for, if any."""
    last: bool
    """Whether it completes the move."""


@dataclass(frozen=True)
class Step:
    words: Words
    """So far. A word with no alternative is filled in, unless it is a card or the last word."""
    said: list[str]
    """The labels of the words that were chosen."""
    kind: str
    question: str
    choices: list[Choice]
    complete: bool
    """Whether `words` may be sent as it is."""
    current: int | None
    """For the correction of a count, the companion's count."""


def next_step(offers: Callable[[Words], Offers], words: Words, view: View, voice: Voice) -> Step:
    """`offers` are those of the seat that moves. After words that do not fit, there are no choices."""
    if words[:1] == (SET,):
        return _Builder(lambda after: _correction_offers(after[1:], view), view, voice).step(words)
    return _Builder(offers, view, voice).step(words)


def cell_kinds(view: View) -> dict[str, str]:
    """By the id of the cell."""
    board = view["board"]
    return {cell["id"]: cell["kind"] for cell in board["cells"]} if board["mapped"] else {k: k for k in KINDS}


class _Builder:
    def __init__(self, offers: Callable[[Words], Offers], view: View, voice: Voice) -> None:
        self._offers = offers
        self._view = view
        self._voice = voice
        self._cells = cell_kinds(view)

    def step(self, words: Words) -> Step:
        offered = self._offers(words)
        if not offered.next:
            return Step(words, [], "", "", [], offered.complete, None)
        kind = _kind_after(words)
        choices = [self._choice(words, word) for word in offered.next]
        if len(choices) == 1 and kind in ("player", "cell") and not (offered.complete or choices[0].last):
            return self.step((*words, choices[0].word))
        if words[-1:] == (USE,):
            choices = _likeliest_first(choices)
        elif kind in ("card", "skill"):
            choices = _as_printed(choices)
        said = [
            self._label(words[:at], word) for at, word in enumerate(words) if word not in (STAND, USE, SET)
        ]
        current = _count_now(words[1], words[2], self._view) if kind == "count" else None
        complete = offered.complete and kind != "roll"
        return Step(words, said, kind, _(_QUESTIONS[kind]), choices, complete, current)

    def _choice(self, before: Words, word: str) -> Choice:
        kind = _kind_after(before)
        place = self._cells[word] if kind == "cell" else word if word in KINDS else None
        return Choice(word, self._label(before, word), place, not self._offers((*before, word)).next)

    def _label(self, before: Words, word: str) -> str:
        if _kind_after(before) == "cell":
            return cell_name(word, self._cells[word], self._voice)
        return labels.word_label(word, self._voice)


def _kind_after(before: Words) -> str:
    match before:
        case ("stand", *rest):
            return _kind_after(tuple(rest))
        case ("set", what, *given):
            return _usage(what)[len(given)]
        case ("use", card, *given):
            return CARDS[card].ways[0].slots[len(given)].kind
        case ("set",):
            return "what"
        case ("use",):
            return "card"
        case (verb, *given):
            return VERBS[verb][0].slots[len(given)].kind
    return "verb"


def _as_printed(cards: list[Choice]) -> list[Choice]:
    order = [card.id for card in catalogue()]
    return sorted(cards, key=lambda card: order.index(card.word))


def _likeliest_first(cards: list[Choice]) -> list[Choice]:
    """Answers, which are offered only when they fit; the player's own skill; equipment; other skills."""
    skill_known = sum(card.word in SKILLS for card in cards) == 1

    def rank(card: Choice) -> tuple[bool, bool]:
        is_answer = all(way.answers for way in CARDS[card.word].ways)
        return not is_answer, (card.word in SKILLS) != skill_known

    return sorted(_as_printed(cards), key=rank)


def _usage(what: str) -> list[str]:
    return CORRECTIONS[what][0].lower().split()


def _correction_offers(after: Words, view: View) -> Offers:
    """What the rules do not offer: the words of `set`. A correction made of them may still be refused."""
    known = _corrections(view)
    if not after:
        return Offers(tuple(known))
    what, *given = after
    if what not in known or len(given) > len(kinds := _usage(what)):
        return Offers()
    if any(word not in _values(what, kind, view) for word, kind in zip(given, kinds, strict=False)):
        return Offers()
    if len(given) == len(kinds) or (what == "turn" and given and not _passes_the_starter(given[0], view)):
        return Offers(complete=True)
    return Offers(tuple(word for word in _values(what, kinds[len(given)], view) if word not in given))


def _corrections(view: View) -> list[str]:
    left_out = [*_MADE_ELSEWHERE]
    if not view["board"]["mapped"]:
        left_out += _OF_THE_MAP
    if not view["tally"]:
        left_out.append("prize")
    if view["keeper"]:
        left_out += [what for what in CORRECTIONS if what not in KEEPER_CORRECTIONS]
    return [what for what in CORRECTIONS if what not in left_out]


def _passes_the_starter(player: str, view: View) -> bool:
    """Whether giving this player the turn could mean that a round has ended."""
    if view["turn"] is None or view["tally"] or not view["waiting"]:
        return False
    seats = len(view["players"])
    new, old = ((seat - view["starter"]) % seats for seat in (int(player[1:]), view["turn"]))
    return bool(new < old or view["waiting"]["for"] == "comet")


def _crates_held(view: View) -> list[int]:
    """In the final race, those collected before it."""
    held: list[int] = view["tally"] or [player["crates"] for player in view["players"]]
    return held


def _values(what: str, kind: str, view: View) -> list[str]:
    everyone = [seat_word(seat) for seat in range(len(view["players"]))]
    match kind:
        case "player" if what == "crates":
            return everyone
        case "player":
            return [seat_word(seat) for seat, player in enumerate(view["players"]) if player["racing"]]
        case "from":
            holders = [word for word, crates in zip(everyone, _crates_held(view), strict=True) if crates]
            box = [BOX] if view["crates_lost"] or view["keeper"] else []
            return [*holders, *box, *(shop for shop in SHOPS if view["shops"][shop] and not view["keeper"])]
        case "to":
            return [*everyone, BOX, *(() if view["keeper"] else SHOPS)]
        case "cell":
            return sorted(cell_kinds(view), key=lambda cell: not cell.isdigit())
        case "count" | "turns":
            most = MOST_TURNS if kind == "turns" else DECK_SIZE if what == "cards" else CRATES
            return [str(number) for number in range(most + 1)]
    return [*_FIXED[kind]]


def _count_now(what: str, whose: str, view: View) -> int:
    if what == "crates":
        return _crates_held(view)[int(whose[1:])]
    count: int = view["shops"][whose] if what == "shop" else view["players"][int(whose[1:])][what]
    return count
