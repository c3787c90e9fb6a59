"""A game on our board, driven by text. Cells are named by their printed numbers."""

from collections.abc import Sequence
from pathlib import Path

import pytest

from companion.errors import Refusal
from companion.games.base import split_words
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.rules import RULES

SHELF = Boards(Path("no-data"))


class Stacked:
    """Draws the given values in turn, and after them always the first choice."""

    def __init__(self, *values: str) -> None:
        self.values = list(values)
        self.kinds: list[str] = []

    def draw(self, kind: str, choices: Sequence[str]) -> str:
        self.kinds.append(kind)
        value = self.values.pop(0) if self.values else choices[0]
        assert value in choices
        return value


class Race:
    """Unless `begin` is false, seat 0 is about to roll and holds 4 cards; the others hold 3."""

    def __init__(self, players=3, *, begin=True, board="comet-town", draws=(), **options):
        defaults = {option.name: option.default for option in RULES.options}
        self.state = RULES.start(players, defaults | options | {"board": SHELF.load(board)})
        self.chance = Stacked(*draws)
        self.events = ()
        if begin:
            self.do("0 first @0")

    def do(self, script):
        """Moves such as `0 roll 4; 0 go 32`. Each must be among the offers, unless it overrules them."""
        for move in script.split(";"):
            seat, *words = split_words(move)
            if words[0] not in ("set", "stand"):
                assert self.is_offered(int(seat), words), move
            self.make(move)
        return self

    def make(self, move):
        """One move, offered or not."""
        seat, *words = split_words(move)
        outcome = RULES.apply(self.state, int(seat), tuple(words), self.chance)
        self.state, self.events = outcome.state, outcome.events
        return self

    def set(self, script):
        return self.do(";".join(f"0 set {correction}" for correction in script.split(";")))

    def land(self, cell):
        """The player on turn walks one step onto a cell."""
        seat, beside = self.view["turn"], self.state.world.board.neighbours(cell)[0]
        return self.set(f"position @{seat} {beside}").do(f"{seat} roll 1; {seat} go {cell}")

    def pass_turn(self):
        """The player on turn ends it without a move."""
        seat = self.view["turn"]
        return self.set(f"stopped @{seat} 1").do(f"{seat} done")

    def leave_only(self, *shops):
        return self.set(";".join(f"shop {shop} 0" for shop in self.view["shops"] if shop not in shops))

    def refusal(self, move):
        seat, *words = split_words(move)
        assert not self.is_offered(int(seat), words)
        with pytest.raises(Refusal) as refused:
            RULES.apply(self.state, int(seat), tuple(words), self.chance)
        return refused.value

    def refuses(self, move):
        return self.refusal(move).code

    def is_offered(self, seat, words):
        steps = (
            word in RULES.offers(self.state, seat, tuple(words[:at])).next for at, word in enumerate(words)
        )
        return all(steps) and RULES.offers(self.state, seat, tuple(words)).complete

    def offers(self, seat, after=""):
        return set(RULES.offers(self.state, seat, split_words(after)).next)

    def each(self, key):
        return [player[key] for player in self.view["players"]]

    @property
    def view(self):
        return RULES.view(self.state)

    @property
    def status(self):
        return RULES.status(self.state)

    @property
    def waiting(self):
        return self.view["waiting"]["for"], self.view["waiting"]["seat"]

    @property
    def codes(self):
        return [event.code for event in self.events]
