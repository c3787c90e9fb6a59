"""A Comet Race table for the watcher's tests: it gives readings instead of frames."""

import zlib

import numpy as np

from companion.games.comet_race.rules.shops import SHOPS
from companion.settings import Settings
from companion.station import open_station
from companion.watch.base import CAMERA
from companion.watch.open_questions import open_questions
from tests.support import NAMES, StillCamera, make
from vision.board import BoardReading, SeenCrate, SeenToken, TokenDoubt
from vision.dice import DiceReading, SeenDie
from vision.imaging.pictures import to_jpeg
from vision.process.messages import ArmReach, Health, Movement, Sighting
from vision.scenes.board_game_reading import BoardGameReading, SpotCard
from vision.scenes.observations import Doubt

COLOURS = ("red", "blue", "green", "yellow", "black", "white")
BEARINGS = (0.0, 120.0, 240.0)
SPOT = (0.89, 0.5)
JPEG = to_jpeg(np.full((108, 192, 3), 128, np.uint8))


class RaceTop:
    """On our board, START is 1 from 28, 34, 35 and 41, 2 from 21, 33, 36 and 48, 3 from 20, 22, 32 and 37,
    5 from 13 (To School), and 6 from the bus stops 8 and 52."""

    def __init__(self, station, clock):
        self.clock = clock
        self.cells, self.hidden, self.unsure, self.twins = {}, set(), set(), {}
        self.dice, self.cards = [], []
        self.slide, self.found, self.small = 0, True, None
        self.shops, self.heaped, self.covered = dict(SHOPS), set(), set()
        self._throws = 0
        self.attach(station)

    def attach(self, station):
        self.station, self.watch, self.table = station, station.watch, station.table

    def start(self, names=NAMES, **options):
        self.table.start("comet-race", names, options)
        self.look(first=True)
        return self

    def race(self, names=NAMES, **options):
        """Every token is shown, and the first player is about to roll."""
        self.start(names, **options)
        for seat in range(len(names)):
            self.move(seat, "start")
        self.look(first=True)
        self.tap("0 first @0")
        return self

    def tap(self, *moves):
        make(self.table, *moves)
        self.watch.tick()

    def undo(self):
        self.table.undo()
        self.watch.tick()

    def stir(self):
        self.clock.now += 6
        self.watch.hear(Movement(self.clock.now))

    def look(self, *arms, **flags):
        """Each arm is a bearing and a tip. They reach in one after another, for a second each."""
        if flags.get("first"):
            self.watch.hear(Health())
        began = self.clock.now
        visits = tuple(
            ArmReach(bearing, began + n, began + n + 1, tip) for n, (bearing, tip) in enumerate(arms)
        )
        self.clock.now += max(1, len(arms))
        dice = DiceReading(
            tuple(die for die in self.dice if isinstance(die, SeenDie)),
            tuple(die for die in self.dice if isinstance(die, Doubt)),
        )
        sight = BoardGameReading(self._board(), dice, tuple(self.cards), (1920, 1080), self.small)
        self.watch.hear(Sighting(sight, began, self.clock.now, visits, jpeg=JPEG, size=sight.size, **flags))

    def throw(self, pips, *, guesses=()):
        self._throws += 1
        box = (100 + 100 * (self._throws % 12), 900, 40, 40)
        self.dice = [Doubt(box, guesses) if guesses else SeenDie(pips, box, 0.99, 17.0 * self._throws % 90)]

    def roll(self, pips, by=None, **how):
        self.throw(pips, **how)
        self.look(*([] if by is None else [(BEARINGS[by], (0.4, 0.5))]))

    def done(self):
        """The round's last turn is ended, and the comet's crates are cleared away."""
        self.watch.press(self.clock.now)
        self.shops |= dict.fromkeys(self.table.game.view["ruins"], 0)

    def restart(self, data):
        self.station.close()
        self.attach(open_station(data, Settings(camera="none"), StillCamera, self.clock))

    def move(self, seat, cell, *, takes=True, then=None):
        """The player also takes a crate, if the cell is a shop's. `then` is who else reaches in."""
        self.cells[seat] = cell
        kind = self.table.game.state.world.board.kind(cell)
        if takes and self.shops.get(kind):
            self.shops[kind] -= 1
        self.look(*((BEARINGS[one % 3], (0.4, 0.5)) for one in (seat, then) if one is not None))

    def turn(self, seat, pips, cell):
        self.roll(pips)
        self.move(seat, cell)

    def put_card(self, face, *, known=True, at=0, guesses=()):
        art = np.random.default_rng(zlib.crc32(face.encode())).integers(0, 256, (24, 16, 3), np.uint8)
        picture = to_jpeg(art.repeat(8, 0).repeat(8, 1))
        self.cards = [
            SpotCard(face if known else None, (1620 + at, 430, 160, 220), 0.9, guesses, picture, art)
        ]

    def lay(self, face, by=None, **how):
        self.put_card(face, **how)
        self.look(*([] if by is None else [(BEARINGS[by], SPOT)]))

    def clear_spot(self):
        self.cards = []
        self.look()

    def answer(self, *labels):
        """Each label answers the first question that is open."""
        for label in labels:
            self.watch.answer(self.questions[0].question.id, self.keys.index(label))

    @property
    def questions(self):
        return open_questions(self.table.game)

    @property
    def keys(self):
        return self.questions[0].labels

    @property
    def asked(self):
        return " | ".join(asked.text for asked in self.questions) or None

    @property
    def scores(self):
        return self.table.game.status.scores

    @property
    def entered(self):
        """The moves that the camera made."""
        moves = (entry.move for entry in self.table.game.moves if entry.source == CAMERA)
        return [f"{move.seat} {' '.join(move.words)}" for move in moves]

    @property
    def verbs(self):
        return [entry.move.words[0] for entry in self.table.game.moves[1:]]

    def _board(self):
        assignment = self.station.vision.orders.assignment
        if not (self.found and assignment and assignment.picture):
            return BoardReading()
        known, places = dict(assignment.tokens), dict(assignment.cells)
        tokens = {
            seat: SeenToken(
                COLOURS[seat],
                places[cell][0] / 2 + self.slide + 5 * seat,
                places[cell][1] / 2,
                cell,
                (3.0 * self.twins.get(seat, seat), 0.0, 9.0),
                known=str(seat) if known else None,
            )
            for seat, cell in self.cells.items()
            if seat not in self.hidden and cell in places and (not known or str(seat) in known)
        }
        return BoardReading(
            (0.5, 0, self.slide, 0, 0.5, 0, 0, 0, 1),
            tuple((x + self.slide, y) for x, y in ((0, 0), (1050, 0), (1050, 742), (0, 742))),
            tuple(tokens.values()),
            doubts=tuple(
                TokenDoubt(one.x, one.y, one.cell) for seat, one in tokens.items() if seat in self.unsure
            ),
            missing=frozenset(known) - {str(seat) for seat in tokens},
            crates=tuple(self._crates()),
            blind_spots=tuple(_crate_place(shop, n) for shop in self.covered for n in range(SHOPS[shop])),
        )

    def _crates(self):
        board = self.table.game.state.world.board
        for shop, count in self.shops.items():
            paths = tuple((cell, 1.0) for cell in board.cells_of(shop))
            for number in range(0 if shop in self.covered else count):
                place = _crate_place(shop, number)
                yield SeenCrate(*place, place, 20, (2.4, 1.5, 7.0), heaped=shop in self.heaped, paths=paths)


def _crate_place(shop, number):
    return 100.0 * list(SHOPS).index(shop), 22.0 * number
