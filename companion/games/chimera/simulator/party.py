"""A game as people play it: fans, second goes, forgotten passes, quick answers, nudges and slips.

The true game is kept here. The companion learns of it only through the stage and the keys.
"""

import random
from functools import partial

from companion.games.chimera.rules import RULES
from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.rules.cards import COPIES, card_words
from companion.games.chimera.rules.combinations import beating, readings
from companion.games.chimera.rules.hand import DEALT, Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.simulator import layout
from companion.games.chimera.simulator.hands import Card, choose_play, shuffled_deck
from companion.games.chimera.simulator.onlooker import Onlooker
from companion.simulator.card_art import box_card, poker_card
from companion.simulator.rig import Result, Rig, Script
from companion.simulator.stage import HEIGHT, WIDTH, edge_point
from companion.simulator.tabletop import Thing, fan
from companion.table.chance import RecordedChance

NAMES = ("An", "Bình", "Chi")

# How often each thing happens, where it can.
_FORGOTTEN_PASS, _EARLY_PASS, _TWO_GOES, _QUICK_ANSWER = 0.25, 0.3, 0.08, 0.012
_SLIP, _NUDGE, _PASSING_HAND, _UNSWEPT = 0.02, 0.04, 0.04, 0.1
_SETTLE = 0.9
_MIDDLE = (WIDTH / 2, HEIGHT / 2)


def play(rig: Rig, script: Script) -> Result:
    return _Party(rig, script).play()


class _Party:
    def __init__(self, rig: Rig, script: Script) -> None:
        self._rig = rig
        self._stage = rig.stage
        self._script = script
        self._chance = chance = random.Random(script.seed)
        self._art = box_card if script.taught else poker_card
        first = chance.choice((0, 90, 180, 270))
        spread = chance.choice(((0, 120, 240), (0, 90, 270), (0, 110, 250)))
        self._bearings = [first + turn + chance.uniform(-8, 8) for turn in spread]
        self._onlooker = Onlooker(rig)
        self._hands: list[list[Card]] = []
        self._held: list[list[Thing]] = [[], [], []]
        self._lying: list[list[Thing]] = []
        self._owed_passes = False
        rig.table.start("chimera", NAMES, {"target": script.target} if script.target else {})
        self._truth: Match = rig.table.game.lineup.opening()

    def play(self) -> Result:
        if self._script.taught:
            self._teach()
        while self._truth.phase != "over":
            self._deal()
            while self._truth.phase == "play":
                self._turn()
            self._rig.wait(3)
        self._onlooker.result.over = self._rig.table.game.status.over
        return self._onlooker.result

    def _happens(self, likelihood: float) -> bool:
        return self._chance.random() < likelihood

    def _really(self, seat: int, *words: str) -> None:
        self._truth = RULES.apply(self._truth, seat, words, RecordedChance(())).state

    def _things(self, cards: list[Card]) -> list[Thing]:
        return [Thing(self._art(*card), _MIDDLE) for card in cards]

    def _reach(self, seat: int, things: list[Thing], act: partial[None]) -> None:
        self._rig.reach(
            self._bearings[seat] + self._chance.uniform(-7, 7), things[len(things) // 2].centre, act
        )

    def _teach(self) -> None:
        teacher = self._rig.station.teacher
        teacher.begin("Demo")
        for rank, copies in COPIES.items():
            cards = self._things([Card(rank, suit) for suit in range(copies)])
            fan(cards, _MIDDLE, self._chance.uniform(-10, 10), 200, 2)
            self._stage.clear()
            self._stage.put(*cards)
            self._rig.wait(1)
            teacher.capture()
        teacher.finish()
        self._rig.press(0)

    def _deal(self) -> None:
        rig, chance, deck = self._rig, self._chance, shuffled_deck(self._chance)
        self._hands = [deck[DEALT * seat : DEALT * (seat + 1)] for seat in range(3)]
        seat = chance.randrange(3)
        face_up = self._things(self._hands[seat][:1])
        self._reach(seat, face_up, partial(self._stage.clear))
        self._lying = []
        self._reach(seat, face_up, partial(self._stage.put, *face_up))
        for holder in range(3):
            self._hold(holder)
        rig.wait(_SETTLE)
        rig.press(seat)
        while True:
            bid = chance.choice(
                [
                    0,
                    0,
                    *(bid for bid in BIDS[: chance.randint(1, 3)] if bid > self._truth.hand.bidding.highest),
                ]
            )
            rig.wait(0.6)
            rig.press(BIDS.index(bid) + 1 if bid else 0)
            self._really(seat, *(("bid", str(bid)) if bid else ("pass",)))
            if self._truth.phase == "play" or self._truth.hand.turn is None:
                break
            seat = self._truth.hand.turn
        self._reach(seat, face_up, partial(self._stage.take, *face_up))
        rig.wait(_SETTLE)
        if (chimera := self._truth.hand.chimera) is not None:
            self._hands[chimera] += deck[3 * DEALT :]

    def _hold(self, seat: int) -> None:
        """Some of a player's cards show at the edge of the picture, face up."""
        self._stage.take(*self._held[seat])
        self._held[seat] = self._things(sorted(self._hands[seat])[:5])
        if self._held[seat]:
            fan(
                self._held[seat],
                edge_point(self._bearings[seat] + 14, -10),
                round(self._bearings[seat] / 90) * 90 + 180,
                30,
                5,
            )
            self._stage.put(*self._held[seat])

    def _turn(self) -> None:
        hand = self._truth.hand
        seat = hand.turn or 0
        cards = choose_play(self._hands[seat], hand.to_beat, self._chance)
        if self._lying and self._happens(_PASSING_HAND):
            self._reach(self._chance.randrange(3), self._lying[-1], partial(self._stage.put))
            self._settle(0)
        if self._lying and self._happens(_NUDGE):
            self._reach(seat, self._lying[-1], partial(self._nudge, self._lying[-1]))
            self._settle(0)
        if hand.to_beat and self._happens(_SLIP):
            self._slip(seat, hand)
        if cards:
            self._play(seat, cards)
        else:
            self._pass(seat)

    def _nudge(self, things: list[Thing]) -> None:
        layout.nudge(things, self._chance)
        self._stage.put(*things)

    def _slip(self, seat: int, hand: Hand) -> None:
        """A card that does not beat the table is put down, refused and taken back."""
        card = min(self._hands[seat])
        if beating(readings((card.rank,)), hand.to_beat):
            return
        things = self._things([card])
        layout.drop(things, [thing for play in self._lying for thing in play], self._chance)
        self._reach(seat, things, partial(self._stage.put, *things))
        self._rig.wait(_SETTLE + 1)
        self._reach(seat, things, partial(self._stage.take, *things))
        self._settle(0)

    def _pass(self, seat: int) -> None:
        self._really(seat, "pass")
        if self._happens(_FORGOTTEN_PASS) or self._rig.table.now.prompt:
            self._owed_passes = True
        else:
            self._rig.press(0)
        self._rig.wait(0.4)
        hand = self._truth.hand
        if hand.top is None and (self._owed_passes or not self._happens(_UNSWEPT)):
            self._sweep(hand.turn or 0)

    def _sweep(self, seat: int) -> None:
        things = [thing for play in self._lying for thing in play]

        def gather() -> None:
            self._stage.take(*things)
            fan(things[-3:], edge_point(self._bearings[seat] - 16, -45), self._chance.uniform(0, 360), 6, 20)
            self._stage.put(*things[-3:])

        self._reach(seat, things, partial(gather))
        self._lying, self._owed_passes = [], False
        self._settle(0, seat=seat)

    def _play(self, seat: int, cards: list[Card]) -> None:
        two_goes = len(cards) > 1 and self._happens(_TWO_GOES)
        self._lay(seat, cards, two_goes=two_goes)
        hand, count = self._truth.hand, 1
        if self._truth.phase == "play":
            follower = hand.turn or 0
            answer = choose_play(self._hands[follower], hand.to_beat, random.Random(len(hand.plays)))
            if answer and not two_goes and self._happens(_QUICK_ANSWER):
                self._lay(follower, answer)
                count = 2
            elif not answer and self._happens(_EARLY_PASS):
                self._really(follower, "pass")
                self._rig.press(0)  # before the camera has read the play that this passes on
        self._settle(count, two_goes=two_goes)
        if self._truth.hand.passes and self._rig.table.game.state.hand.passes == 0:
            self._owed_passes = True

    def _lay(self, seat: int, cards: list[Card], *, two_goes: bool = False) -> None:
        things = self._things(cards)
        layout.drop(things, [thing for play in self._lying for thing in play], self._chance)
        self._hands[seat] = [card for card in self._hands[seat] if card not in cards]
        split = self._chance.randrange(1, len(things)) if two_goes else 0
        self._hold(seat)
        if split:
            self._reach(seat, things, partial(self._stage.put, *things[:split]))
            self._rig.wait(_SETTLE)
        self._reach(seat, things, partial(self._stage.put, *things[split:]))
        self._lying.append(things)
        self._really(seat, "play", *card_words(card.rank for card in cards))
        self._owed_passes = False

    def _settle(self, new_plays: int, *, two_goes: bool = False, seat: int = 0) -> None:
        self._rig.wait(_SETTLE)
        truth = self._truth
        hand = truth.hand if truth.phase == "play" else truth.correctable
        asked = self._onlooker.answer(
            hand.plays[len(hand.plays) - new_plays :], in_two_goes=two_goes, seat=seat
        )
        self._onlooker.audit(truth, hand, new_plays, asked=asked)
