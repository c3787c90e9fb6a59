"""The home screen: what just happened, what to do with the pieces, and the keys for what comes next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.games.base import Event, seat_word
from companion.games.comet_race.panel.composing import Composer
from companion.games.comet_race.panel.picking import narrowing
from companion.games.comet_race.panel.reference import lasting_effects
from companion.games.comet_race.rules.dice import FACES, PASS_MARK
from companion.games.comet_race.watch import Watcher
from companion.games.comet_race.wording.places import SHORT_PLACES
from companion.games.comet_race.wording.sentences import waiting
from companion.i18n import _, ngettext
from companion.panel import widgets
from companion.panel.drawing import body_rows
from companion.panel.menus import menu_key
from companion.panel.panel import Panel
from companion.panel.screen import KEYS, Key, Screen
from companion.table.game import Game
from companion.table.news import news
from companion.watch.base import CAMERA
from companion.wording import narrate
from companion.wording.common import listed

_MOST_SCORES = 4
_ROUTINE = ("rolled", "moved")
_SELF_EVIDENT = ("roll", "go", "done")
"""Prompts that the keys explain."""


def standing_at(game: Game) -> Game:
    """The game as the panel shows it. A turn that is played out counts as ended, which saves a press:
    the next player's move ends it in the rules too."""
    view, awaited = game.view, game.view["waiting"]
    if not awaited or awaited["for"] != "done" or view["ends_round"] or riders(game):
        return game
    if any(_split(entry.events)[1] for entry in game.moves[-1:]):
        return game  # a stopped player's turn has only begun, and they have yet to draw
    return game.after(awaited["seat"], ("done",))


def riders(game: Game) -> list[int]:
    may = (seat for seat, player in enumerate(game.view["players"]) if player["may_ride"])
    return [seat for seat in may if "ride" in game.offers(seat).next]


class Turn:
    """Made anew after each change to the game."""

    def __init__(self, panel: Panel, composer: Composer) -> None:
        self._panel = panel
        self._composer = composer
        self._now = panel.station.table.now
        real = panel.station.table.game
        self._game = standing_at(real)
        self._view = self._game.view
        self._awaited = self._view["waiting"]
        self._seat: int = self._awaited["seat"]
        self._title = f"▶ {real.lineup.names[self._seat]}"
        entries = [*(self._now.made or real.moves[-1:]), *self._game.moves[len(real.moves) :]]
        self._events, self._to_draw = _split([event for entry in entries for event in entry.events])

    def screen(self) -> Screen:
        if self._awaited["for"] != "go" or not self._view["board"]["mapped"]:
            return self._telling(self._keys())
        steps = ngettext("{count} cell", "{count} cells", self._awaited["steps"])
        title = self._title if self._awaited["token"] == self._seat else self._prompt()
        items = self._composer.places(self._seat, self._composer.step(self._seat, ("go",))).items()
        corner = steps.format(count=self._awaited["steps"])
        walk = narrowing(self._panel, title, corner, items, menu_key(self._panel))
        move, watch = Key(_("Move"), partial(self._panel.open, lambda: walk)), self._panel.station.watch
        if (
            watch.working
            and isinstance(watch.watcher, Watcher)
            and watch.watcher.follows(self._awaited["token"])
        ):
            # Done is often pressed before the camera has read the move, so its key must not choose a cell.
            done = Key(_("Done"), self._end_turn) if self._view["ends_round"] else None
            screen = self._telling([done, move])
            lines = [*screen.lines, "→ " + " ".join(self._awaited["reach"])]
            return replace(screen, lines=lines, corner=corner, cells=())
        if self._now.undone or all(event.code in _ROUTINE for event in self._events):
            return walk
        return self._telling([move])

    def _keys(self) -> list[Key | None]:
        seat, panel, verb = self._seat, self._panel, self._awaited["verb"]
        if verb == "roll":
            return self._die_keys()
        if verb == "done":
            return [
                Key(_("Done"), self._end_turn),
                *(Key(_(SHORT_PLACES["bus"]), act) for act in self._ride()),
            ]
        if verb == "kick":
            spare = Key(_("No"), partial(panel.move, seat, ("spare",)))
            return [Key(_("Kick"), partial(self._composer.open, seat, ("kick",))), spare]
        if verb == "racer":
            team = next(team for team in self._view["teams"] if seat in team)
            names = [self._game.lineup.names[member] for member in team]
            return [*widgets.player_keys(names, lambda at: panel.move(seat, ("racer", seat_word(team[at]))))]
        step = self._composer.step(seat, (verb,))
        return self._composer.places(seat, step).group_keys(step.question)

    def _die_keys(self) -> list[Key | None]:
        """The high numbers reach the most cells, so they take one press and leave two for the cell."""
        roll = partial(self._panel.move, self._seat)
        if self._view["virtual_die"]:
            return [Key(_("Roll"), partial(roll, ("roll",)))]
        faces = [Key(face, partial(roll, ("roll", face))) for face in FACES]
        low, high = faces[: PASS_MARK - 1], faces[PASS_MARK - 1 :]
        ask = partial(self._panel.open, lambda: Screen(self._title, [_("Which number?")], low))
        return [Key(f"{low[0].label}–{low[-1].label}", ask), *high]

    def _ride(self) -> list[partial[None]]:
        def ride(seat: int) -> None:
            self._composer.open(seat, ("ride",))

        seats = riders(self._game)
        if len(seats) == 1:
            return [partial(ride, seats[0])]
        return [partial(self._composer.ask_seat, _("Take the bus"), seats, ride)] if seats else []

    def _end_turn(self) -> None:
        """Under a camera the press waits for a token that may still be moving."""
        watch = self._panel.station.watch
        if watch.watcher and watch.working and (watch.stirring or self._game is self._now.game):
            watch.press(self._panel.pressed_at)
        else:
            self._panel.move(self._seat, ("done",))

    def _telling(self, keys: list[Key | None]) -> Screen:
        keys = [*keys, *[None] * (KEYS - 1 - len(keys)), menu_key(self._panel)]
        screen = Screen(self._title, self._lines(), keys, self._corner(), self._scores())
        rows, room = body_rows(screen)
        players = zip(self._game.lineup.names, self._view["players"], strict=True)
        effects = [
            f"{name}: {listed(found)}" for name, player in players if (found := lasting_effects(player))
        ]
        return replace(
            screen, lines=[*screen.lines, *effects], cells=screen.cells if len(rows) <= room else ()
        )

    def _lines(self) -> list[str]:
        if not self._game.moves and not self._now.undone:
            return [_("Tokens on START. Each takes a skill and 3 cards, and rolls")]
        plain = self._awaited["for"] in _SELF_EVIDENT and self._seat == self._view["turn"]
        events = [event for event in self._events if event.code not in _ROUTINE or self._worth_telling(event)]
        if plain and not events:
            events = self._events
        lineup = self._game.lineup
        told = news(self._now) if self._now.undone else narrate(lineup.game, events, lineup.voice)
        if self._awaited["for"] == "go" and not self._view["board"]["mapped"]:
            return told or [_("Where did the token stop?")]
        return told if plain and told else [*told, self._prompt()]

    def _worth_telling(self, event: Event) -> bool:
        """Players know the number that they entered and the walk that they made."""
        if any(entry.source == CAMERA for entry in self._now.made):
            return True  # but not what the camera made of them
        if event.code == "rolled":
            return bool(self._view["virtual_die"])
        walked = any(entry.move and entry.move.words[0] == "go" for entry in self._now.made)
        return not (walked and event is next(each for each in self._events if each.code == "moved"))

    def _prompt(self) -> str:
        return waiting(self._view, self._game.lineup.voice)

    def _corner(self) -> str:
        if self._to_draw:
            text = _("Draw a card") if self._to_draw == 1 else _("Draw {count}").format(count=self._to_draw)
        elif self._awaited["for"] == "done" and self._view["ends_round"]:
            text = _("Comet next")
        elif self._view["prize"]:
            text = _("Final race")
        else:
            text = _("Round {number}").format(number=self._view["round"]) if self._view["round"] else ""
        return f"! {text}" if self._now.problems else text

    def _scores(self) -> list[tuple[str, str]]:
        """In set-up, the rolls. Where not everyone fits, the leaders."""
        names, players = self._game.lineup.names, self._view["players"]
        sides = self._view["teams"] or [[seat] for seat in range(len(names))]
        scores = [(names[seat], pips) for seat, pips in self._view["opening"]] or [
            ("+".join(names[seat] for seat in side), sum(players[seat]["crates"] for seat in side))
            for side in sides
            if any(players[seat]["racing"] for seat in side)
        ]
        if len(scores) > _MOST_SCORES:
            scores = sorted(scores, key=lambda score: -score[1])[: _MOST_SCORES - 1]
        return [(name, str(value) if value or not self._view["opening"] else "?") for name, value in scores]


def _split(events: Sequence[Event]) -> tuple[list[Event], int]:
    """Sets the start of a turn apart: the other events, and the cards that are still to be drawn for it.

    What came before a turn that has since been acted on was on the screen already, and is dropped.
    """
    kept: list[Event] = []
    beginning, to_draw = False, 0
    for event in events:
        if event.code == "turn":
            beginning = True
        elif beginning and event.code == "drew":
            beginning, to_draw = False, event.facts["count"]
        elif to_draw:
            kept, to_draw = [event], 0
        else:
            kept.append(event)
    return kept, to_draw
