"""The home screen of a refereed race: who is awaited and for what, what just happened, and the crates held."""

from dataclasses import replace
from functools import partial

from companion.actions.play import PressUnderCamera
from companion.games.base import Event, seat_word
from companion.games.comet_race.panel.lists import (
    Item,
    addressed,
    name_screen,
    narrowing,
    player_items,
    short_voice,
)
from companion.games.comet_race.panel.move_builder import MoveBuilder
from companion.games.comet_race.panel.overview import lasting_effects
from companion.games.comet_race.rules.dice import FACES, PASS_MARK
from companion.games.comet_race.turns import as_shown, riders, split_at_draw
from companion.games.comet_race.watch import Watcher
from companion.games.comet_race.wording.places import SHORT_PLACES
from companion.games.comet_race.wording.sentences import briefly, waiting
from companion.i18n import N_, _, ngettext
from companion.panel.drawing import body_rows
from companion.panel.host import PageHost
from companion.panel.menus import menu_key
from companion.panel.screen import KEYS, Key, Screen
from companion.table.news import news
from companion.watch.base import CAMERA
from companion.wording.common import listed

_MOST_SCORES = 4
_ROUTINE = ("rolled", "moved", "kicked", "spared")
"""What the players entered themselves, and so know."""
_TASKS = {
    "roll": N_("roll"),
    "school_roll": N_("roll a 5 or 6"),
    "blast": N_("roll for comets"),
    "go": N_("stopped where?"),
    "kick": N_("kick whom?"),
    "take": N_("which shop?"),
    "racer": N_("who races?"),
    "done": N_("end the turn"),
}


class RefereeHome:
    """Made anew after each change to the game."""

    def __init__(self, panel: PageHost, builder: MoveBuilder) -> None:
        self._panel = panel
        self._builder = builder
        self._now = panel.station.table.now
        real = panel.station.table.game
        self._game = as_shown(real)
        self._names = real.lineup.names
        self._view = self._game.view
        self._awaited = self._view["waiting"]
        self._seat: int = self._awaited["seat"]
        entries = [*(self._now.made or real.moves[-1:]), *self._game.moves[len(real.moves) :]]
        self._events, self._to_draw = split_at_draw([event for entry in entries for event in entry.events])

    def screen(self) -> Screen:
        match self._awaited["for"]:
            case "first_roll":
                return self._who_starts()
            case "go" if self._view["board"]["mapped"]:
                return self._walk()
            case "kick":
                return self._kick()
        return self._with_news(self._title(), self._keys())

    def _who_starts(self) -> Screen:
        seats = [seat for seat, player in enumerate(self._view["players"]) if player["racing"]]
        items = player_items(
            self._names, seats, lambda seat: self._panel.move(seat, ("first", seat_word(seat)))
        )
        lines = [_("Tokens on START. Each takes a skill and 3 cards")]
        return name_screen(self._panel, _("Who starts?"), lines, items, menu_key(self._panel))

    def _walk(self) -> Screen:
        panel, token, steps = self._panel, self._awaited["token"], self._awaited["steps"]
        count = ngettext("move {count} cell", "move {count} cells", steps).format(count=steps)
        title = addressed(self._names, token, count)
        items = self._builder.places(self._seat, self._builder.step(self._seat, ("go",))).items()
        walk = narrowing(panel, title, items, menu_key(panel))
        move, watch = Key(_("Move"), partial(panel.open, lambda: walk)), panel.station.watch
        if watch.working and isinstance(watch.watcher, Watcher) and watch.watcher.follows(token):
            # Done is often pressed before the camera has read the move, so its key must not choose a cell.
            done = Key(_("Done"), self._end_turn) if self._view["ends_round"] else None
            screen = self._with_news(title, [done, move])
            return replace(screen, lines=[*screen.lines, "→ " + " ".join(self._awaited["reach"])], cells=())
        if self._now.undone or all(event.code in _ROUTINE for event in self._events):
            return walk
        return self._with_news(title, [move])

    def _kick(self) -> Screen:
        """The cells to kick to are on the keys at once, unless there is first a choice of whom."""
        step = self._builder.step(self._seat, ("kick",))
        if step.kind == "player":
            title, items = self._title(), self._builder.players(self._seat, step)
        else:
            title = addressed(self._names, int(step.words[1][1:]), _("kicked where?"))
            items = self._builder.places(self._seat, step).items()
        spare = Key(_("No"), partial(self._panel.move, self._seat, ("spare",)))
        if len(items) < KEYS:
            return narrowing(self._panel, title, items, spare)
        return narrowing(self._panel, title, [Item(_("No kick"), spare.act, spare.label), *items], None)

    def _title(self) -> str:
        kind = self._awaited["for"]
        if kind not in _TASKS:
            return _("The board is empty") if kind == "finish" else _("Which shop?")
        if self._to_draw and kind != "school_roll":
            task = _("draw {count}, move") if kind == "go" else _("draw {count}, roll")
            task = _("draw {count}") if kind == "done" else task
            return addressed(self._names, self._seat, task.format(count=self._to_draw))
        return addressed(self._names, self._seat, _(_TASKS[kind]))

    def _keys(self) -> list[Key | None]:
        seat, panel, verb = self._seat, self._panel, self._awaited["verb"]
        if verb == "roll":
            return self._die_keys()
        if verb == "finish":
            return [None, None, Key(_("End"), partial(panel.move, seat, ("finish",)))]
        if verb == "done":
            seats = riders(self._game)
            ride = partial(self._builder.ask_seat, _("Take the bus"), seats, self._ride)
            return [Key(_("Done"), self._end_turn), Key(_(SHORT_PLACES["bus"]), ride) if seats else None]
        step = self._builder.step(seat, (verb,))
        if verb == "racer":
            return [Key(item.sign, item.act) for item in self._builder.players(seat, step)]
        return self._builder.places(seat, step).group_keys(step.question)

    def _die_keys(self) -> list[Key | None]:
        """The high numbers reach the most cells, so they take one press and leave two for the cell."""
        roll = partial(self._panel.move, self._seat)
        if self._view["virtual_die"]:
            return [Key(_("Roll"), partial(roll, ("roll",)))]
        faces = [Key(face, partial(roll, ("roll", face))) for face in FACES]
        low, high = faces[: PASS_MARK - 1], faces[PASS_MARK - 1 :]
        ask = partial(self._panel.open, lambda: Screen(self._title(), [_("Press the number rolled")], low))
        return [Key(f"{low[0].label}–{low[-1].label}", ask), *high]

    def _ride(self, seat: int) -> None:
        self._builder.open(seat, ("ride",))

    def _end_turn(self) -> None:
        watch = self._panel.station.watch
        if watch.watcher and watch.working and (watch.stirring or self._game is self._now.game):
            self._panel.do(PressUnderCamera(self._panel.pressed_at))
        else:
            self._panel.move(self._seat, ("done",))

    def _with_news(self, title: str, keys: list[Key | None]) -> Screen:
        """The crates held give way to news that would not fit beside them."""
        keys = [*keys, *[None] * (KEYS - 1 - len(keys)), menu_key(self._panel)]
        screen = Screen(title, self._lines(), keys, cells=self._scores())
        rows, room = body_rows(screen)
        players = zip(self._names, self._view["players"], strict=True)
        effects = [
            f"{name}: {listed(found)}" for name, player in players if (found := lasting_effects(player))
        ]
        return replace(
            screen, lines=[*screen.lines, *effects], cells=screen.cells if len(rows) <= room else ()
        )

    def _lines(self) -> list[str]:
        events = [event for event in self._events if event.code not in _ROUTINE or self._worth_telling(event)]
        told = news(self._now) if self._now.undone else briefly(events, short_voice(self._game.lineup.voice))
        if self._awaited["for"] not in _TASKS:
            return [*told, waiting(self._view, self._game.lineup.voice)]
        if self._awaited["for"] == "done" and self._view["ends_round"]:
            return [*told, _("Then a comet falls")]
        return told or [self._stage(), *self._hint()]

    def _stage(self) -> str:
        return (
            _("Final race") if self._view["prize"] else _("Round {number}").format(number=self._view["round"])
        )

    def _hint(self) -> list[str]:
        if self._awaited["verb"] == "roll" and not self._view["virtual_die"]:
            return [_("Press the number rolled")]
        return [_("Where did it stop?")] if self._awaited["verb"] == "go" else []

    def _worth_telling(self, event: Event) -> bool:
        if any(entry.source == CAMERA for entry in self._now.made):
            return True  # the players do not know what the camera made of it
        if event.code != "moved":
            return event.code == "rolled" and bool(self._view["virtual_die"])
        chosen = any(entry.move and entry.move.words[0] in ("go", "kick") for entry in self._now.made)
        return not (chosen and event is next(each for each in self._events if each.code == "moved"))

    def _scores(self) -> list[tuple[str, str]]:
        """Where not everyone fits, the leaders. In the final race, the crates collected before it."""
        players = self._view["players"]
        held = self._view["tally"] or [player["crates"] for player in players]
        sides = self._view["teams"] or [[seat] for seat in range(len(players))]
        scores = [
            ("+".join(self._names[seat] for seat in side), sum(held[seat] for seat in side))
            for side in sides
            if any(players[seat]["racing"] for seat in side)
        ]
        if len(scores) > _MOST_SCORES:
            scores = sorted(scores, key=lambda score: -score[1])[: _MOST_SCORES - 1]
        return [(name, str(crates)) for name, crates in scores]
