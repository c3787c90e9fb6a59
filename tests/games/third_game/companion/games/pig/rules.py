"""Roll as often as you dare, and bank. A 1 loses what the turn has brought."""

from dataclasses import dataclass, replace

from companion.errors import Malformed, Refusal
from companion.games.base import Event, Offers, Option, Outcome, Status

WORDS = ("roll", "bank")


@dataclass(frozen=True)
class Sty:
    target: int
    scores: tuple
    turn: int = 0
    risked: int = 0
    finished: bool = False


class Pig:
    id = "pig"
    seats = range(2, 5)
    options = (Option("target", 20, range(1, 101), usual=(20, 50)),)

    def start(self, players, options):
        return Sty(options["target"], (0,) * players)

    def apply(self, state, seat, words, chance):
        word = " ".join(words).lower()
        if word not in (*WORDS, "finish"):
            raise Malformed("unknown_move", word=word, known=list(WORDS))
        if self.status(state).over:
            raise Refusal("game_over")
        if word == "finish":
            return Outcome(replace(state, finished=True), (word,), (Event("finished"),))
        if seat != state.turn:
            raise Refusal("not_your_turn", seat=seat, turn=state.turn)
        passed = replace(state, turn=(seat + 1) % len(state.scores), risked=0)
        if word == "bank":
            scores = tuple(score + state.risked * (other == seat) for other, score in enumerate(state.scores))
            return Outcome(replace(passed, scores=scores), (word,), (Event("banked", {"seat": seat}),))
        pips = int(chance.draw("die", tuple("123456")))
        after = passed if pips == 1 else replace(state, risked=state.risked + pips)
        return Outcome(after, (word,), (Event("rolled", {"seat": seat, "pips": pips}),))

    def offers(self, state, seat, after):
        if seat != state.turn or self.status(state).over:
            return Offers()
        return Offers(complete=" ".join(after) in WORDS) if after else Offers(WORDS)

    def status(self, state):
        best = max(state.scores)
        over = state.finished or best >= state.target
        winners = tuple(seat for seat, score in enumerate(state.scores) if over and score == best)
        return Status("over" if over else "play", state.turn, state.scores, winners)

    def view(self, state):
        return {"risked": state.risked}


RULES = Pig()
