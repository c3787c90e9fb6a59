"""Chimera in a player's words."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.errors import Refusal
from companion.games.base import Event, Option
from companion.games.chimera.rules.cards import POKER_ORDERS, TEXT
from companion.games.chimera.rules.combinations import SHAPES
from companion.i18n import N_, _, ngettext
from companion.wording.common import Voice, listed

KIND_NAMES = {
    "single": N_("Single"),
    "pair": N_("Pair"),
    "pair_run": N_("Run of pairs"),
    "triple": N_("Triple"),
    "triple_run": N_("Run of triples"),
    "triple_single": N_("Triple with a card"),
    "triple_pair": N_("Triple with a pair"),
    "triple_run_singles": N_("Run of triples with cards"),
    "triple_run_pairs": N_("Run of triples with pairs"),
    "straight": N_("Straight"),
    "four_singles": N_("Four with two cards"),
    "four_pairs": N_("Four with two pairs"),
    "trap": N_("Trap"),
    "flight": N_("Chimera's flight"),
}
_READINGS = {
    "single": N_("a single {card}"),
    "pair": N_("a pair of {cards}"),
    "pair_run": N_("a run of pairs from {low} to {card}"),
    "triple": N_("a triple of {cards}"),
    "triple_run": N_("a run of triples from {low} to {card}"),
    "triple_single": N_("a triple of {cards} with a card"),
    "triple_pair": N_("a triple of {cards} with a pair"),
    "triple_run_singles": N_("a run of triples from {low} to {card} with cards"),
    "triple_run_pairs": N_("a run of triples from {low} to {card} with pairs"),
    "straight": N_("a straight from {low} to {card}"),
    "four_singles": N_("a four of {cards} with two cards"),
    "four_pairs": N_("a four of {cards} with two pairs"),
    "trap": N_("a trap of {cards}"),
    "flight": N_("the Chimera's flight"),
}
_LENGTHS = {(shape.kind, shape.size): shape.length for shape in SHAPES}
_CARD_NAMES = {"H": N_("Hero"), "P": N_("Pi Xiu"), "C": N_("Chimera")}
_FACES = {order: dict(zip(TEXT.values(), faces, strict=False)) for order, faces in POKER_ORDERS.items()}

_EVENTS = {
    "bid": N_("{seat} bids {bid}"),
    "passed": N_("{seat} passes"),
    "redeal": N_("All passed. Deal again"),
    "trick_won": N_("{seat} takes the trick"),
    "edited": N_("{seat}'s play is now {cards}"),
    "given": N_("{cards} is now {seat}'s play"),
    "struck": N_("{seat}'s {cards} is struck out"),
    "inserted": N_("{seat}'s {cards} is added as play {number}"),
    "went_out": N_("{seat} is out"),
    "bid_set": N_("{seat} is the Chimera at {bid}"),
    "amended": N_("Hand {hand} is updated"),
    "would_have_ended": N_("{seat} would have won after hand {hand}"),
    "continued": N_("Every hand counts"),
    "finished": N_("The game ends here"),
    "target_set": N_("The game is now to {target}"),
    "stood": N_("The table lets it stand"),
    "misdeal": N_("Misdeal. Deal again"),
    "hand_reopened": N_("Hand {hand} goes on"),
    "tied": N_("The lead is shared, so there is another hand"),
    "game_won": N_("{seat} wins with {score}"),
}
_REFUSALS = {
    "unknown_card": N_("“{word}” is not a card. Cards are 1 to 12, H, P and C, with spaces between them"),
    "letter_in_other_order": N_(
        "In Dou Dizhu order “{word}” is ambiguous. Write cards as 1 to 12, H, P and C"
    ),
    "bad_play_to_beat": N_("The play to beat is wrong. {cause}"),
    "no_cards": N_("Name the cards that were played"),
    "bad_reading": N_("After “as” come a combination and its rank, as in “as straight 6”"),
    "not_that_reading": N_("{cards} cannot count as {reading}"),
    "not_a_combination": N_("{cards} is not a combination"),
    "too_low": N_("{reading} doesn't beat {over}"),
    "other_kind": N_("{reading} doesn't beat {over}: wrong kind or size"),
    "too_many_cards": N_("That is {count} cards, but {seat} has only {left}"),
    "no_such_bid": N_("A bid is 20, 30 or 40, not {bid}"),
    "bid_too_low": N_("{bid} is not higher than the bid of {highest}"),
    "bidding_over": N_("The bidding is over"),
    "still_bidding": N_("The bidding is not over yet"),
    "leader_must_play": N_("{seat} leads, and a leader cannot pass"),
    "no_such_play": N_("This hand has no play {number}"),
    "no_such_hand": N_("Hand {number} has not been scored"),
    "play_gone": N_("That play is no longer in the hand"),
    "cannot_follow": N_("{cards} cannot beat the play before it"),
    "idle_but_scored": N_(
        "A hunter who went out, or won any cards, has played. Check the hunters who never played"
    ),
    "too_many_traps": N_("Too few cards were played for {traps} traps and those bonuses"),
    "result_unknown": N_("Say who was the Chimera, at what bid, and who went out"),
    "no_earlier_end": N_("No earlier hand would have ended the game"),
    "swap_in_mid_hand": N_("Change seats when this hand is over"),
    "impossible_count": N_("A hand has from 0 to {most} of these: {item}"),
}
_ITEMS = {
    "bid_won": N_("Bid, doubled"),
    "bid_lost": N_("Bid lost"),
    "hunt": N_("Hunters won"),
    "traps": N_("Traps"),
    "flight": N_("Chimera's flight"),
    "idle": N_("Hunters who never played"),
    "by_hand": N_("Entered by hand"),
}
SCORING_CARDS = {"twos": "2", "elevens": "11"}
_LABELS = {
    "bid": N_("Bid"),
    "pass": N_("Pass"),
    "play": N_("Play"),
    "as": N_("Count as"),
    "target": N_("Play to"),
    "poker_order": N_("Poker card order"),
    "ace_low": N_("A low, K is the Hero"),
    "dou_dizhu": N_("Dou Dizhu: 3 low, 2 high"),
    "poker_faces": N_("Show poker faces"),
    "rebid": N_("May bid after passing"),
    "wild_hero": N_("Pi Xiu can be a Hero"),
    "wild_trap": N_("Pi Xiu can make a trap"),
    "wild_runs_only": N_("Pi Xiu wild only in runs"),
} | KIND_NAMES


def card_sign(card: str, voice: Voice) -> str:
    """A card in one or two characters. A table that plays with a poker deck sees its faces."""
    order = voice.options.get("poker_order", "ace_low")
    return _FACES[order].get(card, card) if order != "ace_low" or voice.options.get("poker_faces") else card


def card_signs(cards: Iterable[str], voice: Voice) -> str:
    return " ".join(card_sign(card, voice) for card in cards)


def card_name(card: str, voice: Voice) -> str:
    sign = card_sign(card, voice)
    return _(_CARD_NAMES[sign]) if sign in _CARD_NAMES else sign


def describe(reading: Mapping[str, Any], voice: Voice) -> str:
    """A reading as a phrase, such as “a pair of 5s”."""
    rank, length = reading["rank"], _LENGTHS.get((reading["kind"], reading["size"]), 1)
    low = card_sign(str(int(rank) - length + 1), voice) if rank.isdigit() else ""
    return _(_READINGS[reading["kind"]]).format(
        card=card_name(rank, voice), cards=_plural(rank, voice), low=low
    )


def judged(reading: Mapping[str, Any], over: Mapping[str, Any] | None, voice: Voice) -> str:
    """A sentence that names a legal play, and what it beats."""
    phrase = describe(reading, voice)
    if over is None:
        return phrase[:1].upper() + phrase[1:]
    return voice.fill(N_("{reading} beats {over}"), {"reading": phrase, "over": describe(over, voice)})


def scoring_cards(item: str, voice: Voice) -> str:
    """The `twos` or the `elevens`, by the faces that this table's cards have."""
    return _plural(SCORING_CARDS[item], voice)


def item_label(item: str, voice: Voice) -> str:
    return (
        _("{cards} won").format(cards=scoring_cards(item, voice))
        if item in SCORING_CARDS
        else _(_ITEMS[item])
    )


def swap_reminder(cards: int) -> str:
    if not cards:
        return _("No swap")
    return ngettext("Hunters swap {count} card", "Hunters swap {count} cards", cards).format(count=cards)


def _plural(card: str, voice: Voice) -> str:
    return _("Heroes") if card_sign(card, voice) == "H" else _("{card}s").format(card=card_name(card, voice))


def _phrases(facts: Mapping[str, Any], voice: Voice) -> dict[str, str]:
    phrases = {key: describe(facts[key], voice) for key in ("reading", "over") if facts.get(key)}
    if "cards" in facts:
        phrases["cards"] = card_signs(facts["cards"], voice)
    if "item" in facts:
        phrases["item"] = item_label(facts["item"], voice)
    return phrases


class ChimeraWording:
    """The `GameWording` of Chimera."""

    def title(self) -> str:
        return _("Chimera")

    def event(self, event: Event, voice: Voice) -> str:
        facts = event.facts
        if event.code == "played":
            template = N_("{seat} plays {reading}") if facts["reading"] else N_("{seat} plays {cards}")
        elif event.code == "bidding_won":
            won = N_("{seat} must bid {bid}") if facts["forced"] else N_("{seat} is the Chimera at {bid}")
            den = voice.fill(N_("{seat} takes the den"), facts)
            return _(". ").join([voice.fill(won, facts), swap_reminder(facts["swap"]), den])
        elif event.code == "hand_scored":
            points = listed(f"{voice.name(seat)} {value:+}" for seat, value in enumerate(facts["points"]))
            return voice.fill(N_("Hand {hand}: {points}"), facts, points=points)
        else:
            template = _EVENTS[event.code]
        return voice.fill(template, facts, **_phrases(facts, voice))

    def refusal(self, refusal: Refusal, voice: Voice) -> str | None:
        facts = refusal.facts
        if refusal.code == "no_such_card":
            return _no_such_card(facts, voice)
        if refusal.code == "breaks_next_play":
            template = N_("Then {seat}'s {cards}, played next, would not beat it")
            facts = facts["next"]
        elif refusal.code in _REFUSALS:
            template = _REFUSALS[refusal.code]
        else:
            return None
        return voice.fill(template, facts, **_phrases(facts, voice))

    def word(self, word: str, voice: Voice) -> str:
        return _(_LABELS[word]) if word in _LABELS else card_sign(word, voice)

    def option(self, option: Option) -> str:
        return _(_LABELS[option.name])

    def choice(self, option: Option, value: int | str) -> str:
        return _(_LABELS[value]) if isinstance(value, str) else str(value)


def _no_such_card(facts: Mapping[str, Any], voice: Voice) -> str:
    if facts["copies"] == 1:
        template = (
            N_("There is only one {card}, and it is gone")
            if facts["gone"]
            else N_("There is only one {card}")
        )
    elif facts["gone"]:
        template = N_("There are only four {cards}, with {gone} already played")
    else:
        template = N_("There are only four {cards}")
    return voice.fill(
        template, facts, card=card_name(facts["card"], voice), cards=_plural(facts["card"], voice)
    )


WORDING = ChimeraWording()
