"""The questions of a game of Chimera: which are open, what each answer means, and their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.errors import Refusal
from companion.games.chimera.rules.bidding import BIDS, SEATS
from companion.games.chimera.rules.cards import card_words, parse_card
from companion.games.chimera.rules.combinations import readings
from companion.games.chimera.rules.match import Match
from companion.games.chimera.watch.changes import Answered, Change, Corrected, Reopened, Struck
from companion.games.chimera.watch.estimate import Estimate, HandEstimate
from companion.games.chimera.watch.heaps import heaps_of
from companion.games.chimera.watch.journal_sync import Shown
from companion.games.chimera.watch.tracker import near_tip
from companion.games.chimera.watch.verdict import COUNTS
from companion.games.chimera.watch.won_cards import Counts, is_complete, laid_out
from companion.games.chimera.wording import card_sign, card_signs, scoring_cards
from companion.i18n import N_, _
from companion.table.questions import Question
from companion.watch.changes import Rest
from companion.wording import Voice, explain
from companion.wording.common import listed

_CHOICES: dict[str, tuple[Any, ...]] = {
    "chimera": tuple(SEATS),
    "bid": BIDS,
    "traps": (0, 1, 2, 3, 4),
    "flight": ("yes", "no"),
    "idle": (0, 1, 2),
}
_TEXTS = {
    "chimera": N_("Hand {hand}: who was the Chimera?"),
    "bid": N_("Hand {hand}: what was the bid?"),
    "out": N_("Hand {hand}: who went out?"),
    "counting": N_("Lay out your {twos} and {elevens} of hand {hand}. Is this right? · {counts}"),
    "count": N_("Hand {hand}: how many {cards} did {seat} win?"),
    "traps": N_("Hand {hand}: how many traps were played?"),
    "flight": N_("Hand {hand}: was the Chimera's flight played?"),
    "idle": N_("Hand {hand}: how many hunters played no card?"),
    "outside": N_("{cards} was laid outside the play area, and is not counted. Widen the area?"),
    "corner": N_("Which card has the corner that could not be read?"),
    "wrong_deck": N_("These cards are not of the chosen deck. Choose or teach theirs under Menu, Camera"),
}
_LABELS = {
    "yes": N_("Yes"),
    "no": N_("No"),
    "nobody": N_("None"),
    "allow": N_("Allow"),
    "strike": N_("Drop"),
    "ok": N_("OK"),
    "numbered": N_("Use 1–12"),
}
_OUTSIDE_SAID_FOR = 4
"""Plays inside the area after which one outside it is no longer spoken of."""


def open_now(estimate: Estimate, shown: Shown, match: Match) -> Iterator[Question]:
    """Each hand has at most one about its score, since an answer often settles the rest."""
    for hand in estimate.hands:
        fact = hand.verdict.asking
        if fact and (hand.closed or (shown.contract and not match.finished)):
            yield _about_the_score(estimate, hand, fact, match)
    if shown.breach:
        play, refusal = shown.breach.entry.play, shown.breach.refusal
        facts = {
            "seat": play.seat,
            "cards": card_words(play.heap.showing.cards),
            "pieces": list(play.heap.ids),
        }
        cause = {"cause": refusal.code, "details": dict(refusal.facts)}
        yield Question("illegal", facts | cause, ("allow", "strike"), "illegal")
    if match.phase == "play" and (outside := _laid_outside(estimate.hand, match)):
        yield outside


def counted_by_camera(estimate: Estimate) -> list[Change]:
    """The answer to an open count, once all of its cards have been laid out."""
    hand = estimate.earlier[-1] if estimate.earlier and not estimate.hand.verdict.tally else estimate.hand
    counts = _laid_out(estimate, hand) if hand.verdict.asking in ("counting", *COUNTS) else None
    if counts and hand.order == tuple(SEATS) and is_complete(hand, counts):
        return [Answered(estimate.now, hand.number, fact, count) for fact, count in counts.items()]
    return []


def answer(estimate: Estimate, question: Question, choice: int, at: float) -> list[Change]:
    facts, chosen = question.facts, question.choices[choice]
    if question.code == "illegal":
        pieces = tuple(facts["pieces"])
        return [
            Corrected(at, pieces, facts["seat"], tuple(facts["cards"]))
            if chosen == "allow"
            else Struck(at, pieces)
        ]
    if question.code == "corner":
        unread = [
            one
            for one in estimate.tracker.lying.values()
            if not one.card and list(one.place) == facts["place"]
        ]
        read = tuple(replace(piece, card=chosen, guesses=(), certain=True) for piece in unread)
        return [Rest(at, read=read)] if read and chosen != "strike" else []
    if question.code == "wrong_deck":
        return []
    hand = facts["hand"]
    if question.code == "counting" and chosen == "yes":
        return [Answered(at, hand, fact, count) for fact, count in zip(COUNTS, facts["counts"], strict=True)]
    if question.code == "counting":
        return [Answered(at, hand, "counting", 1)]
    if chosen == "nobody":
        return [Reopened(at, 2)]
    value = int(chosen == "yes") if isinstance(chosen, str) else chosen
    return [Answered(at, hand, facts.get("fact", question.code), value)]


def word_question(question: Question, voice: Voice) -> tuple[str, list[str]]:
    """Its text, and a label for each choice."""
    facts: Mapping[str, Any] = question.facts
    labels = [_label(question, choice, voice) for choice in question.choices]
    if question.code == "illegal":
        cause = explain(Refusal(facts["cause"], **facts["details"]), "chimera", voice)
        return f"{voice.name(facts['seat'])}: {cause}", labels
    blanks = {"hand": facts.get("hand"), **{kind: scoring_cards(kind, voice) for kind in ("twos", "elevens")}}
    if question.code == "counting":
        blanks["counts"] = _worded_counts(facts["counts"], voice)
    elif question.code == "count":
        kind, seat = facts["fact"].split()
        blanks |= {"cards": blanks[kind], "seat": voice.name(int(seat))}
    elif question.code == "outside":
        blanks["cards"] = card_signs(facts["cards"], voice)
    return _(_TEXTS[question.code]).format_map(blanks), labels


def _label(question: Question, choice: Any, voice: Voice) -> str:
    if choice in _LABELS:
        return _(_LABELS[choice])
    if question.code == "corner":
        return card_sign(choice, voice)
    return voice.name(choice) if question.code in ("chimera", "out") else str(choice)


def _worded_counts(counts: Sequence[int], voice: Voice) -> str:
    won = (["2"] * counts[2 * seat] + ["11"] * counts[2 * seat + 1] for seat in SEATS)
    each = (f"{voice.name(seat)}: {card_signs(cards, voice) or '–'}" for seat, cards in enumerate(won))
    return listed(text.replace(" ", "\N{NO-BREAK SPACE}") for text in each)


def _about_the_score(estimate: Estimate, hand: HandEstimate, fact: str, match: Match) -> Question:
    facts = {"hand": hand.number}
    if fact == "out":
        may_go_on = not hand.closed and hand.beam.going
        return Question(fact, facts, (*SEATS, "nobody") if may_go_on else tuple(SEATS))
    if fact == "counting":
        tally = (
            match.sheets[hand.number - 1].tally if hand.number <= len(match.sheets) else None
        ) or hand.tally
        counts = [getattr(tally, name.split()[0])[int(name[-1])] for name in COUNTS]
        if hand.order == tuple(SEATS) and (laid := _laid_out(estimate, hand)):
            counts = list(laid.values())
        return Question(fact, facts | {"counts": counts}, ("yes", "no"))
    if fact in COUNTS:
        kind, seat = fact.split()
        taken = sum(count for name, count in hand.answers.items() if name.startswith(f"{kind} "))
        return Question(
            "count", facts | {"fact": f"{kind} {hand.order[int(seat)]}"}, tuple(range(max(0, 4 - taken) + 1))
        )
    return Question(fact, facts, _CHOICES[fact])


def _laid_out(estimate: Estimate, hand: HandEstimate) -> Counts | None:
    """Once the next hand is under way, 2s and 11s on the table are plays of that one."""
    next_hand = estimate.hand
    if hand is next_hand:
        return laid_out(hand, ())
    waiting = next_hand.number == hand.number + 1 and not (next_hand.bid_first or next_hand.best.top)
    return laid_out(hand, next_hand.changes) if waiting else None


def _laid_outside(hand: HandEstimate, match: Match) -> Question | None:
    """Cards that an arm brought to outside the area, that would be a play, and that are no won trick."""
    plays_since = 0
    for change in reversed(hand.changes):
        if isinstance(change, Answered) and change.fact == "outside":
            return None
        if not isinstance(change, Rest) or change.unwatched or change.left:
            continue
        plays_since += bool(change.laid)
        if plays_since > _OUTSIDE_SAID_FOR:
            return None
        for heap in () if change.laid else heaps_of(change.outside):
            cards = tuple(sorted(parse_card(piece.card) for piece in heap if piece.card))
            won = any(hand.best.identities >> piece.same % 4096 & 1 for piece in heap)
            brought = (
                any(near_tip(reach, heap) for reach in change.reaches) if change.reaches else change.set_down
            )
            if cards and brought and not won and readings(cards, match.wild):
                places = [[*piece.place, piece.length] for piece in heap]
                facts = {"hand": hand.number, "cards": card_words(cards), "places": places}
                return Question("outside", facts, ("yes", "no"), "notice")
    return None
