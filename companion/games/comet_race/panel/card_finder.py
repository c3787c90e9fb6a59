"""Finds any card in three presses, by what is printed on it: equipment by its name, and a skill by its sign."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.comet_race.panel.lists import Item, numbered, read
from companion.games.comet_race.wording.cards import CardHelp, catalogue, unaccented
from companion.i18n import _
from companion.panel import font
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, WIDTH, Key

ABRACADABRA = "abracadabra_1"
"""Stands for all six in the lists."""
_ROW_ROOM = WIDTH - font.width("4 ")

OnCard = Callable[[CardHelp], object]


def find_card(panel: PageHost, on_card: OnCard) -> None:
    equipment = [
        card for card in _cards("equipment") if card.id == ABRACADABRA or "abracadabra" not in card.id
    ]
    initials = [unaccented(card.printed)[0] for card in equipment]
    middle = initials.index(initials[len(equipment) // 2 + 1])
    items = [
        _group(
            panel, f"{_('Equipment')} {initials[start]}–{initials[end - 1]}", equipment[start:end], on_card
        )
        for start, end in ((0, middle), (middle, len(equipment)))
    ]
    numbered(panel, _("Which card?"), [*items, *_halves_of_the_zodiac(panel, on_card)])


def find_skill(panel: PageHost, on_card: OnCard) -> None:
    numbered(panel, _("Which skill?"), _halves_of_the_zodiac(panel, on_card))


def show_card(panel: PageHost, card: CardHelp, use: Callable[[], object] | None) -> None:
    name, printed, effect = _texts(card)
    signs = _both(card.printed_sign, card.sign)
    lines = [line for line in (printed, effect, card.timing, signs) if line not in ("", name)]
    read(panel, name, lines, Key(_("Use"), use) if use else None)


def _cards(kind: str) -> list[CardHelp]:
    return [card for card in catalogue() if card.type == kind]


def _halves_of_the_zodiac(panel: PageHost, on_card: OnCard) -> list[Item]:
    skills = _cards("skill")
    halves = skills[: len(skills) // 2], skills[len(skills) // 2 :]
    return [_group(panel, f"★ {half[0].sign}–{half[-1].sign}", half, on_card) for half in halves]


def _group(panel: PageHost, title: str, cards: Sequence[CardHelp], on_card: OnCard) -> Item:
    """Four cards to a row, named by their signs or by the first words printed on them."""
    rows = []
    for start in range(0, len(cards), KEYS):
        four = cards[start : start + KEYS]
        label = (
            _(", ").join(dict.fromkeys(card.sign for card in four)) if four[0].sign else _first_words(four)
        )
        items = [Item(_row(card), partial(on_card, card)) for card in four]
        rows.append(Item(label, partial(numbered, panel, label, items)))
    return Item(title, partial(numbered, panel, title, rows))


def _row(card: CardHelp) -> str:
    name, printed, _effect = _texts(card)
    return _both(printed, name, _ROW_ROOM)


def _first_words(cards: Sequence[CardHelp]) -> str:
    return " ".join(dict.fromkeys(card.printed.split()[0] for card in cards))


def _texts(card: CardHelp) -> list[str]:
    texts = [card.name, card.printed, card.effect]
    return [text.replace("1", "1–6") for text in texts] if card.id == ABRACADABRA else texts


def _both(printed: str, ours: str, room: int = 2 * WIDTH) -> str:
    """The printed name beside ours. Where they do not fit, each keeps at least half of the room."""
    if printed == ours:
        return printed
    room -= font.width("/")
    printed = font.fit(printed, max(room // 2, room - font.width(ours)), "")
    return f"{printed}/{font.fit(ours, room - font.width(printed), '')}"
