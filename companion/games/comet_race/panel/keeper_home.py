"""Keeper mode on the panel: one key for the round's comet, and the count at the end."""

from collections.abc import Sequence
from functools import partial

from companion.actions.play import MakeMoves
from companion.games.base import Words, seat_word
from companion.games.comet_race.panel.lists import (
    Item,
    addressed,
    name_screen,
    narrow_down,
    player_items,
    short_voice,
)
from companion.games.comet_race.panel.move_builder import MoveBuilder
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.dice import FACES
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.wording.places import place_name
from companion.games.comet_race.wording.sentences import destroyed, waiting
from companion.i18n import _, ngettext, pgettext
from companion.panel.host import PageHost
from companion.panel.menus import menu_key
from companion.panel.screen import KEYS, Key, Screen
from companion.table.news import news
from companion.wording.common import listed

_USUAL = KEYS * (KEYS - 1)
"""The first count that is not in one of the first screen's three short ranges."""


def keeper_home(panel: PageHost, builder: MoveBuilder) -> Screen:
    game = panel.station.table.game
    view, awaited = game.view, game.view["waiting"]
    prompt, move = waiting(view, game.lineup.voice), partial(panel.move, awaited["seat"])
    if awaited["for"] == "won":
        return _final_race(panel)
    if awaited["verb"] == "comet":
        step = builder.step(awaited["seat"], ("comet",))
        keys = builder.places(awaited["seat"], step).group_keys(step.question)
        return Screen(step.question, [prompt], [*keys, menu_key(panel)])
    faces = [Item(face, partial(move, ("blast", face)), face) for face in FACES]
    playing = awaited["for"] == "round"
    keys = [
        Key(pgettext("ends a round", "Comet"), partial(move, ("round",)), playing),
        Key(_("Blast"), partial(narrow_down, panel, _("Shop blast: the roll?"), faces), playing),
        Key(_("End"), partial(ask_counts, panel)),
        menu_key(panel),
    ]
    left = len(SHOPS) - len(view["ruins"])
    corner = ngettext("{count} shop", "{count} shops", left).format(count=left)
    lines = _news(panel) or [_("When everyone has had a turn, press Comet")]
    title = _("Round {number}").format(number=view["round"])
    return Screen(title, lines if playing else [*lines, prompt], keys, corner)


def ask_counts(panel: PageHost, counts: Sequence[tuple[int, int]] = ()) -> None:
    """Asks for each player's crates, and then finishes the game. `counts` are the seats asked so far."""
    game = panel.station.table.game
    seats = [seat for seat, player in enumerate(game.view["players"]) if not player["left"]]
    if len(counts) < len(seats):
        left = CRATES - sum(count for _seat, count in counts)
        _ask_count(panel, counts, seats[len(counts)], range(left + 1))
        return
    moves: list[tuple[int, Words]] = [(seat, (SET, "crates", seat_word(seat), str(n))) for seat, n in counts]
    panel.do(MakeMoves([*moves, (seats[0], ("finish",))]))


def _ask_count(panel: PageHost, counts: Sequence[tuple[int, int]], seat: int, among: range) -> None:
    """Up to 14 crates take two presses."""
    size = KEYS if len(among) > KEYS and among[0] != _USUAL else 1
    spans = [among[start : start + size] for start in range(0, size * (KEYS - 1), size)]
    keys = []
    for span in filter(None, [*spans, among[size * (KEYS - 1) :]]):
        if len(span) == 1:
            keys.append(Key(str(span[0]), partial(ask_counts, panel, [*counts, (seat, span[0])])))
        else:
            label = f"{span[0]}+" if len(span) > KEYS else f"{span[0]}–{span[-1]}"
            keys.append(Key(label, partial(_ask_count, panel, counts, seat, span)))
    names = short_voice(panel.station.table.game.lineup.voice).names
    so_far = listed(f"{names[other]} {count}" for other, count in counts)
    lines = [so_far or _("The game ends. Everyone counts their crates")]
    panel.open(lambda: Screen(addressed(names, seat, _("how many crates?")), lines, keys))


def _final_race(panel: PageHost) -> Screen:
    game = panel.station.table.game
    racers = [seat for seat, player in enumerate(game.view["players"]) if player["racing"]]
    items = player_items(game.lineup.names, racers, lambda seat: panel.move(seat, ("won", seat_word(seat))))
    shop = place_name(game.view["prize"], game.lineup.voice)
    asked = _("Who takes it?")
    title = _("A tie: the final race") if len(items) <= KEYS else f"{shop}: {asked}"
    return name_screen(
        panel, title, [_("One crate, on {shop}").format(shop=shop), asked], items, menu_key(panel)
    )


def _news(panel: PageHost) -> list[str]:
    """The last comets stay on the screen, however the phones' counts change."""
    now, game = panel.station.table.now, panel.station.table.game
    if now.undone:
        return news(now)
    for entry in reversed(game.moves):
        if fallen := [event.facts["shop"] for event in entry.events if event.code == "comet"]:
            return destroyed([place_name(shop, game.lineup.voice) for shop in fallen])
        if not any(event.facts.get("what") == "crates" for event in entry.events):
            return news(now) if entry is game.moves[-1] else []
    return []
