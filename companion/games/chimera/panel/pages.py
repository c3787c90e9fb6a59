"""Chimera's home screen and its menu. Each home screen says who is awaited, for what, and the totals."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.actions.play import PressUnderCamera
from companion.games.base import seat_word
from companion.games.chimera.panel.base import Screens
from companion.games.chimera.panel.combinations import Combinations
from companion.games.chimera.panel.plays import PlayScreens
from companion.games.chimera.panel.score_sheet import ScoreScreens
from companion.games.chimera.panel.tally import TallyQuestions
from companion.games.chimera.rules.bidding import BIDS
from companion.games.chimera.rules.tallies import Facts
from companion.games.chimera.wording import swap_reminder
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.host import PageHost
from companion.panel.menus import menu_key
from companion.panel.screen import WIDTH, Key, Screen
from companion.table.news import news
from companion.wording.common import listed

_PLAYED = {"played", "inserted", "edited", "given", "trick_won", "bidding_won"}


class Pages(Screens):
    """With a camera, or once the table asks for it, the panel follows every play. Otherwise it only keeps score."""

    def __init__(self, panel: PageHost) -> None:
        super().__init__(panel)
        self._plays = PlayScreens(panel)
        self._sheet = ScoreScreens(panel)
        self._every_play = False
        self._ending_seen: object = None

    def home(self) -> Screen:
        view, status = self.view, self.game.status
        if view["earlier_end"]:
            return self._earlier_end()
        if status.turn is None:
            return self._between_hands()
        if status.phase == "bidding":
            return self._bidding(status.turn)
        return self._trick(status.turn) if self._following or view["led"] else self._awaiting_result()

    def ending(self) -> Screen | None:
        """The items of the hand that won the game, until a key is pressed."""
        game, sheet = self.game, self.view["sheet"]
        if self.view["earlier_end"]:
            return self._earlier_end()
        scored = any(event.code == "hand_scored" for entry in game.moves[-1:] for event in entry.events)
        if not scored or not sheet[-1]["tally"] or self._ending_seen is game.moves[-1]:
            return None

        def seen() -> None:
            self._ending_seen = game.moves[-1]

        provisional = game.doubts.about_score or sheet[-1]["guessed"]
        title = _("Provisional: {names}") if provisional else _("★ {names} won")
        winners = listed(game.lineup.names[seat] for seat in game.status.winners)
        keys = [None, None, Key(_("OK"), seen), menu_key(self.panel)]
        return self._screen(title.format(names=winners), self._sheet.summary(len(sheet)), keys)

    def menu(self) -> list[Key]:
        sheet, watching = self.view["sheet"], self.panel.station.watch.working
        return [
            Key(_("Score this hand now"), self._questions.ask_all, not self.game.status.over),
            Key(self._sheet.count_label(), self._sheet.count_cards, bool(sheet and sheet[-1]["tally"])),
            Key(_("Put something right"), self._corrections),
            Key(_("Score sheet"), self._sheet.open, bool(sheet)),
            Key(_("Combinations"), Combinations(self.panel).open),
            Key(widgets.ticked(_("Enter every play"), self._following), self._switch_way, not watching),
        ]

    def sound(self) -> str | None:
        codes = {event.code for entry in self.panel.station.table.now.made for event in entry.events}
        if "hand_scored" in codes:
            return "fanfare"
        return "entered" if codes & _PLAYED else None

    @property
    def _following(self) -> bool:
        return self._every_play or self.panel.station.watch.working

    @property
    def _questions(self) -> TallyQuestions:
        return TallyQuestions(self.panel, self.view["hand"])

    def _switch_way(self) -> None:
        self._every_play = not self._every_play
        self.panel.close_all()

    def _screen(
        self, title: str, lines: Sequence[str], keys: Sequence[Key | None], corner: str = ""
    ) -> Screen:
        totals = list(zip(self.game.lineup.names, map(str, self.game.status.scores), strict=True))
        return Screen(title, lines, keys, corner, totals)

    def _players(self, act: Callable[[int], object]) -> list[Key]:
        return [*widgets.player_keys(self.game.lineup.names, act), menu_key(self.panel)]

    def _between_hands(self) -> Screen:
        now, hands = self.panel.station.table.now, len(self.view["sheet"])
        codes = {event.code for entry in self.game.moves[-1:] for event in entry.events}
        if not self.game.moves and not now.undone:
            lines = [_("Deal 17 each and a den of 3")]
        elif codes & {"hand_scored", "continued"} and not (now.undone and not now.revised):
            lines = self._sheet.summary(hands, self._sheet.target_line())
        else:
            lines = news(now)[:1]
        if self._following:
            keys = self._players(lambda seat: self.panel.open(partial(self._bidding, seat)))
            return self._screen(_("Face-up card: who?"), lines, keys)
        questions = self._questions
        keys = self._players(lambda seat: questions.ask([questions.bid], {"chimera": seat}))
        return self._screen(_("Next Chimera: who?") if hands else _("Who is the Chimera?"), lines, keys)

    def _bidding(self, seat: int) -> Screen:
        view, names = self.view, self.names
        lines = [f"{names[call['seat']]}: {call['bid'] or _('Pass')}" for call in view["calls"][-2:]]
        if not lines and view["second_deal"]:
            lines = [_("If all pass again, {seat} must bid 20").format(seat=names[seat])]
        lines = lines or [_("The highest bidder is the Chimera")]
        keys = [Key(_("Pass"), partial(self.panel.move, seat, ("pass",))), *self._bid_keys(seat)]
        return self._screen(f"▶ {names[seat]}", lines, keys, _("bid or pass"))

    def _bid_keys(self, seat: int) -> list[Key]:
        return [
            Key(str(bid), partial(self.panel.move, seat, ("bid", str(bid))), bid in self.view["bids"])
            for bid in BIDS
        ]

    def _contract_lines(self) -> list[str]:
        view = self.view
        name = self.names[view["chimera"]]
        return [
            _("Chimera: {seat}, at {bid}").format(seat=name, bid=view["bid"]),
            swap_reminder(BIDS.index(view["bid"])),
        ]

    def _awaiting_result(self) -> Screen:
        keys = self._players(lambda seat: self._questions.ask_all({"out": seat}))
        return self._screen(_("Play on. Who went out?"), self._contract_lines(), keys)

    def _trick(self, seat: int) -> Screen:
        view = self.view
        second = Key(_("Fix"), self._plays.fix_last, view["led"])
        if view["raisers"]:
            second = Key(_("Raise"), self._raise)
        keys = [
            Key(
                _("Pass"), partial(self._pass, seat), bool(view["trick"]) or self.panel.station.watch.stirring
            ),
            second,
            Key(_("Out"), self._ask_out),
            Key(_("Play"), partial(self._plays.enter, seat, ("play",))),
        ]
        den = _("{seat} takes the den").format(seat=self.names[seat])
        lines = self._table_lines() if view["led"] else [*self._contract_lines(), den]
        if self.panel.station.watch.presses_waiting:
            lines = [lines[0], _("Reading, then the pass…")]
        corner = _("beat/pass") if view["trick"] else _("lead a trick")
        return self._screen(f"▶ {self.names[seat]}", lines, keys, corner)

    def _pass(self, seat: int) -> None:
        watch = self.panel.station.watch
        if watch.working or watch.stirring:
            self.panel.do(PressUnderCamera(self.panel.pressed_at))
        else:
            self.panel.move(seat, ("pass",))

    def _table_lines(self) -> list[str]:
        view, now = self.view, self.panel.station.table.now
        left = _("Cards left: {counts}").format(counts=" / ".join(map(str, view["left"])))
        if now.undone and not now.revised:
            return news(now)[-1:]
        if not view["trick"]:
            return [_("{seat} takes the trick").format(seat=self.names[view["plays"][-1]["seat"]]), left]
        top = view["trick"][-1]
        line = self.play_line(top)
        if top["illegal"]:
            left = _("Against the rules")
        elif self.is_provisional(top):
            left = _("Provisional play")
        elif view["other_readings"]:
            left = _("Reads two ways: see Fix")
        return [line, left] if font.width(line) <= WIDTH else [line]

    def _raise(self) -> None:
        def ask_bid(seat: int) -> None:
            keys = [Key(_("Back"), self.panel.back), *self._bid_keys(seat)]
            self.panel.open(lambda: Screen(f"▶ {self.names[seat]}", keys=keys, corner=_("raise to")))

        players = widgets.player_keys(self.game.lineup.names, ask_bid)
        keys = [Key(key.label, key.act, seat in self.view["raisers"]) for seat, key in enumerate(players)]
        self.panel.open(lambda: Screen(_("Who raises?"), keys=[*keys, Key(_("Back"), self.panel.back)]))

    def _ask_out(self) -> None:
        """The camera asks what it missed. With none, the table is asked for the rest of the tally."""
        questions = self._questions

        def went_out(facts: Facts) -> None:
            if self.panel.station.watch.working and self.view["hand"] == number:
                self.panel.move(facts["out"], ("out",))
            else:
                questions.ask([questions.cards, questions.bonuses], facts)

        number = self.view["hand"]
        questions.out({}, went_out)

    def _earlier_end(self) -> Screen:
        hand, name = self.view["earlier_end"]["hand"], self.names[self.view["earlier_end"]["seat"]]
        line = _("{seat} would have won after hand {hand}").format(seat=name, hand=hand)
        keys = [
            Key(_("No"), partial(self.correct, ("continue",))),
            None,
            Key(_("Yes"), partial(self.correct, ("finish", str(hand)))),
            menu_key(self.panel),
        ]
        return self._screen(_("End the game there?"), [line], keys)

    def _corrections(self) -> None:
        misdeal = partial(self.correct, ("misdeal",))
        ask_misdeal = partial(widgets.confirm, self.panel, _("Throw this hand in and deal again?"), misdeal)

        def items() -> list[Key]:
            view, playing = self.view, not self.game.status.over
            has_bid = view["begun"] or bool(view["sheet"] and view["sheet"][-1]["tally"])
            return [
                Key(_("Correct a play"), self._plays.choose_one, bool(view["plays"])),
                Key(_("Add a missed play"), self._plays.add_missed, bool(view["plays"] or view["bid"])),
                Key(_("Chimera and bid"), self._correct_bid, has_bid),
                Key(_("Misdeal"), ask_misdeal, playing),
                Key(_("Type the points"), partial(self._sheet.type_points, ("score",), [0, 0, 0]), playing),
            ]

        widgets.menu(self.panel, _("Put something right"), items)

    def _correct_bid(self) -> None:
        view = self.view
        questions = TallyQuestions(self.panel, view["hand"] if view["begun"] else view["hand"] - 1)

        def set_bid(facts: Facts) -> None:
            self.correct(("set", "bid", seat_word(facts["chimera"]), str(facts["bid"])))

        questions.chimera({}, lambda facts: questions.bid(facts, set_bid))
