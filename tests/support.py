"""What tests of several packages share."""

import sys

from companion.games.base import split_words
from companion.panel.drawing import body_rows
from vision.process.camera_loop import CameraLoop
from vision.process.messages import Orders

CODE = "424242"
PIN = "8024"
NAMES = ("An", "Bình", "Chi")


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


class StillCamera:
    """The camera's process without the process. It shows `frame`, and reports nothing by itself."""

    live = True

    def __init__(self, tell):
        self.loop = CameraLoop(tell)
        self.orders = Orders()
        self.frame = None
        self.source = "auto"

    def switch(self, source):
        self.source = source

    def order(self, orders):
        self.orders = orders

    def call(self, job, *arguments):
        self.loop.camera = None if self.frame is None else self
        self.loop.obey(self.orders)
        return job(self.loop, *arguments)

    def grab(self):
        return self.frame


def serve_command(data, *, panel):
    """Starts a table with no camera on a free port of this computer."""
    options = f"--host 127.0.0.1 --port 0 --camera none --panel {panel}".split()
    return [sys.executable, "-m", "companion", "serve", *options, "--data", str(data)]


def make(table, *moves):
    """Makes moves written as `0 bid 20`: a seat, then the words."""
    for move in moves:
        seat, *words = split_words(move)
        table.move(int(seat), tuple(words), "phone")


def shown(panel):
    """The panel's text, without the keys."""
    screen = panel.screen()
    return " ".join([screen.title, screen.corner, *body_rows(screen)[0]]).strip()


def choose(panel, *labels):
    """Works the four keys until each label in turn is chosen. Returns how many presses that took."""
    return sum(_choose(panel, label) for label in labels)


def _choose(panel, label):
    screen = panel.screen()
    keys = [key.label if key else None for key in screen.keys]
    if screen.selected is not None and label in screen.lines:
        steps = (list(screen.lines).index(label) - screen.selected) % len(screen.lines)
        for key in [2] * steps + [3]:
            panel.press(key)
        return steps + 1
    if label in keys:
        panel.press(keys.index(label))
        return 1
    for index, key in enumerate(keys):
        if key == "▲" and screen.columns:
            panel.press(index)
            try:
                return 1 + _choose(panel, label)
            except LookupError:
                panel.back()
    raise LookupError(f"{label!r} is not on {screen}")


class Guest:
    """A program that has the table code."""

    def __init__(self, client):
        self.client = client
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {CODE}"
        self.get, self.post = client.get, client.post

    @property
    def table(self):
        return self.get("/api/table").json

    def start(self, game="chimera", players=NAMES, **options):
        return self.post("/api/games", json={"game": game, "players": list(players), "options": options})

    def move(self, seat, move):
        return self.post("/api/moves", json={"seat": seat, "move": move, "seq": self.table["seq"]})
