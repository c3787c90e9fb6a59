"""Plays seeded races of careless players under the watcher, and counts what stayed wrong with no question.

    python -m benchmarks.comet_race_camera --first 1 --races 20
    python -m benchmarks.comet_race_camera --first 1 --races 20 --rendered

Without `--rendered` no picture is drawn or read: the readings are made up from where the pieces lie, with things
hidden and arms missed at the rates below, and nothing misread. That measures the watcher, and not the readers.
"""

import argparse
import logging
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.simulator.careless import CarelessParty
from companion.games.comet_race.simulator.onlooker import RaceResult
from companion.games.comet_race.simulator.party import Party
from companion.games.comet_race.simulator.props import SPOT, Piece, Props
from companion.settings import Settings
from companion.simulator.rig import Rig, Script
from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.simulator.tabletop import Point
from vision.board import BoardReading, SeenCrate, SeenToken
from vision.dice import DiceReading, SeenDie
from vision.process.assignments import BoardGame
from vision.process.messages import ArmReach, Movement, Sighting
from vision.scenes.board_game_reading import BoardGameReading, SpotCard

HIDDEN_TOKEN, HIDDEN_SHOP, MISSED_DIE, MISSED_ARM = 0.03, 0.03, 0.05, 0.15
"""At each rest."""
BEHIND_A_FIGURE = 0.25
"""The share of a shop's entrances from which a token hides its crates for as long as it stands there."""
_COLOURS = ("red", "blue", "green", "yellow", "black", "pink")
_ORANGE = (2.4, 1.5, 7.0)


class UnrenderedRig(Rig):
    """Reports a rest whenever the players wait after a reach."""

    def __init__(self, data: Path, seed: int) -> None:
        super().__init__(data, Settings(camera="none"), Stage(seed))
        self.props: UnrenderedProps | None = None
        self._luck = random.Random(seed)
        self._visits: list[ArmReach] = []
        self._stirred: float | None = 0.0

    def reach(self, bearing: float, target: Point, act: Callable[[], object] = lambda: None) -> None:
        now = self.stage.now
        if self._stirred is None:
            self._stirred = now
            self.station.watch.hear(Movement(now))
        if self._luck.random() >= MISSED_ARM:
            self._visits.append(
                ArmReach(bearing % 360, now, now + 1, (target[0] / WIDTH, target[1] / HEIGHT))
            )
        act()
        self.stage.now += 1.2

    def wait(self, seconds: float) -> None:
        self.stage.now += seconds
        self.station.watch.tick()
        assignment = self.station.watch.watcher.assignment() if self.station.watch.watcher else None
        if self._stirred is not None and seconds > 0.5 and self.props and isinstance(assignment, BoardGame):
            reading, visits = self.props.reading(assignment, self._luck), tuple(self._visits)
            sighting = Sighting(reading, self._stirred, self.stage.now, visits, size=reading.size)
            self._stirred, self._visits = None, []
            self.station.watch.hear(sighting)

    def press(self, key: int, *, hold: bool = False) -> None:
        self.presses += 1
        self.panel.press(key)


class UnrenderedProps(Props):
    def __init__(self, stage: Stage, board: Board, picture: bytes, luck: random.Random) -> None:
        super().__init__(stage, board, picture, luck)
        self._pips = 0
        self._cards: tuple[SpotCard, ...] = ()
        self._hiding = {cell for cell in board.cells if luck.random() < BEHIND_A_FIGURE}

    def lay_board(self) -> None:
        pass

    def lay_skill(self, card: str, place: int) -> None:
        pass

    def _show(self, piece: Piece) -> None:
        pass

    def throw(self, pips: int) -> None:
        super().throw(pips)
        self._pips = pips

    def lay_card(self, card: str, *, alone: bool) -> None:
        corner = SPOT - (80 + 110j) + self._scatter(45)
        self._cards = (SpotCard(card, (round(corner.real), round(corner.imag), 160, 220), 0.9, (), b"whole"),)

    def discard(self) -> None:
        self._cards = ()

    def reading(self, assignment: BoardGame, luck: random.Random) -> BoardGameReading:
        known = dict(assignment.tokens)
        tokens = tuple(
            SeenToken(
                _COLOURS[seat],
                *self.point(cell),
                cell,
                (3.0 * seat, 0, 9),
                known=str(seat) if known else None,
            )
            for seat, cell in self.cells.items()
            if not known or luck.random() >= HIDDEN_TOKEN
        )
        hidden = {self._board.kind(cell) for cell in self.cells.values() if cell in self._hiding}
        hidden |= {shop for shop in self._crates if luck.random() < HIDDEN_SHOP}
        crates, blind_spots = [], []
        for number, (shop, pieces) in enumerate(self._crates.items()):
            places = [(100.0 * number, 22.0 * row) for row in range(3)]
            paths = tuple((cell, 1.0) for cell in self._board.cells_of(shop))
            if shop in hidden:
                blind_spots += places
            else:
                crates += [
                    SeenCrate(*place, place, 20, _ORANGE, paths=paths) for place in places[: len(pieces)]
                ]
        corners = (self._seen(corner) for corner in (0j, 2100 + 0j, 2100 + 1485j, 1485j))
        board = BoardReading(
            tuple(self._homography().ravel().tolist()),
            tuple((corner.real, corner.imag) for corner in corners),
            tokens,
            crates=tuple(crates),
            blind_spots=tuple(blind_spots),
        )
        x, y = self.die_point()
        die = SeenDie(self._pips, (round(x) - 20, round(y) - 20, 40, 40), 0.99, x % 90)
        dice = DiceReading((die,) if self._die and luck.random() >= MISSED_DIE else ())
        return BoardGameReading(board, dice, self._cards, (WIDTH, HEIGHT))


def race(seed: int, *, rendered: bool = False, careless: bool = True) -> RaceResult:
    kind = CarelessParty if careless else Party
    with tempfile.TemporaryDirectory() as folder:
        if rendered:
            with closing(Rig(Path(folder), Settings(camera="none"), Stage(seed))) as rig:
                return kind(rig, Script(seed)).play()
        with closing(UnrenderedRig(Path(folder), seed)) as unrendered:
            party = kind(unrendered, Script(seed), UnrenderedProps)
            assert isinstance(party.props, UnrenderedProps)
            unrendered.props = party.props
            return party.race()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--races", type=int, default=20)
    parser.add_argument("--rendered", action="store_true")
    parser.add_argument("--tidy", action="store_true", help="the players of `companion demo`")
    parser.add_argument("--verbose", action="store_true", help="print each question and its answer")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO if options.verbose else logging.WARNING, format="%(message)s")
    total: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.races):
        counts = asdict(race(seed, rendered=options.rendered, careless=not options.tidy))
        print(seed, counts, flush=True)
        total["longest_silence"] = max(total["longest_silence"], counts.pop("longest_silence", 0))
        total.update(counts)
    print("all", dict(total))


if __name__ == "__main__":
    main()
