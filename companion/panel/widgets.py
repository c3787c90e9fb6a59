"""Ways to choose things with four keys. Each opens a page on the panel; holding the first key leaves it."""

import string
from collections.abc import Callable, Sequence
from functools import partial

from companion.games.base import Words
from companion.i18n import _
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, WIDTH, Key, Screen
from companion.table.lineup import LONGEST_NAME
from companion.wording import wording_for

Items = Callable[[], Sequence[Key]]


def notice(panel: PageHost, text: str, *more: Key) -> None:
    panel.open(lambda: Screen(lines=[text], keys=[Key(_("OK"), panel.back), *more]))


def confirm(panel: PageHost, question: str, act: Callable[[], object]) -> None:
    def agree() -> None:
        panel.back()
        act()

    panel.open(
        lambda: Screen(lines=[question], keys=[Key(_("No"), panel.back), None, None, Key(_("Yes"), agree)])
    )


def menu(panel: PageHost, title: str, items: Items, start: int = 0) -> None:
    """A scrolling list, for long labels. `items` is asked anew for each drawing."""
    place = start

    def page() -> Screen:
        shown = items()

        def step(by: int) -> None:
            nonlocal place
            place = (place + by) % len(shown)

        back = Key(_("Back"), panel.back)
        if not shown:
            return Screen(title, [_("Nothing here")], [back])
        current = min(place, len(shown) - 1)
        keys = [
            back,
            Key("▲", partial(step, -1)),
            Key("▼", partial(step, 1)),
            Key(_("OK"), shown[current].act) if shown[current].enabled else None,
        ]
        labels = [item.label for item in shown]
        unavailable = [n for n, item in enumerate(shown) if not item.enabled]
        has_room = font.width(f"{title} {len(shown)}/{len(shown)}") <= WIDTH
        corner = f"{current + 1}/{len(shown)}" if has_room else ""
        return Screen(title, labels, keys, corner, selected=current, unavailable=unavailable)

    panel.open(page)


def pick(
    panel: PageHost, title: str, items: Sequence[Key], corner: str = "", *, private: bool = False
) -> None:
    """For short labels. Each press keeps a quarter of the items, so 16 take two presses and 64 three."""

    def choose(item: Key, depth: int) -> None:
        for _level in range(depth):
            panel.back()
        item.act()

    def narrow(among: Sequence[Key], depth: int) -> None:
        groups = _quarters(among)
        keys = [
            Key(group[0].label, partial(choose, group[0], depth), group[0].enabled)
            if len(group) == 1
            else Key("▲", partial(narrow, group, depth + 1))
            for group in groups
        ]
        columns = [_column([item.label if item.enabled else "·" for item in group]) for group in groups]
        panel.open(lambda: Screen(title, keys=keys, corner=corner, columns=columns, private=private))

    narrow(items, 1)


def _quarters(items: Sequence[Key]) -> list[Sequence[Key]]:
    """Of five to seven items, the first ones have a key to themselves."""
    if KEYS < len(items) < 2 * KEYS:
        alone = 2 * KEYS - len(items)
        return [*([item] for item in items[:alone]), *(items[n : n + 2] for n in range(alone, len(items), 2))]
    size = -(-len(items) // KEYS)
    return [items[start : start + size] for start in range(0, len(items), size)]


def _column(labels: list[str]) -> list[str]:
    if len(labels) <= 3:
        return labels if len(labels) > 1 else []
    for abreast in (2, 3):
        rows = [" ".join(labels[start : start + abreast]) for start in range(0, len(labels), abreast)]
        if len(rows) <= 3 and all(font.width(row) <= KEY_ROOM for row in rows):
            return rows
    return [labels[0], "…", labels[-1]]


def choose(panel: PageHost, title: str, items: Sequence[Key]) -> None:
    """`pick` if the labels fit on keys, or else a menu that closes when one is chosen."""
    if items and all(font.width(item.label) <= KEY_ROOM for item in items):
        pick(panel, title, items)
        return

    def chosen(item: Key) -> None:
        panel.back()
        item.act()

    menu(panel, title, lambda: [Key(item.label, partial(chosen, item), item.enabled) for item in items])


def ticked(label: str, on: bool) -> str:
    return f"{'●' if on else '○'} {label}"


def player_keys(names: Sequence[str], act: Callable[[int], object]) -> list[Key]:
    return [Key(name, partial(act, seat)) for seat, name in enumerate(font.short_names(names, KEY_ROOM))]


def number(
    panel: PageHost, title: str, value: int, steps: tuple[int, int, int], done: Callable[[int], object]
) -> None:
    def add(step: int) -> None:
        nonlocal value
        value += step

    def finish() -> None:
        panel.back()
        done(value)

    keys = [Key(f"{step:+}", partial(add, step)) for step in steps]
    panel.open(lambda: Screen(title, ["", f"= {value}"], [*keys, Key(_("OK"), finish)]))


def sequence(
    panel: PageHost,
    title: Callable[[Words], str],
    signs: Sequence[tuple[str, str]],
    done: Callable[[Words], object],
    so_far: Words = (),
    *,
    private: bool = False,
) -> None:
    """Collects any number of `signs`, each a label and a value, until OK. Leaving a page takes one back."""

    def add(value: str) -> None:
        sequence(panel, title, signs, done, so_far, private=private)
        sequence(panel, title, signs, done, (*so_far, value), private=private)

    def finish() -> None:
        for _sign in so_far:
            panel.back()
        done(so_far)

    keys = [Key(label, partial(add, value)) for label, value in signs]
    pick(panel, tail(title(so_far)), [*keys, Key(_("OK"), finish)] if so_far else keys, private=private)


def secret_digits(panel: PageHost, title: str, done: Callable[[str], object]) -> None:
    signs = [(digit, digit) for digit in "1234567890"]
    sequence(
        panel,
        lambda digits: f"{title} {'*' * len(digits)}",
        signs,
        lambda digits: done("".join(digits)),
        private=True,
    )


def spell(panel: PageHost, title: str, done: Callable[[str], object]) -> None:
    def name(letters: Words) -> str:
        return "".join(letters).title()[:LONGEST_NAME]

    signs = [*((letter, letter) for letter in string.ascii_uppercase + string.digits), ("_", " ")]
    sequence(panel, lambda letters: f"{title} {name(letters)}_", signs, lambda letters: done(name(letters)))


def tail(text: str) -> str:
    """The end of a text that is being typed."""
    return font.fit(text[::-1], WIDTH)[::-1]


def compose(panel: PageHost, seat: int, words: Words = ()) -> None:
    """Builds a move from the game's offers, word by word. A word with no alternative takes no press."""
    game = panel.station.table.game
    offers = game.offers(seat, words)
    while len(offers.next) == 1 and not offers.complete:
        words = (*words, offers.next[0])
        offers = game.offers(seat, words)
    label = partial(wording_for(game.lineup.game).word, voice=game.lineup.voice)

    def add(word: str) -> None:
        if game.offers(seat, (*words, word)).next:
            compose(panel, seat, words)  # stays underneath, for going back
        compose(panel, seat, (*words, word))

    items = [Key(label(word), partial(add, word)) for word in offers.next]
    if not items:
        panel.move(seat, words)
    else:
        finish = [Key(_("OK"), partial(panel.move, seat, words))] if offers.complete else []
        choose(panel, tail(f"{game.lineup.names[seat]}: {' '.join(map(label, words))}"), finish + items)
