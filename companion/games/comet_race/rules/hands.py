"""Counts equipment cards as they pass between the pile, the hands and the discards.

Without a map, cards need not be declared, so the counts mean nothing: there the players are only reminded.
"""

from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.world import Deck


def draw(play: Play, seat: int, count: int = 1) -> None:
    if play.world.deck.exposed:
        play.tell("drew_exposed", seat=seat, card=play.world.deck.exposed)
        play.update_deck(exposed=None)
    if play.world.board.mapped:
        deck = play.world.deck
        if deck.pile < count and deck.discards:
            deck = Deck(pile=deck.pile + deck.discards)
            play.tell("reshuffled")
        count = min(count, deck.pile)
        play.update(deck=deck._replace(pile=deck.pile - count))
        _add(play, seat, count)
    if count:
        play.tell("drew", seat=seat, count=count)


def discard(play: Play, seat: int, count: int = 1) -> None:
    if count := _remove(play, seat, count):
        play.update_deck(discards=play.world.deck.discards + count)
        play.tell("discarded", seat=seat, count=count)


def pass_cards(play: Play, giver: int, taker: int, count: int = 1) -> None:
    if count := _remove(play, giver, count):
        _add(play, taker, count)
        play.tell("took_cards", seat=taker, other=giver, count=count)


def recover(play: Play, seat: int, count: int) -> None:
    """Takes cards unseen from the discards."""
    deck = play.world.deck
    if play.world.board.mapped:
        count = min(count, deck.discards)
        returned = deck.returned + (frozenset(deck.shown),) * count
        play.update_deck(discards=deck.discards - count, returned=returned)
        _add(play, seat, count)
    play.tell("recovered", seat=seat, count=count)


def pick_up(play: Play, seat: int, card: str) -> None:
    """Takes back a card that was just played."""
    deck = play.world.deck
    if deck.discards and card in deck.shown:
        shown = list(deck.shown)
        shown.remove(card)
        play.update_deck(discards=deck.discards - 1, shown=tuple(shown))
        _add(play, seat, 1)
    play.tell("copied", seat=seat, card=card)


def could_be_held(deck: Deck, card: str, copies: int) -> bool:
    return deck.shown.count(card) < copies or any(card in kinds for kinds in deck.returned)


def spend(play: Play, seat: int, card: str, copies: int) -> None:
    if not play.world.board.mapped:
        return
    deck = play.world.deck
    play.update_deck(discards=deck.discards + _remove(play, seat, 1))
    if deck.shown.count(card) < copies:
        play.update_deck(shown=(*deck.shown, card))
    elif sources := [kinds for kinds in deck.returned if card in kinds]:
        returned = list(deck.returned)
        returned.remove(sources[0])
        play.update_deck(returned=tuple(returned))


def _add(play: Play, seat: int, count: int) -> None:
    if play.world.board.mapped:
        play.update_player(seat, cards=play.world.players[seat].cards + count)


def _remove(play: Play, seat: int, count: int) -> int:
    if play.world.board.mapped:
        count = min(count, play.world.players[seat].cards)
    _add(play, seat, -count)
    return count
