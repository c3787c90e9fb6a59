"""Comet Race has a deck of its own, which grows as its cards are played or taught."""

from companion.games.base import Options
from companion.games.comet_race.watch import learning
from companion.watch.syllabus import Syllabus


def syllabus(options: Options) -> Syllabus:
    return learning.syllabus(comets=options.get("comets") == "box")
