"""The simulated players' equipment and skills, and how they choose what to do."""

import random

from companion.games.base import Words
from companion.games.comet_race.rules.cards import CARDS, EQUIPMENT, SKILLS
from companion.games.comet_race.rules.referee import USE
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.moves import world_of
from companion.table.game import Game

_ANSWER, _OTHER_CARD, _GREED = 0.12, 0.007, 0.9
"""How often a player takes each chance to answer, to play another card, and to head for a crate."""


class Hands:
    def __init__(self, players: int, luck: random.Random) -> None:
        self.skills = luck.sample(list(SKILLS), players)
        self.keenness = 1.0
        """How many times more often than usual they play a card that is no answer."""
        self._luck = luck
        self._held: list[list[str]] = [[] for _seat in range(players)]
        self._pile: list[str] = []

    def choose_card(self, game: Game) -> tuple[int, Words] | None:
        """A card that somebody holds and cares to play now, with its targets."""
        world = world_of(game)
        for seat in self._luck.sample(world.seats, len(world.seats)):
            for card in [*self._hand(seat, world.players[seat].cards), self.skills[seat]]:
                keen = (
                    _ANSWER if all(way.answers for way in CARDS[card].ways) else _OTHER_CARD * self.keenness
                )
                if self._luck.random() < keen and (words := self.finish(game, seat, (USE, card))):
                    if card in EQUIPMENT:
                        self._held[seat].remove(card)
                    return seat, words
        return None

    def finish(self, game: Game, seat: int, words: Words) -> Words | None:
        """Any legal move that begins with these words, and has no word that it can do without."""
        while not (offers := game.offers(seat, words)).complete:
            if not offers.next:
                return None
            words = (*words, self._luck.choice(offers.next))
        return words

    def choose_cell(self, world: World, reach: list[str]) -> str:
        stocked = [cell for cell in reach if world.board.kind(cell) in (*world.stocked, "supermarket")]
        return self._luck.choice(stocked if stocked and self._luck.random() < _GREED else reach)

    def _hand(self, seat: int, count: int) -> list[str]:
        """Draws or discards until the hand is as large as the rules say."""
        hand = self._held[seat]
        del hand[count:]
        while len(hand) < count:
            if not self._pile:
                self._pile = [name for name, card in EQUIPMENT.items() for _copy in range(card.copies)]
                self._luck.shuffle(self._pile)
            hand.append(self._pile.pop())
        return hand
