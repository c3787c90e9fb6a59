"""Has simulated people play under a rig, and sets what the companion made of it beside the truth."""

import difflib
import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.games.base import Words
from companion.games.chimera.rules.cards import COPIES
from companion.games.chimera.rules.hand import Play
from companion.games.chimera.rules.match import Match
from companion.games.chimera.simulator.answers import answer_questions
from companion.games.chimera.simulator.layout import MIDDLE
from companion.games.chimera.simulator.party import Party, PlayedHand
from companion.settings import Settings
from companion.simulator.card_art import box_card
from companion.simulator.rig import Result, Rig, Script
from companion.simulator.stage import Stage
from companion.simulator.tabletop import Thing, fan
from companion.table.questions import Question

NAMES = ("An", "Bình", "Chi")
DECK = "Demo"

_POKER_READING, _TAUGHT_READING = 0.3, 2.0
"""Seconds for a frame of 20 cards on a Pi 4, estimated from counted operations."""


@dataclass(frozen=True)
class Entered:
    """What the companion has of a hand."""

    points: tuple[int, ...] | None
    """None if it has not scored the hand, or has made several hands of it."""
    plays: tuple[Play, ...]
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class Outcome:
    truth: PlayedHand
    before: Entered
    """When the cards have been gathered, and nothing has been answered."""
    after: Entered
    answered: int

    def is_right(self, entered: Entered) -> bool:
        return entered.points == self.truth.sheet.points

    def plays_right(self, entered: Entered) -> int:
        """How many of the true plays it has, by the right player and in the right order."""
        true, got = (
            [(play.seat, play.cards) for play in plays] for plays in (self.truth.hand.plays, entered.plays)
        )
        matches = difflib.SequenceMatcher(None, true, got, autojunk=False).get_matching_blocks()
        return sum(match.size for match in matches)


def play_hand(
    seed: int, *, careless: bool = False, taught: bool = False, data: Path | None = None
) -> Outcome:
    """One hand at a new table. A deck that was taught in `data` before is not taught again."""
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(data or Path(scratch), Settings(camera="none"), Stage(seed))
        rig.drives_panel = False
        with closing(rig):
            return next(play_hands(rig, Script(seed, taught=taught, careless=careless)))


def set_up(rig: Rig, script: Script) -> None:
    """Starts the game, with the script's deck."""
    rig.table.start("chimera", NAMES, {"target": script.target} if script.target else {})
    if script.taught:
        _teach(rig)
    rig.vision.reading_time = _TAUGHT_READING if script.taught else _POKER_READING


def play_hands(rig: Rig, script: Script) -> Iterator[Outcome]:
    """A whole game. A hand that is still scored wrongly after its questions is entered anew before the next deal."""
    table = rig.table

    def bid(seat: int, words: Words) -> None:
        rig.presses += 1
        table.move(seat, words, "panel")

    set_up(rig, script)
    party = Party(rig.stage, script, rig.wait, bid)
    while party.truth.phase != "over":
        moves, sheets = len(table.game.moves), len(party.truth.sheets)
        played = party.play_hand()
        before = _entered(rig, sheets)
        answered, presses = answer_questions(rig.station, played)
        rig.presses += presses
        outcome = Outcome(played, before, _entered(rig, sheets), answered)
        yield outcome
        if not outcome.is_right(outcome.after) or table.game.state_as(Match).hand.bidding.calls:
            while len(table.game.moves) > moves:
                table.undo()
            table.moves(played.moves, "phone")


def play(rig: Rig, script: Script) -> Result:
    result = Result()
    for outcome in play_hands(rig, script):
        result.plays += len(outcome.truth.hand.plays)
        result.seen += outcome.plays_right(outcome.before)
        result.asked += outcome.answered
        result.wrong += len(outcome.after.plays) - outcome.plays_right(outcome.after)
    result.over = rig.table.game.status.over
    return result


def _entered(rig: Rig, earlier_sheets: int) -> Entered:
    game = rig.table.game
    match = game.state_as(Match)
    scored = len(match.sheets) - earlier_sheets
    plays = match.correctable.plays if scored else match.hand.plays
    return Entered(match.sheets[-1].points if scored == 1 else None, plays, game.doubts.questions)


def _teach(rig: Rig) -> None:
    station, chance = rig.station, random.Random(0)
    if station.decks.file(DECK).exists():
        station.preferences.change(deck=DECK)
        rig.table.refresh()
        return
    station.teacher.begin(DECK)
    for rank, copies in COPIES.items():
        cards = [Thing(box_card(rank, suit), MIDDLE) for suit in range(copies)]
        fan(cards, MIDDLE, chance.uniform(-10, 10), 200, 2)
        rig.stage.clear()
        rig.stage.put(*cards)
        rig.wait(1)
        station.teacher.capture()
    station.teacher.finish()
    station.teacher.cancel()  # which takes the lesson's last note off the panel
