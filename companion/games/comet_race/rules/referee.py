"""Decides which moves a player may make now, and makes them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from companion.errors import Malformed, Refusal
from companion.games.base import Chance, Event, Offers, Words, seat_word
from companion.games.comet_race.rules import effects, ending, flow, grammar, hands
from companion.games.comet_race.rules.cards import CARDS, EQUIPMENT
from companion.games.comet_race.rules.chain import Chain, State, resolve, rewound
from companion.games.comet_race.rules.corrections import SET
from companion.games.comet_race.rules.dice import FACES
from companion.games.comet_race.rules.grammar import LAST_ROLL, NEXT_ROLL, Scene, Way
from companion.games.comet_race.rules.keeper import KEEPER_MOVES
from companion.games.comet_race.rules.moves import MOVES
from companion.games.comet_race.rules.play import Act, Play
from companion.games.comet_race.rules.prompts import out_of_place
from companion.games.comet_race.rules.world import World

USE = "use"
VERBS = KEEPER_MOVES | MOVES
"""Those of both modes."""


class Opening(NamedTuple):
    """A way of moving that the moment allows."""

    way: Way
    scene: Scene
    lead_in: tuple[Event, ...]
    """What happened as the turn before was ended to make room for it."""


class Referee:
    """For one seat in one state. A `name` is a verb or a card."""

    def __init__(self, state: State, seat: int, *, stand: bool = False) -> None:
        """`stand`: the table overrules whatever it can."""
        self._state = state
        self._seat = seat
        self._stand = stand
        self._keeper = state.world.house.keeper
        self._moves = KEEPER_MOVES if self._keeper else MOVES
        self._cards = {} if self._keeper else CARDS

    def offers(self, after: Words) -> Offers:
        if not after:
            verbs = tuple(filter(self._is_possible, self._moves))
            return Offers((*verbs, USE) if any(map(self._is_possible, self._cards)) else verbs)
        if after == (USE,):
            return Offers(tuple(filter(self._is_possible, self._cards)))
        names, (name, *args) = (self._cards, after[1:]) if after[0] == USE else (self._moves, after)
        if name not in names:
            return Offers()
        openings = list(self._allowed(name))
        found = [grammar.offer(way, scene, tuple(args)) for way, scene, _ in openings]
        following = tuple(dict.fromkeys(word for offers in found for word in offers.next))
        if set(following) == {NEXT_ROLL, LAST_ROLL}:
            following = NEXT_ROLL, LAST_ROLL
        elif following in ((NEXT_ROLL,), (LAST_ROLL,)) and not openings[0].way.rewinds:
            following = ()  # there is nothing to ask, unless a move would be taken back
        return Offers(following, any(offers.complete for offers in found))

    def make(self, words: Words, chance: Chance) -> tuple[State, list[Event]]:
        name, args = _split(words)
        if name not in self._moves and name not in self._cards:
            raise Refusal("keeper_mode" if self._keeper else "referee_mode")
        way, scene, lead_in = self._choose(name, args)
        play = Play(scene.world, chance)
        if way.rolls_die:
            args = (chance.draw("die", FACES),)
        act = Act(self._seat, args, way.effect, leaves_school=scene.leaves_school, mirror=way.mirror)
        if name in CARDS:
            act = act._replace(card=name)
            _pay(play, self._seat, name)
        if way.answers and (chain := self._chain_for(way)):
            named = [moment for moment in scene.moments if seat_word(moment.seat) in args]
            act = act._replace(answers=(named or scene.moments)[-1])
            chain = chain._replace(before=play.world, acts=(*chain.acts, act))
        else:
            chain = Chain(play.world, (act,), roll=self._roll_walked_by(way))
        state, news = resolve(chain, chance)
        return State(state.world) if way.closes else state, [*lead_in, *play.events, *news]

    def _chain_for(self, answer: Way) -> Chain | None:
        chain = self._state.chain
        return rewound(chain) if chain and answer.rewinds else chain

    def _roll_walked_by(self, way: Way) -> Chain | None:
        chain = self._state.chain
        rolled = chain and any(moment.kind == "roll" for moment in chain.moments)
        return chain if rolled and way.effect is effects.walk_there else None

    def _choose(self, name: str, args: Words) -> Opening:
        """The first way that fits. Failing that, raises the refusal of the way that came closest."""
        refusals: list[tuple[int, Refusal]] = []
        for opening in self._openings(name):
            if isinstance(opening, Refusal):
                refusals.append((0 if opening.code == "nothing_to_answer" else 1, opening))
                continue
            try:
                grammar.check(opening.way, opening.scene, args, stand=self._stand)
            except Refusal as refusal:
                refusals.append((2, refusal))
                continue
            objection = _objection(name, opening.scene.world, self._seat)
            if self._stand or not objection:
                return opening
            refusals.append((3, Refusal(objection, can_stand=True, card=name)))
        raise max(refusals, key=lambda ranked: ranked[0])[1]

    def _is_possible(self, name: str) -> bool:
        for world in self._worlds:  # the cheap test first: it rules out most cards
            if self._may_have(name, world):
                return any(grammar.can_finish(way, scene) for way, scene, _ in self._allowed(name))
        return False

    def _allowed(self, name: str) -> Iterator[Opening]:
        for opening in self._openings(name):
            if (
                isinstance(opening, Opening)
                and opening.way.offered
                and self._may_have(name, opening.scene.world)
            ):
                yield opening

    def _may_have(self, name: str, world: World) -> bool:
        return self._stand or not _objection(name, world, self._seat)

    def _openings(self, name: str) -> Iterator[Opening | Refusal]:
        for way in CARDS[name].ways if name in CARDS else self._moves[name]:
            opening = self._answering(way) if way.answers else self._leading(name, way)
            if isinstance(opening, Refusal):
                yield opening
                continue
            if name in EQUIPMENT and opening.scene.world.house.equipment_leaves_school:
                opening = opening._replace(scene=opening.scene._replace(leaves_school=True))
            yield way.needs(opening.scene) or opening

    def _answering(self, way: Way) -> Opening | Refusal:
        chain, seat = self._chain_for(way), self._seat
        if chain and way.answers and chain.before.players[seat].racing:
            moments = [moment for moment in chain.moments if way.answers(moment, seat, chain.moments)]
            if moments:
                return Opening(way, Scene(chain.before, seat, moments=moments), ())
        return Refusal("nothing_to_answer")

    def _leading(self, name: str, way: Way) -> Opening | Refusal:
        world, seat = self._state.world, self._seat
        if world.winners:
            return Refusal("game_over")
        if not world.players[seat].racing and not way.any_seat:
            return Refusal("has_left" if world.players[seat].left else "not_racing")
        if ending.is_due(world) and not way.any_seat:
            return out_of_place(world)
        if name in CARDS and (world.stage == "setup" or _is_between_turns(world)):
            return out_of_place(world)
        opens_turn = way.opens_turn or (name in CARDS and CARDS[name].own_turn)
        world, lead_in = self._own_turn if opens_turn else (world, ())
        return Opening(way, Scene(world, seat), lead_in)

    @cached_property
    def _worlds(self) -> list[World]:
        """Every world that a move of this seat could be judged against."""
        world, chain = self._state
        worlds = [world, *(each.before for each in (chain, chain and chain.roll) if each)]
        return [*worlds, self._own_turn[0]] if self._own_turn[1] else worlds

    @cached_property
    def _own_turn(self) -> tuple[World, tuple[Event, ...]]:
        """The world once the turns before this seat's are ended, if they can be; else the world as it is."""
        world = self._state.world
        play = Play(world, _NoChance())
        playing = world.stage != "setup" and not world.winners and world.players[self._seat].racing
        if playing and flow.hand_over(play, self._seat):
            return play.world, tuple(play.events)
        return world, ()


class _NoChance:
    def draw(self, kind: str, choices: object) -> str:
        raise AssertionError(f"a turn that ends by itself cannot draw a {kind}")


def _split(words: Words) -> tuple[str, Words]:
    if not words:
        raise Malformed("missing_move")
    if words[0] != USE:
        if words[0] not in VERBS:
            raise Malformed("unknown_move", word=words[0], known=[*VERBS, USE, SET])
        return words[0], words[1:]
    if len(words) == 1:
        raise Malformed("missing_card")
    if words[1] not in CARDS:
        raise Malformed("unknown_card", word=words[1])
    return words[1], words[2:]


def _is_between_turns(world: World) -> bool:
    return world.task is not None and world.task.kind in ("comet", "racer", "prize")


def _objection(name: str, world: World, seat: int) -> str | None:
    """Why the player cannot have this card, or may not use it now. The table can overrule any of these."""
    if name not in CARDS:
        return None
    player, card = world.players[seat], CARDS[name]
    if card.own_turn and world.turn.seat != seat:
        return "own_turn_only"
    if limit := card.limit(world, seat):
        return limit
    if name not in EQUIPMENT:
        if player.skill != name and (player.skill or any(other.skill == name for other in world.players)):
            return "not_your_skill"
        return "skill_used" if player.skill_used else None
    if world.suffers(seat, "silenced"):
        return "silenced"
    if not world.board.mapped:
        return None
    if not player.cards:
        return "empty_hand"
    return None if hands.could_be_held(world.deck, name, card.copies) else "all_copies_played"


def _pay(play: Play, seat: int, card: str) -> None:
    if card in EQUIPMENT:
        hands.spend(play, seat, card, EQUIPMENT[card].copies)
    else:
        play.update_player(seat, skill=card, skill_used=True)
    play.tell("used", seat=seat, card=card)
