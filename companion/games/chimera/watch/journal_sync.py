"""Brings a game into line with an estimate, taking back no more moves than it must. Nothing is stored here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import NamedTuple

from companion.errors import Refusal
from companion.games.base import STAND, Words
from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.rules.cards import UNKNOWN, Cards, card_words
from companion.games.chimera.rules.combinations import Reading, beating_any
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.judging import play_words
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.tallies import Facts, fact_words
from companion.games.chimera.watch.estimate import HandEstimate
from companion.games.chimera.watch.verdict import Entry, told_facts
from companion.storage import entries as journal
from companion.table.game import Game
from companion.watch.base import CAMERA

_ABOUT_PLAYS = ("play", "pass", "out", "edit", "give", "strike", "insert")


class ShownPlay(NamedTuple):
    id: int
    """The rules' own."""
    pieces: tuple[int, ...]
    seat: int
    cards: Cards
    wish: Reading | None


class Breach(NamedTuple):
    """A last play that the rules refuse as it showed. It is not entered unless the table plays on."""

    entry: Entry
    refusal: Refusal


@dataclass(frozen=True)
class Shown:
    """A hand as the table was last shown it. Whatever differs from this later, a person did."""

    contract: tuple[int, int] | None = None
    plays: tuple[ShownPlay, ...] = ()
    passes: int = 0
    ended: bool = False
    provisional: tuple[int, ...] = ()
    breach: Breach | None = None


def hand_of(match: Match, number: int) -> Hand | None:
    """None if it has not begun, or was scored as points alone."""
    if number == len(match.sheets) + 1:
        return match.hand
    return match.sheets[number - 1].hand if 1 <= number <= len(match.sheets) else None


def verb(entry: journal.Entry) -> str:
    assert entry.move is not None
    return next(word for word in entry.move.words if word != STAND)


def entries_of(hand: HandEstimate) -> tuple[Entry, ...]:
    """With no bids, it takes two good plays to show that a hand has begun, and more than two lone leads."""
    entries = hand.verdict.entries
    good = [entry for entry in entries if entry.fill.legal and not entry.fill.inferred]
    telling = len(good) > 2 or any(not entry.play.leads or len(entry.fill.cards) > 1 for entry in good)
    return entries if "chimera" in hand.answers or (len(good) >= 2 and telling) else ()


def enter(game: Game, hand: HandEstimate) -> tuple[Game, Shown]:
    """The game with this hand as the estimate has it. That is the hand in progress, or the last one."""
    match, entries, breach = game.state_as(Match), entries_of(hand), None
    scored = len(match.sheets) >= hand.number
    if match.finished or hand_of(match, hand.number) is None or (match.winners and not scored):
        return game, shown(game, hand, entries)
    game = _with_contract(_wound_back(game, hand, entries), hand, entries)
    joined = bool(entries) and not _hand(game, hand).plays and game.moves[-1].source == CAMERA
    with suppress(Refusal):  # the rules may end the hand sooner than the estimate does
        for index in range(len(_hand(game, hand).plays), len(entries)):
            entry, last = entries[index], index + 1 == len(entries)
            passed = _passed(game, entry.play.passes, joined=joined)
            joined = joined or passed is not game
            if last and (refusal := _breach(passed, entry, hand)):
                breach = Breach(entry, refusal)
                break
            game, joined = _played(passed, entry, joined=joined, beaten=not last), False
        if hand.verdict.tally is None and not breach and entries:
            pressed = hand.verdict.explanation.pressed
            for count in range(1, pressed + 1):
                game = _passed(game, count, source="panel")
            game = _passed(game, hand.verdict.explanation.passes)
    if hand.verdict.tally and (entries or "out" in hand.answers):
        game = _ended(game, hand)
    return game, shown(game, hand, entries, breach)


def amend_closed(game: Game, old: HandEstimate, new: HandEstimate) -> Game:
    """Enters what an answer has changed about an earlier hand. What a person corrected in it meanwhile stays."""
    if old.tally is None or new.tally is None:
        return game
    was, told = asdict(old.tally), {*told_facts(new.answers), *new.answers}
    facts = {name: value for name, value in asdict(new.tally).items() if value != was[name] or name in told}
    return _amended(game, new.number, facts, joined=False)


def shown(game: Game, hand: HandEstimate, entries: Sequence[Entry], breach: Breach | None = None) -> Shown:
    match = game.state_as(Match)
    table = hand_of(match, hand.number)
    if table is None:
        return Shown()
    pairs = list(zip(table.plays, entries, strict=False))
    return Shown(
        table.bidding.contract,
        tuple(
            ShownPlay(play.id, entry.play.heap.ids, play.seat, play.cards, play.wish) for play, entry in pairs
        ),
        table.passes,
        len(match.sheets) >= hand.number,
        tuple(play.id for play, entry in pairs if not entry.sure),
        breach,
    )


def _hand(game: Game, hand: HandEstimate) -> Hand:
    table = hand_of(game.state_as(Match), hand.number)
    assert table is not None
    return table


def _wound_back(game: Game, hand: HandEstimate, entries: Sequence[Entry]) -> Game:
    """The game at its latest state from which the estimate can be reached, with the moves that are no plays."""
    base, kept = game, list[journal.Entry]()
    while not _leads_to(base.state_as(Match), hand, entries):
        if not base.moves or hand_of(base.before().state_as(Match), hand.number) is None:
            return game
        if not _is_rewritten(base.moves[-1], hand.number):
            kept.insert(0, base.moves[-1])
        base = base.before()
    for entry in kept:
        assert entry.move is not None
        with suppress(Refusal):
            base = base.after(entry.move.seat, entry.move.words, entry.source)
    return base


def _is_rewritten(entry: journal.Entry, number: int) -> bool:
    assert entry.move is not None
    words = entry.move.words
    if words[:2] == ("amend", str(number)):
        return entry.source == CAMERA or "out" in words
    return verb(entry) in _ABOUT_PLAYS


def _leads_to(match: Match, hand: HandEstimate, entries: Sequence[Entry]) -> bool:
    table, verdict = hand_of(match, hand.number), hand.verdict
    if table is None or len(table.plays) > len(entries):
        return False
    seats = [play.seat for play in table.plays] == [entry.play.seat for entry in entries]
    if seats and table.told.out is not None and table.told.out == hand.answers.get("out"):
        return True  # so that whoever pressed Out can undo just that
    for play, entry, reply in zip(table.plays, entries, [*entries[1:], None], strict=False):
        if (play.seat, play.cards) != (entry.play.seat, entry.fill.cards):
            return False
        follows = reply and reply.fill.legal and not reply.play.leads and reply.fill.reading
        if follows and not (entry.play.heap.bound or beating_any([follows], play.readings)):
            return False
    if len(match.sheets) >= hand.number:
        return (
            verdict.tally is not None and len(table.plays) == len(entries) and table.out == verdict.tally.out
        )
    if not table.plays:
        return bool(entries) or "chimera" in hand.answers or table.bidding.contract is None
    if len(table.plays) < len(entries):
        return table.passes <= entries[len(table.plays)].play.passes
    return verdict.tally is not None or table.passes <= verdict.explanation.passes


def _with_contract(game: Game, hand: HandEstimate, entries: Sequence[Entry]) -> Game:
    table, chimera = _hand(game, hand), hand.verdict.explanation.chimera
    if chimera is None or chimera == table.chimera or not (entries or "chimera" in hand.answers):
        return game
    facts = {"chimera": chimera, "bid": hand.answers.get("bid", table.bidding.highest or BIDS[0])}
    with suppress(Refusal):
        game = game.after(chimera, ("amend", str(hand.number), *fact_words(facts)), CAMERA)
    return game


def _passed(game: Game, passes: int, *, joined: bool = False, source: str = CAMERA) -> Game:
    """With that many passes on the top play. One undo takes back all that this adds."""
    while (hand := game.state_as(Match).hand).top and hand.passes < passes:
        game, joined = game.after(hand.turn or 0, ("pass",), source, joined=joined), True
    return game


def _breach(game: Game, entry: Entry, hand: HandEstimate) -> Refusal | None:
    heap, verdict = entry.play.heap, hand.verdict
    if heap.bound or verdict.tally or verdict.explanation.passes or not heap.showing.cards:
        return None
    try:
        game.after(
            entry.play.seat,
            ("play", *card_words(heap.showing.cards if entry.fill.missed else entry.fill.cards)),
        )
    except Refusal as refusal:
        return refusal
    return None


def _played(game: Game, entry: Entry, *, joined: bool, beaten: bool) -> Game:
    fill, seat = entry.fill, entry.play.seat
    spelled = fill.legal and (beaten or UNKNOWN in fill.cards or entry.play.heap.showing.reading)
    words: Words = (
        "play",
        *play_words(fill.cards, fill.reading if spelled else None, game.state_as(Match).wild),
    )
    try:
        return game.after(seat, words, CAMERA, joined=joined)
    except Refusal:
        return game.after(seat, (STAND, "play", *card_words(fill.cards)), CAMERA, joined=joined)


def _ended(game: Game, hand: HandEstimate) -> Game:
    tally = hand.verdict.tally
    assert tally is not None
    if len(game.state_as(Match).sheets) < hand.number:
        with suppress(Refusal):
            game = game.after(tally.out, ("out",), CAMERA)
    answered = hand.answers.keys() - ({"chimera", "bid"} if hand.bid_first else set())
    facts = asdict(tally)
    if not any(entry.play.heap.pieces for entry in hand.verdict.entries):  # the rules know all that is known
        facts = {name: facts[name] for name in (*told_facts(hand.answers), *hand.answers) if name in facts}
    return _amended(game, hand.number, facts, joined=not answered)


def _amended(game: Game, number: int, facts: Facts, *, joined: bool) -> Game:
    sheets = game.state_as(Match).sheets
    tally = sheets[number - 1].tally if number <= len(sheets) else None
    if tally and (new := {name: value for name, value in facts.items() if getattr(tally, name) != value}):
        with suppress(Refusal):
            return game.after(tally.out, ("amend", str(number), *fact_words(new)), CAMERA, joined=joined)
    return game
