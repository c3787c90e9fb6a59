"""Game pages and a watcher that do the least, so that the shared panel is tested apart from any game's screens."""

from dataclasses import replace
from functools import partial

import pytest

from companion.panel.screen import Key, Screen
from companion.table.questions import Doubts, Question
from companion.table.table import Revision


class BiddingPages:
    """The first key passes, the second asks for a bid, and the last opens the menu."""

    def __init__(self, panel):
        self.panel = panel

    def home(self):
        panel, seat = self.panel, self.panel.station.table.game.status.turn or 0
        bids = [Key(bid, partial(panel.move, seat, ("bid", bid))) for bid in ("20", "30", "40")]
        keys = [
            Key("Pass", partial(panel.move, seat, ("pass",))),
            Key("Bid", partial(panel.open, lambda: Screen("How much?", keys=bids))),
            None,
            Key("Menu", panel.open_menu),
        ]
        return Screen(f"Seat {seat}", keys=keys)

    def ending(self):
        return None

    def menu(self):
        return [Key("Own item", lambda: None)]

    def sound(self):
        return "entered"


class Asker:
    """Revises the game and asks about it, as a watcher does."""

    def __init__(self, table):
        self.table, self.answers = table, []

    def revise(self, *moves, questions=None):
        game = self.table.game
        for move in moves:
            seat, *words = move.split()
            game = game.after(int(seat), tuple(words), "camera")
        if questions is not None:
            game = replace(game, doubts=Doubts(tuple(questions)))
        self.table.revise(Revision(game), self.table.now.seq)

    def ask(self, text, *choices, kind="score"):
        self.revise(questions=[*self.table.game.doubts.questions, Question(text, {}, choices, kind)])

    def answer(self, question_id, choice):
        questions = self.table.game.doubts.questions
        (answered,) = (question for question in questions if question.id == question_id)
        self.answers.append((answered.code, answered.choices[choice]))
        self.revise(questions=[question for question in questions if question is not answered])


@pytest.fixture
def bidding(panel, chimera):
    panel.game_pages = BiddingPages(panel)
    return chimera


@pytest.fixture
def asker(station, monkeypatch):
    asker = Asker(station.table)
    monkeypatch.setattr(
        "companion.games.chimera.watch.word_question",
        lambda question, voice: (question.code, list(question.choices)),
        raising=False,
    )
    monkeypatch.setattr(station.watch, "answer", asker.answer)
    return asker
