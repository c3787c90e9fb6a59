"""A table for the watcher's tests: it is given readings in place of frames."""

from companion.watch.open_questions import open_questions
from tests.support import make
from vision.process.messages import ArmReach, Movement, Sighting
from vision.scenes.observations import CardReading, Doubt, SeenCard

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades", "r": "red", "b": "black", "?": None}
LOOKS = {"?J": (1.0, 0.0), "?Q": (0.6, 0.8)}
AN, BINH, CHI = ARMS = 0.0, 120.0, 240.0
SPOTS = [(x, y) for y in (190, 440, 690) for x in (400, 950)]


class Felt:
    """Cards are written `7h`, or `7?` with no suit. `?5` is a doubt that might be a 5, `?` has no guess,
    and `?!` is of another deck. `7h=` looks like the top of a stack.
    """

    def __init__(self, station, clock):
        self.station, self.clock = station, clock
        self.heaps = {}
        """The cards at each place."""
        self.angles = {}

    @property
    def table(self):
        return self.station.table

    @property
    def watch(self):
        return self.station.watch

    def wait(self, seconds):
        for _second in range(seconds):
            self.clock.now += 1
            self.watch.tick()

    def stir(self, pause=2):
        self.wait(pause)
        self.watch.hear(Movement(self.clock.now))

    def sighting(self, *arms, tips=(), outside=None, **flags):
        """Of a movement that begins now. Each arm takes a second."""
        things = [
            thing
            for place, cards in self.heaps.items()
            for thing in fanned(cards, place, self.angles.get(place))
        ]
        reading = CardReading(
            tuple(thing for thing in things if isinstance(thing, SeenCard)),
            tuple(thing for thing in things if isinstance(thing, Doubt)),
            tuple(fanned(*outside)) if outside else (),
        )
        began, tips = (
            self.clock.now,
            [((x + 65) / 1920, (y + 95) / 1080) for x, y in tips] or [None] * len(arms),
        )
        self.clock.now += max(1, len(arms))
        visits = tuple(ArmReach(arm, began + n, began + n + 1, tips[n]) for n, arm in enumerate(arms))
        return Sighting(reading, began, self.clock.now, visits, size=(1920, 1080), **flags)

    def look(self, *arms, **flags):
        self.watch.hear(self.sighting(*arms, **flags))

    def put(self, cards, place=None):
        place = place or next(spot for spot in SPOTS if spot not in self.heaps)
        self.heaps[place] = cards
        return place

    def lay(self, cards, *arms, place=None, pause=2, **flags):
        self.stir(pause)
        self.put(cards, place)
        self.look(*arms, **flags)

    def take_back(self, *arms):
        self.stir(1)
        self.heaps.popitem()
        self.look(*arms)

    def sweep(self, *arms):
        self.stir()
        self.heaps = {}
        self.look(*arms, set_down=arms)

    def tricks(self, *tricks):
        """Each is written `0 3c, 2 5d 5h`, and is swept by its last player."""
        for trick in tricks:
            for play in trick.split(", "):
                arm = ARMS[int(play[0])]
                self.lay(play[2:], arm)
            self.sweep(arm)

    def tap(self, *moves):
        make(self.table, *moves)
        self.watch.tick()

    def undo(self):
        self.table.undo()
        self.watch.tick()

    def answer(self, *labels):
        for label in labels:
            asked = open_questions(self.table.game)[0]
            self.watch.answer(asked.question.id, asked.labels.index(label))

    @property
    def asked(self):
        return [asked.text for asked in open_questions(self.table.game)]

    @property
    def plays(self):
        """A provisional one ends in `~`, and one that stands against the rules in `!`."""
        game = self.table.game
        return [
            f"{play['seat']} {' '.join(play['cards'])}"
            + "~" * (play["id"] in game.doubts.provisional)
            + "!" * play["illegal"]
            for play in game.view["plays"]
        ]

    @property
    def unmarked(self):
        return [play.rstrip("~") for play in self.plays]

    @property
    def scores(self):
        return self.table.game.status.scores


def fanned(cards, place, angle=None):
    for index, card in enumerate(cards.split()):
        box = (place[0] + 40 * index, place[1], 130, 190)
        if card == "?!":
            yield Doubt(box, look=(0.0, 1.0), foreign=True)
        elif card[0] == "?":
            yield Doubt(box, tuple(filter(None, [card[1:]])), LOOKS.get(card, ()))
        else:
            *face, suit = card.rstrip("=")
            yield SeenCard(
                "".join(face), 0.99, box, SUITS[suit], angle=angle, stacked=card[-1] == "=" or None
            )
