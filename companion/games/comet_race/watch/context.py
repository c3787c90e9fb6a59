"""What the parts of the watcher share: the game, the last sighting, and the way to enter a move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from companion.errors import Refusal
from companion.games.base import Words
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.wording.places import cell_name
from companion.i18n import _
from companion.table.game import Game
from companion.table.prompts import Choice, Prompt, Text
from companion.watch.base import CAMERA, Kit
from companion.watch.close_up import close_up
from companion.wording import Voice, explain
from vision.process.messages import Sighting
from vision.scenes.observations import Box

_KEYS = 4


@dataclass(frozen=True)
class Question:
    about: tuple[object, ...]
    """While this stays the same, the table is not asked anew."""
    prompt: Prompt
    box: Box | None = None
    """The part of the frame to show with it."""
    by_pieces: bool = False
    """Whether it is answered by moving something rather than with a key."""


Step = Question | bool
"""Something to ask, or else whether there was anything to do."""


class Desk:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.sighting: Sighting | None = None
        self.looks = 0
        """Counts the sightings."""
        self.acting = False
        """Whether the change that is being made to the game is the watcher's own."""

    @property
    def game(self) -> Game:
        return self.kit.table.game

    @property
    def world(self) -> World:
        return world_of(self.game)

    @property
    def voice(self) -> Voice:
        return self.game.lineup.voice

    def place(self, cell: str) -> str:
        return cell_name(cell, self.world.board.kind(cell))

    def tried(self, *moves: tuple[int, Words]) -> Game | None:
        """The game as these moves would leave it, or None if one is refused."""
        game = self.game
        try:
            for seat, words in moves:
                game = game.after(seat, words)
        except Refusal:
            return None
        return game

    def enter(self, *moves: tuple[int, Words], source: str = CAMERA) -> bool:
        with self._own_change():
            self.kit.table.moves(moves, source)
        return True

    def take_back(self) -> None:
        """Undoes a move that was read rightly, and then made again differently."""
        with self._own_change():
            self.kit.table.undo()

    def picture(self, box: Box | None) -> bytes | None:
        return close_up(self.sighting, [box]) if self.sighting and box else None

    def refused(self, refusal: Refusal) -> Text:
        return partial(explain, refusal, self.game.lineup.game, self.voice)

    @contextmanager
    def _own_change(self) -> Iterator[None]:
        self.acting = True
        try:
            yield
        finally:
            self.acting = False


def world_of(game: Game) -> World:
    world: World = game.state.world
    return world


def key(label: str, act: Callable[[], object]) -> Choice:
    """`label` is marked with `N_`."""
    return Choice(partial(_, label), act)


def paged(choices: list[Choice], page: int, turn: Callable[[], object]) -> tuple[Choice, ...]:
    """As many as there are keys for. If they do not all fit, the last key turns the page."""
    if len(choices) <= _KEYS:
        return tuple(choices)
    room = _KEYS - 1
    start = room * (page % -(-len(choices) // room))
    return (*choices[start : start + room], Choice(lambda: "▼", turn))
