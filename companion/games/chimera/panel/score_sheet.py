"""The scored hands: who won each, item by item, and how to put one right."""

from functools import partial

from companion.games.base import Words
from companion.games.chimera.panel.base import Screens
from companion.games.chimera.panel.tally import TallyQuestions
from companion.games.chimera.wording import scoring_cards
from companion.i18n import _
from companion.panel import widgets
from companion.panel.screen import Key, Screen

_POINT_STEPS = (-5, 5, 25)


class ScoreScreens(Screens):
    """The score sheet's pages, and the lines of it that the home screen shows."""

    def open(self) -> None:
        def rows() -> list[Key]:
            return [
                Key(f"{number}: {'  '.join(map(_signed, row['points']))}", partial(self._show, number))
                for number, row in enumerate(self.view["sheet"], 1)
            ]

        widgets.menu(self.panel, _("Score sheet"), rows, start=len(self.view["sheet"]) - 1)

    def summary(self, number: int, *more: str) -> list[str]:
        """Who won the hand, everyone's points, any `more` lines, and then each item."""
        row, names = self.view["sheet"][number - 1], self.names
        if row["tally"] is None:
            return [_("Hand {number}").format(number=number), _points_line(row["points"]), *more]
        won = row["out"] == row["chimera"]
        headline = _("{seat} won the hand").format(seat=names[row["out"]]) if won else _("The hunters won")
        unsure = number == len(self.view["sheet"]) and self.game.doubts.about_score
        doubts = [_("Provisional score")] if unsure or row["guessed"] else []
        items = [
            f"{names[item['seat']]} {item['points']:+} {self._short_label(item['code'])}"
            for item in sorted(row["items"], key=lambda item: item["seat"])
        ]
        return [f"{'~ ' if doubts else ''}{headline}", _points_line(row["points"]), *doubts, *more, *items]

    def target_line(self) -> str:
        scores, target = self.game.status.scores, self.view["target"]
        if max(scores) >= target:
            return _("One more hand decides")
        leader = self.names[scores.index(max(scores))]
        return _("{seat}: {points} short of {target}").format(
            seat=leader, points=target - max(scores), target=target
        )

    def count_cards(self) -> None:
        """The 2s and 11s of the last hand."""
        questions = TallyQuestions(self.panel, len(self.view["sheet"]))
        questions.ask([questions.cards])

    def count_label(self) -> str:
        cards = {name: scoring_cards(name, self.voice) for name in ("twos", "elevens")}
        return _("Count {twos} and {elevens}").format_map(cards)

    def type_points(self, words: Words, starts: list[int]) -> None:
        """Asks for each player's points, from `starts`, and makes the move that `words` begin."""
        if not starts:
            self.correct(words)
            return
        title = _("Points for {seat}").format(seat=self.names[-len(starts)])
        widgets.number(
            self.panel,
            title,
            starts[0],
            _POINT_STEPS,
            lambda points: self.type_points((*words, str(points)), starts[1:]),
        )

    def _short_label(self, code: str) -> str:
        labels = {"bid_won": _("bid won"), "bid_lost": _("bid lost"), "hunt": _("hunt won")}
        labels |= {"traps": _("traps"), "flight": _("flight"), "idle": _("idle hunters")}
        return labels.get(code) or _("for {cards}").format(cards=scoring_cards(code, self.voice))

    def _show(self, number: int) -> None:
        def page() -> Screen:
            back = Key(_("Back"), self.panel.back)
            if number > len(self.view["sheet"]):
                return Screen(lines=[_("Hand {hand} goes on").format(hand=number)], keys=[back])
            keys = [back, None, None, Key(_("Fix"), partial(self._fix, number))]
            return Screen(_("Hand {number}").format(number=number), self.summary(number), keys)

        self.panel.open(page)

    def _fix(self, number: int) -> None:
        row, questions = self.view["sheet"][number - 1], TallyQuestions(self.panel, number)
        tallied = row["tally"] is not None
        items = [
            Key(_("Score it again"), questions.ask_all),
            Key(self.count_label(), partial(questions.ask, [questions.cards]), tallied),
            Key(
                _("Bonuses"),
                partial(questions.ask, [questions.bonuses]),
                tallied and row["out"] == row["chimera"],
            ),
            Key(_("Chimera and bid"), partial(questions.ask, [questions.chimera, questions.bid]), tallied),
            Key(_("Type the points"), partial(self.type_points, ("rescore", str(number)), row["points"])),
        ]
        widgets.menu(self.panel, _("Hand {number}").format(number=number), lambda: items)


def _points_line(points: list[int]) -> str:
    """In the order of the totals under it."""
    return _("Points: {points}").format(points=" / ".join(map(_signed, points)))


def _signed(points: int) -> str:
    return f"{points:+}"
