"""The watcher, given readings instead of frames. The simulator's tests cover the whole path."""

import pytest

from tests.support import make
from vision.process.messages import Sighting, Stirred, Visit
from vision.scenes.observations import CardReading, Doubt, SeenCard

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades", "r": "red", "b": "black", "?": None}
LOOKS = {"?J": (1.0, 0.0), "?Q": (0.6, 0.8)}
AN, BINH, CHI = 0.0, 120.0, 240.0


class Felt:
    """Cards are written `7h`, or `7?` with no suit. `?5` is a doubt that might be a 5."""

    def __init__(self, station, clock):
        self.watch, self.table, self.clock = station.watch, station.table, clock
        self.rows = []
        self.jpeg = b""

    def stir(self):
        self.clock.now += 6
        self.watch.hear(Stirred(self.clock.now))

    def look(self, *arms, shift=0, tips=(None, None), **flags):
        things = [
            self._thing(card, (200 + shift + 40 * place, 100 + 250 * row, 130, 190))
            for row, cards in enumerate(self.rows)
            for place, card in enumerate(cards.split())
        ]
        reading = CardReading(
            tuple(thing for thing in things if isinstance(thing, SeenCard)),
            tuple(thing for thing in things if isinstance(thing, Doubt)),
        )
        began, self.clock.now = self.clock.now, self.clock.now + 1
        visits = tuple(Visit(arm, began, began + 1, tip) for arm, tip in zip(arms, tips, strict=False))
        self.watch.hear(
            Sighting(reading, began, began + 1, visits, jpeg=self.jpeg, size=(1920, 1080), **flags)
        )

    def lay(self, cards, *arms, **flags):
        self.rows.append(cards)
        self.stir()
        self.look(*arms, **flags)

    def take_back(self, *arms):
        self.rows.pop()
        self.stir()
        self.look(*arms)

    def sweep(self, *arms):
        self.rows = [""]
        self.take_back(*arms)

    def answer(self, label):
        prompt = self.table.now.prompt
        self.table.answer(prompt.id, [choice.label() for choice in prompt.choices].index(label))

    @property
    def asked(self):
        return self.table.now.prompt and self.table.now.prompt.text()

    @property
    def plays(self):
        return [f"{play['seat']} {' '.join(play['cards'])}" for play in self.table.game.view["plays"]]

    @staticmethod
    def _thing(card, box):
        return (
            Doubt(box, (card[1:],), LOOKS.get(card, ()))
            if card[0] == "?"
            else SeenCard(card[:-1], 0.99, box, SUITS[card[-1]])
        )


@pytest.fixture
def felt(station, chimera, clock):
    make(chimera, "0 bid 40")
    return Felt(station, clock)


@pytest.fixture
def seated(felt):
    """After one trick the camera knows where everyone sits, and Chi is to lead."""
    for card, arm in (("Ac", AN), ("2c", BINH), ("3c", CHI)):
        felt.lay(card, arm)
        if felt.asked:
            felt.answer(felt.table.game.lineup.names[felt.table.game.status.turn])
    felt.sweep(CHI)
    assert (felt.asked, felt.table.game.status.turn) == (None, 2)
    return felt


def test_only_new_cards_are_a_play(felt):
    felt.lay("5c 5d")
    felt.lay("9c 9d")
    felt.stir()
    felt.look(shift=150)
    assert (felt.plays, felt.asked) == (["0 5 5", "1 9 9"], None)


def test_cards_during_the_bidding_are_no_play(felt):
    felt.table.undo()
    felt.lay("7h")
    make(felt.table, "0 bid 40")
    felt.stir()
    felt.look()
    assert felt.plays == []


def test_a_refused_play_is_explained_and_leaves_no_trace(felt):
    felt.lay("9c 9d")
    seq = felt.table.now.seq
    felt.lay("5c 5d")
    assert felt.asked == "Bình: A pair of 5s doesn't beat a pair of 9s"
    felt.take_back()
    assert (felt.asked, felt.table.now.seq) == (None, seq)
    felt.lay("5c 5d 5h 5s")
    assert felt.plays[-1] == "1 5 5 5 5"


def test_a_refused_play_can_be_allowed(felt):
    felt.lay("3c 4d")
    felt.answer("Allow")
    assert "An: stand play 3 4" in felt.table.game.record()


def test_an_undone_reading_is_not_entered_again_while_it_lies_there(felt):
    felt.lay("5c 5d")
    felt.table.undo()
    felt.stir()
    felt.look(shift=200)
    assert felt.plays == []
    felt.take_back()
    felt.lay("5c 5d")
    assert felt.plays == ["0 5 5"]


def test_a_pass_pressed_while_the_cards_are_being_read_comes_after_them(felt):
    felt.rows.append("5c")
    felt.stir()
    felt.watch.press(felt.clock.now + 1.2)
    felt.look()
    assert (felt.plays, felt.table.game.status.turn) == (["0 5"], 2)


def test_a_pass_pressed_as_the_next_player_reaches_comes_before_their_cards(felt):
    felt.lay("5c")
    felt.rows.append("8c")
    felt.stir()
    felt.watch.press(felt.clock.now + 0.1)
    felt.look()
    assert felt.plays == ["0 5", "2 8"]


def test_a_press_does_not_wait_for_ever(felt):
    felt.lay("5c")
    felt.stir()
    felt.watch.press(felt.clock.now)
    felt.clock.now += 10
    felt.watch.tick()
    assert felt.table.game.status.turn == 2


def test_a_sweep_implies_the_passes_and_confirms_the_winner(felt):
    felt.lay("5c")
    felt.lay("8c")
    felt.sweep()
    assert (felt.table.game.view["trick"], felt.asked) == ([], "The trick goes to Bình. Who took it?")
    felt.answer("Chi")
    assert (felt.plays, felt.table.game.status.turn) == (["0 5", "2 8"], 2)


def test_a_trick_needs_no_press_once_seats_are_known(seated):
    seated.lay("6c", CHI)
    seated.lay("9c", BINH)
    seated.lay("Kc", AN)
    seated.sweep(AN)
    assert (seated.plays[-3:], seated.asked) == (["2 6", "1 9", "0 H"], None)


def test_a_follower_whose_arm_was_missed_is_asked_for(seated):
    seated.lay("6c", CHI)
    seated.lay("9c")
    assert seated.asked == "Who played 9?"


def test_a_pass_on_the_cards_does_not_say_whose_arm_was_missed(seated):
    seated.lay("6c", CHI)
    seated.rows.append("9c")
    seated.stir()
    seated.watch.press(seated.clock.now + 1.2)
    seated.look()
    assert seated.asked == "Who played 9?"
    seated.answer(seated.table.game.lineup.names[1])
    assert seated.plays[-1] == "1 9"


def test_a_play_in_two_goes_is_one_play(seated):
    seated.lay("6c 6d", CHI)
    seated.rows[-1] += " 6h 4s"
    seated.look(CHI)
    assert seated.plays[3:] == ["2 4 6 6 6"]


def test_cards_that_could_be_one_play_or_two_are_asked_about(felt):
    felt.lay("3c 3d 3h")
    felt.rows.append("4c 4d 4h")
    felt.look()
    assert felt.asked == "3 3 3 + 4 4 4: one play or two?"
    felt.answer("Two")
    assert felt.plays == ["0 3 3 3", "1 4 4 4"]


def test_two_arms_in_one_movement_are_two_plays(seated):
    seated.rows += ["6c", "9c"]
    seated.stir()
    seated.look(CHI, AN)
    seated.answer("Two")
    assert seated.plays[3:] == ["2 6", "0 9"]


def test_where_each_arm_reached_says_whose_cards_they_are(seated):
    seated.rows += ["6c", "9c"]
    seated.stir()
    seated.look(CHI, AN, tips=[(0.14, 0.18), (0.14, 0.41)])
    assert (seated.plays[3:], seated.asked) == (["2 6", "0 9"], None)


def test_two_plays_in_the_wrong_order_are_not_put_right_in_silence(seated):
    seated.rows += ["9c", "6c"]
    seated.stir()
    seated.look(CHI, AN, tips=[(0.14, 0.18), (0.14, 0.41)])
    assert (seated.plays[3:], bool(seated.asked)) == ([], True)


def test_only_the_doubtful_card_is_asked_about(felt):
    felt.lay("3c 4c ?5 6c 7c")
    assert (felt.plays, felt.asked) == ([], "Read 3 4 6 7. Which is the other card?")
    felt.answer("5")
    felt.lay("4d 5d 6d 7d 8d")
    assert felt.plays == ["0 3 4 5 6 7", "1 4 5 6 7 8"]


def test_cards_under_a_resting_arm_are_confirmed(felt):
    felt.lay("5c", obscured=True)
    assert (felt.plays, felt.asked) == ([], "Was 5 just played?")


def test_a_black_joker_is_asked_about_once(felt):
    felt.lay("jokerb")
    felt.answer("P")
    felt.lay("jokerr")
    make(felt.table, "0 misdeal", "0 bid 40")
    felt.sweep()
    felt.lay("jokerb")
    assert (felt.plays, felt.asked) == (["0 P"], None)


def test_an_unusual_joker_is_named_once_and_then_known_by_its_look(felt):
    felt.lay("?J")
    felt.answer("Joker")
    felt.answer("P")
    make(felt.table, "0 misdeal", "0 bid 40")
    felt.sweep()
    felt.lay("?J")
    assert (felt.plays, felt.asked) == (["0 P"], None)
    felt.lay("?Q")
    assert felt.asked == "Which card is this?"


def test_a_camera_that_returns_does_not_enter_the_trick_again(felt):
    make(felt.table, "0 play 5 5", "1 play 9 9")
    felt.rows = ["5c 5d", "9c 9d"]
    felt.look(first=True)
    assert (len(felt.plays), felt.asked) == (2, None)


def test_a_play_tapped_in_before_it_is_laid_counts_once(felt):
    make(felt.table, "0 play 5 5")
    felt.lay("5c 5d")
    assert (felt.plays, felt.asked) == (["0 5 5"], None)
