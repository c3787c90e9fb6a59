"""Rendered tables for tests that need a picture."""

from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.simulator.tabletop import Thing


def table_with(arts, angle=8, seed=1):
    """A camera's frame of these cards, apart, from left to right."""
    stage = Stage(seed)
    for place, art in enumerate(arts):
        stage.put(Thing(art, (WIDTH / 2 + 240 * (place - (len(arts) - 1) / 2), HEIGHT / 2), angle))
    return stage.grab()
