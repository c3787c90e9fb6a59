"""Compares what the companion entered with what was played, answers its questions, and puts it right."""

from collections import Counter
from collections.abc import Sequence

from companion.games.base import Words
from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.rules.hand import Hand, Play
from companion.games.chimera.rules.match import Match
from companion.simulator.rig import Result, Rig
from companion.table.prompts import Prompt

_MOST_QUESTIONS = 6


class Onlooker:
    def __init__(self, rig: Rig) -> None:
        self.result = Result()
        self._rig = rig
        self._table = rig.table

    def answer(self, plays: Sequence[Play], *, in_two_goes: bool = False, seat: int = 0) -> bool:
        """Answers as someone would who saw these plays, or saw `seat` sweep. Returns whether it was asked."""
        asked = False
        for _question in range(_MOST_QUESTIONS):
            prompt = self._table.now.prompt
            if prompt is None or prompt.kind != "question":
                break
            asked = True
            key = self._true_answer(prompt, plays, in_two_goes, plays[-1].seat if plays else seat)
            if key is None:
                break
            self._rig.press(key)
        self.result.asked += asked
        return asked

    def audit(self, truth: Match, hand: Hand, new: int, *, asked: bool) -> None:
        """`hand` is the true hand, whose last `new` plays were just made."""
        entered = self._entered(truth)
        same = next(
            (n for n, pair in enumerate(zip(entered, hand.plays, strict=False)) if pair[0] != pair[1]),
            min(len(entered), len(hand.plays)),
        )
        self.result.plays += new
        self.result.wrong += len(entered) - same
        self.result.seen += 0 if asked else max(0, same - (len(hand.plays) - new))
        while len(self._entered(truth)) > same:
            self._table.undo()
        for play in hand.plays[same:]:
            self._tap_in(play)
        if self._table.game.status.scores != truth.totals:
            raise RuntimeError("the same plays gave different scores")

    def _entered(self, truth: Match) -> tuple[Play, ...]:
        """The companion's plays of the hand that is really being played."""
        match: Match = self._table.game.state
        number = len(truth.sheets) - (not truth.hand.bidding.calls)
        return match.correctable.plays if len(match.sheets) > number else match.hand.plays

    def _tap_in(self, play: Play) -> None:
        words: Words = ("play", *card_words(play.cards))
        while (hand := self._table.game.state.hand).turn != play.seat and not hand.passes_until(play.seat):
            self._table.undo()
        self._table.moves([*hand.passes_until(play.seat), (play.seat, words)], "phone")

    def _true_answer(self, prompt: Prompt, plays: Sequence[Play], in_two_goes: bool, seat: int) -> int | None:
        """None if no key is right, so that the play has to be tapped in."""
        labels = [choice.label() for choice in prompt.choices]
        missing = [card for play in plays for card in card_words(play.cards)]
        if in_two_goes:
            missing = list((Counter(missing) - self._first_go(plays[-1])).elements())
        read = prompt.draft[1][1:] if prompt.draft else ()
        if any(read.count(card) > missing.count(card) for card in read):
            return labels.index("No") if "No" in labels and not plays else None
        for card in read:
            missing.remove(card)
        if "None" in labels:
            wanted = missing or ["None"]
        elif "One" in labels:
            wanted = ["One" if in_two_goes or (len(plays) == 1 and self._alone(prompt)) else "Two"]
        elif "Yes" in labels:
            wanted = [] if missing and not in_two_goes else ["Yes"]
        else:
            wanted = [self._table.game.lineup.names[seat]] if len(plays) < 2 else []
        return next((labels.index(label) for label in wanted if label in labels), None)

    def _first_go(self, play: Play) -> Counter[str]:
        """The cards of a play in two goes that are entered already, so that no question is about them."""
        top = self._table.game.state.hand.top
        is_part = top and top.seat == play.seat and Counter(top.cards) < Counter(play.cards)
        return Counter(card_words(top.cards) if is_part else ())

    def _alone(self, prompt: Prompt) -> bool:
        """Whether the question is about the new cards only, and not about joining them to the last play."""
        assert prompt.draft is not None
        return len(prompt.text().split(":")[0].replace("+", " ").split()) == len(prompt.draft[1]) - 1
