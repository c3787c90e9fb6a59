"""Reads the panel as a player would, answers its questions truthfully, and puts the companion right."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.base import STAND, Words
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.places import cell_name
from companion.i18n import _, speaking
from companion.simulator.rig import Result, Rig
from companion.table.game import Game
from companion.table.prompts import Prompt
from companion.table.records import Move

log = logging.getLogger(__name__)

_MOST_QUESTIONS = 12
_PLAYS = ("roll", "go", "kick", "ride", "use")


@dataclass
class RaceResult(Result):
    cards: int = 0
    """Those of the plays that are cards. The others are rolls and token moves."""
    cards_seen: int = 0
    miscounts: int = 0
    caught: int = 0


class Onlooker:
    def __init__(self, rig: Rig, cells: Mapping[int, str]) -> None:
        """`cells` says where the tokens really are."""
        self.result = RaceResult()
        self._rig = rig
        self._table = rig.table
        self._cells = cells
        self._counted = 0
        self._asked = False
        self._card_read = False
        self._targets_given = 0

    @property
    def shown(self) -> str:
        prompt = self._table.now.prompt
        with speaking("en"):
            return prompt.text() if prompt else ""

    def press(self, label: str) -> bool:
        """Presses the key that has this English label, if the panel shows one."""
        with speaking(self._rig.station.preferences.language):
            wanted = _(label)
        labels = [key and key.label for key in self._rig.panel.screen().keys]
        if wanted in labels:
            self._rig.press(labels.index(wanted))
        return wanted in labels

    def choose(self, label: str) -> bool:
        """Answers the prompt with this choice, turning its pages if need be."""
        for _page in range(3):
            prompt = self._table.now.prompt
            with speaking("en"):
                labels = [choice.label() for choice in prompt.choices] if prompt else []
            if label in labels or "▼" in labels:
                self._rig.press(labels.index(label if label in labels else "▼"))
            if label in labels:
                return True
        return False

    def answer(self, truth: Game) -> None:
        for _question in range(_MOST_QUESTIONS):
            prompt = self._table.now.prompt
            if prompt is None or not (label := self._true_answer(prompt, truth)) or not self.choose(label):
                return

    def overrule(self) -> None:
        """Waves away a prompt that is left although the table is as it should be."""
        log.info("Overruled: %s", self.shown)
        self.result.asked += 1
        any(self.choose(label) for label in ("Go on", "No", "None", "No play", "OK"))

    def check_miscount(self, truth: Game) -> bool:
        """Whether a token that stands where its roll cannot reach was called out."""
        self.answer(truth)
        caught = "cannot reach" in self.shown and len(self._table.game.moves) <= len(truth.moves)
        self.result.miscounts += 1
        self.result.caught += caught
        self.result.wrong += not caught
        if not caught:
            log.info("A miscount was not caught. The panel says: %s", self.shown)
        return caught

    def audit(self, truth: Game, *, confirmed: bool = False) -> None:
        """Counts the plays made since the last audit, and taps in those that the camera did not enter."""
        table, result, true = self._table, self.result, _moves(truth)
        entered = _moves(table.game)
        pairs = enumerate(zip(entered, true, strict=False))
        same = next((n for n, (one, other) in pairs if one != other), min(len(entered), len(true)))
        if entered[same:]:
            log.info("Wrong: %s were entered for %s", entered[same:], true[same:])
        result.wrong += len(entered) - same
        asked = self._asked or confirmed
        for number, move in enumerate(true[self._counted :], self._counted):
            card = _verb(move) == "use"
            seen = not asked and (number < same or (card and self._card_read))
            if _verb(move) in _PLAYS:
                result.plays, result.seen = result.plays + 1, result.seen + seen
                result.cards, result.cards_seen = result.cards + card, result.cards_seen + (card and seen)
                if not seen:
                    log.info("Not seen: %s. The panel says: %s", move, self.shown)
        result.asked += asked
        self._counted, self._asked, self._card_read, self._targets_given = len(true), False, False, 0
        while len(table.game.moves) > same:
            table.undo()
        for move in true[len(table.game.moves) : len(true) - (_verb(true[-1]) == "spare") if true else 0]:
            table.move(move.seat, move.words, "phone")

    def _true_answer(self, prompt: Prompt, truth: Game) -> str | None:
        """None if it is no question, or if no key is right, so that the move has to be tapped in."""
        text, names = self.shown, truth.lineup.names
        missing = _moves(truth)[len(self._table.game.moves) :]
        roll = next((move.words[1] for move in missing if move.words[0] == "roll"), None)
        if " · " in text and not text.startswith("Put"):
            return self._about_a_card(prompt, next((m for m in missing if _verb(m) == "use"), None), names)
        if prompt.kind == "refusal" or text.startswith("Put"):
            return None
        if text.startswith("Did"):  # a kick that would move no token cannot be seen
            return "No" if missing and missing[0].words == ("spare",) else None
        self._note(text)
        if text.startswith("Was"):
            board = truth.state.world.board
            with speaking("en"):
                true = [
                    f"Was {names[seat]}'s token moved to {cell_name(cell, board.kind(cell))}?"
                    for seat, cell in self._cells.items()
                ]
            return "Yes" if text in true else "No"
        if text.startswith("Which number"):
            return roll or "None"
        return "Yes" if text == f"Is that {roll} a new roll?" else "No"

    def _about_a_card(self, prompt: Prompt, move: Move | None, names: tuple[str, ...]) -> str | None:
        title, question = self.shown.split(" · ", 1)
        with speaking("en"):
            name = move and card_name(move.words[1])
        read = title == name
        self._card_read |= read
        if not read or "just now" in question or prompt.kind == "refusal":
            self._note(self.shown)
        if "just now" in question:
            return "Yes" if move else "No"
        if move is None or not (read or "new to the camera" in title):
            return "OK" if prompt.kind == "refusal" else "No play"
        if question == "Who played it?":
            return names[move.seat]
        if question == f"Is it {name}?":
            return "Yes"
        if prompt.draft or prompt.kind == "refusal":
            return None
        targets = [names[int(word[1:])] if word[0] == "@" else word for word in move.words[2:]]
        self._targets_given += 1
        return next(iter(targets[self._targets_given - 1 :]), "Skip")

    def _note(self, question: str) -> None:
        log.info("Asked: %s", question)
        self._asked = True


def _moves(game: Game) -> list[Move]:
    return [entry.move for entry in game.moves if entry.move]


def _verb(move: Move) -> str:
    words: Words = move.words
    return words[words[0] == STAND]
