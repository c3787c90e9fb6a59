"""Asks for the facts of a hand's tally, one to a screen. Nothing is preselected, and nothing is added up."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.chimera.panel.base import Screens
from companion.games.chimera.rules.bidding import BIDS, SEATS
from companion.games.chimera.rules.scoring import BONUS, MOST
from companion.games.chimera.rules.tallies import Facts, fact_words
from companion.games.chimera.wording import SCORING_CARDS, card_sign, item_label, scoring_cards
from companion.i18n import _
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, Key, Screen
from companion.wording.common import listed

_CARDS = ("twos", "elevens")
_BONUSES = ("traps", "flight", "idle")

Then = Callable[[Facts], None]
Question = Callable[[Facts, Then], None]
"""Opens a page. Its answer is added to the facts so far, and passed on."""


class TallyQuestions(Screens):
    """The questions about one hand, open or closed. Holding the first key goes back by one."""

    def __init__(self, panel: PageHost, number: int) -> None:
        super().__init__(panel)
        self._number = number

    def ask(self, questions: Sequence[Question], facts: Facts | None = None) -> None:
        """Asks each in turn, and then amends the hand with the answers."""
        if questions:
            questions[0](facts or {}, partial(self.ask, questions[1:]))
        else:
            self.correct(("amend", str(self._number), *fact_words(facts or {})))

    def ask_all(self, facts: Facts | None = None) -> None:
        """Everything that is not known already. For a closed hand, that is everything."""
        contract = [] if self._is_open and self.view["bid"] else [self.chimera, self.bid]
        out = [] if facts and "out" in facts else [self.out]
        self.ask([*contract, *out, self.cards, self.bonuses], facts)

    def chimera(self, facts: Facts, then: Then) -> None:
        self._ask_player(_("Who was the Chimera?"), lambda seat: then(facts | {"chimera": seat}))

    def bid(self, facts: Facts, then: Then) -> None:
        keys = [Key(str(bid), partial(then, facts | {"bid": bid})) for bid in BIDS]
        line = _("{seat} is the Chimera").format(seat=self.names[facts["chimera"]])
        self.panel.open(lambda: Screen(_("At what bid?"), [line], [self._back, *keys]))

    def out(self, facts: Facts, then: Then) -> None:
        self._ask_player(_("Who went out?"), lambda seat: then(facts | {"out": seat}))

    def cards(self, facts: Facts, then: Then) -> None:
        """Each player in turn counts their won pile. If the plays hold all four of a card, that is offered."""
        entered = self.view["known"] if self._is_open else {}
        complete = {name: entered[name] for name in _CARDS if sum(entered.get(name, ())) == MOST[name]}
        count_all = partial(self._count, facts, then)
        if not complete:
            count_all()
            return
        lines = [
            f"{item_label(name, self.voice)}: {self._shares(counts)}" for name, counts in complete.items()
        ]
        agree = partial(self._count, facts | {name: tuple(complete[name]) for name in complete}, then)
        keys = [self._back, Key(_("Count"), count_all), None, Key(_("OK"), agree)]
        self.panel.open(lambda: Screen(_("From the plays so far"), lines, keys))

    def bonuses(self, facts: Facts, then: Then) -> None:
        """Only a Chimera who went out gets them. Each key adds one, and goes back to none after the most."""
        tally = self._so_far | facts
        if tally["out"] != tally["chimera"]:
            then(facts if self._is_open else facts | {"idle": 0})
            return
        active = {seat for seat in SEATS if any(tally[name][seat] for name in _CARDS)}
        hunters = set(SEATS) - active - {tally["chimera"], *tally.get("played", ())}
        most = MOST | {"idle": len(hunters)}
        counts = {name: min(tally.get(name, 0), most[name]) for name in _BONUSES}

        def add(name: str) -> None:
            counts[name] = (counts[name] + 1) % (most[name] + 1)

        def page() -> Screen:
            labels = {"traps": _("Trap"), "flight": "P C", "idle": _("Idle")}
            keys = [Key(label, partial(add, name), most[name] > 0) for name, label in labels.items()]
            done = Key(_("OK") if any(counts.values()) else _("None"), lambda: then(facts | counts))
            lines = [
                _("Traps played: {count}").format(count=counts["traps"]),
                _("Flight (P C): {count}").format(count=counts["flight"]),
                _("Hunters with no play: {count}").format(count=counts["idle"]),
            ]
            return Screen(_("Any bonus?"), lines, [*keys, done], _("{points} each").format(points=BONUS))

        self.panel.open(page)

    @property
    def _is_open(self) -> bool:
        return bool(self._number == self.view["hand"])

    @property
    def _so_far(self) -> Facts:
        view = self.view
        if self._is_open:
            return {"chimera": view["chimera"], **view["known"]}
        return view["sheet"][self._number - 1]["tally"] or {}

    @property
    def _back(self) -> Key:
        return Key(_("Back"), self.panel.back)

    def _ask_player(self, title: str, act: Callable[[int], object]) -> None:
        keys = [*widgets.player_keys(self.game.lineup.names, act), self._back]
        self.panel.open(lambda: Screen(title, [_("Hand {number}").format(number=self._number)], keys))

    def _shares(self, counts: Sequence[int]) -> str:
        return listed(f"{name} {count}" for name, count in zip(self.names, counts, strict=True) if count)

    def _count(self, facts: Facts, then: Then) -> None:
        """Asks for the next count that is missing. Once four of a card are found, the others have none."""
        for seat in SEATS:
            for name in _CARDS:
                counts = facts.get(name, ())
                if len(counts) > seat:
                    continue
                if sum(counts) < MOST[name]:
                    self._ask_count(facts, then, name, 0)
                    return
                facts = facts | {name: (*counts, 0)}
        then(facts)

    def _ask_count(self, facts: Facts, then: Then, name: str, least: int) -> None:
        """The keys are 0 to 3. Where 4 is possible too, the last one opens a page with both."""
        counts = facts.get(name, ())
        seat, most = len(counts), MOST[name] - sum(counts)

        def answer(count: int) -> Key:
            return Key(
                str(count), partial(self._count, facts | {name: (*counts, count)}, then), count <= most
            )

        keys: list[Key | None] = [answer(count) for count in range(KEYS)]
        if least:
            keys = [self._back, None, answer(least), answer(most)]
        elif most == KEYS:
            keys[-1] = Key(f"{KEYS - 1}+", partial(self._ask_count, facts, then, name, KEYS - 1))
        lines = [_("How many {cards} are in your won pile?").format(cards=scoring_cards(name, self.voice))]
        if self._is_open and (entered := self.view["known"][name][seat]):
            lines.append(_("In the plays so far: {count}").format(count=entered))
        title, corner = f"▶ {self.game.lineup.names[seat]}", f"[{card_sign(SCORING_CARDS[name], self.voice)}]"
        self.panel.open(lambda: Screen(title, lines, keys, corner))
