"""The player who minds the companion: reads the panel, answers truthfully, and puts the game right."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.games.base import Words, seat_word
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.watch import word_question
from companion.games.comet_race.watch.moves import without_stand
from companion.i18n import _, speaking
from companion.simulator.rig import Result, Rig
from companion.table.game import Game
from companion.table.questions import Question
from companion.table.records import Move

log = logging.getLogger(__name__)

PLAYS = ("roll", "go", "kick", "ride", USE)
_MOST_QUESTIONS = 12


@dataclass
class RaceResult(Result):
    cards: int = 0
    """Those of the plays that are cards. The others are rolls and token moves."""
    cards_seen: int = 0
    miscounts: int = 0
    caught: int = 0


class Onlooker:
    """Works the panel for the party, and keeps its `result`."""

    def __init__(self, rig: Rig, result: RaceResult) -> None:
        self.result = result
        self._rig = rig
        self._table = rig.table
        self._counted = 0
        self._asked = False
        self._card_read = False

    @property
    def questions(self) -> tuple[Question, ...]:
        return self._table.game.doubts.questions

    def question(self, code: str) -> Question | None:
        return next((asked for asked in self.questions if asked.code == code), None)

    def press(self, label: str) -> bool:
        """Presses the key that has this English label, if the panel shows one."""
        with speaking(self._rig.station.preferences.language):
            return self._press(_(label))

    def _press(self, label: str) -> bool:
        labels = [key and key.label for key in self._rig.panel.screen().keys]
        if label in labels:
            self._rig.press(labels.index(label))
        return label in labels

    def choose(self, asked: Question, word: str | None) -> bool:
        """With a key if the panel shows one for it, and otherwise as on a phone."""
        words = [choice[0] if isinstance(choice, list) else choice for choice in asked.choices]
        if word not in words:
            return False
        with speaking(self._rig.station.preferences.language):
            text, labels = word_question(asked, self._table.game.lineup.voice)
        log.info("Asked: %s. Answered: %s", text, word)
        shown = any(text in line for line in self._rig.panel.screen().lines)
        if not (shown and self._press(labels[words.index(word)])):
            self._rig.station.watch.answer(asked.id, words.index(word))
        return True

    def answer(self, truth: Game) -> None:
        """The questions about the moves that the companion lacks."""
        for _question in range(_MOST_QUESTIONS):
            missing = moves_of(truth)[len(self._table.game.moves) :]
            if not any(self.choose(asked, self._true_answer(asked, missing)) for asked in self.questions):
                return

    def overrule(self) -> None:
        """Waves away the questions that are left although the game is as it should be."""
        for _question in range(_MOST_QUESTIONS):
            words = ("no", "drop", "nobody", "ok")
            if not any(self.choose(asked, word) for asked in self.questions for word in words):
                return
            self.result.asked += 1

    def check_miscount(self, truth: Game) -> bool:
        """Whether a token that stands where its roll cannot reach was called out."""
        self.answer(truth)
        caught = bool(self.question("difference")) and len(self._table.game.moves) <= len(truth.moves)
        self.result.miscounts += 1
        self.result.caught += caught
        self.result.wrong += not caught
        return caught

    def audit(self, truth: Game, *, confirmed: bool = False) -> None:
        """Counts the plays made since the last audit, and taps in those that the camera did not enter."""
        table, result, true = self._table, self.result, moves_of(truth)
        entered = moves_of(table.game)
        pairs = enumerate(zip(entered, true, strict=False))
        same = next((n for n, (one, other) in pairs if one != other), min(len(entered), len(true)))
        if entered[same:] and not confirmed:
            log.info("Wrong: %s were entered for %s", entered[same:], true[same:])
            result.wrong += len(entered) - same
        asked = self._asked or confirmed
        for number, move in enumerate(true[self._counted :], self._counted):
            card = verb_of(move) == USE
            seen = not asked and (number < same or (card and self._card_read))
            if verb_of(move) in PLAYS:
                result.plays, result.seen = result.plays + 1, result.seen + seen
                result.cards, result.cards_seen = result.cards + card, result.cards_seen + (card and seen)
                if not seen:
                    log.info("Not seen: %s", move)
        result.asked += asked
        self._counted, self._asked, self._card_read = len(true), False, False
        while len(table.game.moves) > same:
            table.undo()
        unshown = 1 if true and verb_of(true[-1]) == "spare" else 0  # the next roll says it
        for move in true[len(table.game.moves) : len(true) - unshown]:
            table.move(move.seat, move.words, "phone")
        self._rig.station.watch.tick()

    def _true_answer(self, asked: Question, missing: list[Move]) -> str | None:
        """None if no choice is right, so that the move has to be tapped in."""
        if asked.code == "card":
            move = next((move for move in missing if verb_of(move) == USE), None)
            read = move is not None and asked.facts["card"] == move.words[1]
            self._asked |= not read or asked.facts["asks"] in ("again", "refused")
            self._card_read |= read
            return answer_about_card(asked.facts, move)
        if asked.code == "kick" and missing and missing[0].words == ("spare",):
            return "no"
        if asked.code == "roll":
            self._asked |= not asked.facts["blast"]
            return next((move.words[1] for move in missing if verb_of(move) == "roll"), "no")
        return None


def answer_about_card(facts: Mapping[str, Any], move: Move | None) -> str | None:
    """`move` is the one that really played the card."""
    if move is None or facts["card"] not in (None, move.words[1]):
        return "drop" if facts["asks"] != "again" else "no"
    targets: Words = move.words[2 + len(facts["targets"]) :]
    answers = {
        "again": "yes",
        "guess": "yes" if facts["guess"] == move.words[1] else "no",
        "who": seat_word(move.seat),
        "refused": None,
    }
    if facts["asks"] in answers:
        return answers[facts["asks"]]
    return next(iter(targets), "skip") if facts["card"] else move.words[1]


def moves_of(game: Game) -> list[Move]:
    return [entry.move for entry in game.moves if entry.move]


def verb_of(move: Move) -> str:
    return without_stand(move.words)[0]
