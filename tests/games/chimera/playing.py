"""Games made from moves written as text, and hands dealt and played out by chance."""

import pytest

from companion.errors import Refusal
from companion.games.base import split_words
from companion.games.chimera.rules.cards import COPIES, card_words
from companion.games.chimera.rules.combinations import STANDARD, beating, readings
from companion.games.chimera.rules.completions import next_cards
from companion.storage.entries import Entry, Header, StoredGame
from companion.table.game import Game
from companion.table.lineup import line_up
from companion.wording import explain
from tests.support import NAMES

OPENED = "0 bid 20; 1 pass; 2 pass"
SWEEP = "0 play 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10"


def parsed(moves):
    for move in filter(str.strip, moves.split(";")):
        seat, *words = split_words(move)
        yield int(seat), tuple(words)


def played(moves="", game=None, **options):
    if game is None:
        lineup = line_up("chimera", NAMES, options, {})
        opened = Entry("open", lineup.rules.status(lineup.opening()))
        game = Game.replayed(1, StoredGame(Header(lineup, b""), (opened,)))
    for move in parsed(moves):
        game = game.after(*move)
    return game


def refusal(moves, **options):
    """The code with which the last move is refused."""
    *legal, last = moves.split(";")
    game = played(";".join(legal), **options)
    with pytest.raises(Refusal) as caught:
        played(last, game)
    message = explain(caught.value, "chimera", game.lineup.voice)
    assert message != caught.value.code
    return caught.value.code


def with_plays(game, plays):
    """Enters each seat's cards, after the passes that bring the turn to that seat."""
    for seat, cards in plays:
        while game.status.turn != seat and game.state.hand.top:
            game = game.after(game.status.turn, ("pass",))
        game = game.after(seat, ("play", *card_words(cards)))
    return game


def dealt_plays(chance, chimera):
    """The plays of a whole legal hand, as seats and cards. Players mostly shed their lowest cards."""
    deck = [card for card, copies in COPIES.items() for _ in range(copies)]
    chance.shuffle(deck)
    hands = [deck[seat * 17 : seat * 17 + 17] + deck[51:] * (seat == chimera) for seat in range(3)]
    plays, seat, to_beat = [], chimera, None
    while all(hands):
        if plays and plays[-1][0] == seat:
            to_beat = None
        cards = _some_play(hands[seat], to_beat, chance)
        if cards:
            plays.append((seat, cards))
            to_beat = beating(readings(cards), to_beat)[0]
            for card in cards:
                hands[seat].remove(card)
        seat = (seat + 1) % 3
    return plays


def _some_play(hand, to_beat, chance):
    if to_beat and chance.random() < 0.2:
        return ()
    held = {card: hand.count(card) for card in COPIES}
    cards = ()
    while following := next_cards(cards, held, min(len(hand), 8), to_beat, STANDARD):
        if cards and beating(readings(cards), to_beat) and chance.random() < 0.35:
            break
        cards = (*cards, following[0] if chance.random() < 0.7 else chance.choice(following))
    return cards
