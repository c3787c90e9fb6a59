"""The screens that belong to no game: the welcome, the result and the menu.

An item of a menu is always in the same place. One that cannot be used now is shown in brackets, not left out.
"""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from companion.access.rights import Actor, Right
from companion.actions.games import Rematch, ResumeGame, running_game
from companion.actions.play import Undo
from companion.games import GAMES
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.host import GamePages, PageHost
from companion.panel.joining import address_screen, show_address
from companion.panel.new_game import after_pausing, new_game
from companion.panel.players import players_menu
from companion.panel.screen import WIDTH, Key, Screen
from companion.panel.settings import language_screen, settings_menu
from companion.storage.journal import Summary
from companion.table.game import Game
from companion.table.news import told
from companion.wording import wording_for
from companion.wording.common import dated, listed

_MOST_PAUSED = 30
_NAME_ROOM = 46
_WINNER_ROOM = 62
_FIRST_OWN_ITEM = 2


def menu_key(panel: PageHost) -> Key:
    return Key(_("Menu"), panel.open_menu)


def welcome(panel: PageHost) -> Screen:
    """A table that has never been given a language asks for that first."""
    if "language" not in panel.station.preferences.values:
        return language_screen(panel)
    return address_screen(panel, Key(_("New"), partial(new_game, panel)), menu_key(panel))


def result(panel: PageHost, ask_questions: Callable[[], None]) -> Screen:
    game = panel.station.table.game
    names = font.short_names(game.lineup.names, _NAME_ROOM if len(game.status.winners) > 1 else _WINNER_ROOM)
    winners = listed(names[seat] for seat in game.status.winners)
    title = _("★ {names} won").format(names=winners) if winners else _("Read-only game")
    check = None
    if game.doubts.about_score:
        title, check = _("Provisional: {names}").format(names=winners), Key(_("Check"), ask_questions)
    again = Key(_("Again"), partial(panel.do, Rematch(game.id)))
    keys = [again, Key(_("New"), partial(new_game, panel)), check, menu_key(panel)]
    return Screen(title, _standings(game), keys)


def main_menu(panel: PageHost, pages: GamePages | None, ask_questions: Callable[[], None]) -> None:
    def items() -> list[Key]:
        now = panel.station.table.now
        game = now.game
        asked = len(game.doubts.questions) if game else 0
        return [
            Key(_("Scores"), partial(_show_scores, panel), game is not None),
            # Translators: an item of a menu, which has a whole row.
            Key(_("Undo"), partial(_confirm_undo, panel), bool(pages and game and game.moves)),
            *(pages.menu() if pages else []),
            Key(_("Questions") + (f" ({asked})" if asked else ""), ask_questions, asked > 0),
            Key(_("Change players"), partial(players_menu, panel), pages is not None),
            Key(_("Start or end a game"), partial(_games_menu, panel, pages)),
            Key(_("Join by phone"), partial(show_address, panel)),
            Key(_("Settings") + (" !" if now.problems else ""), partial(settings_menu, panel)),
        ]

    widgets.menu(panel, _("Menu"), items, start=_FIRST_OWN_ITEM if pages else 0)


def _standings(game: Game) -> list[str]:
    """The best first. More than three go two to a row, so that all are seen at once."""
    scores = game.status.totals
    abreast = 1 if len(scores) <= 3 else 2
    room = WIDTH // abreast - max(font.width(f"{score}   ") for score in scores)
    ranked = sorted(
        zip(scores, font.short_names(game.lineup.names, room), strict=True), key=lambda row: -row[0]
    )
    cells = [f"{score} {name}" for score, name in ranked]
    if abreast == 1:
        return cells
    rows = zip_longest(cells[::2], cells[1::2], fillvalue="")
    return [font.padded(left, WIDTH // 2) + right for left, right in rows]


def _show_scores(panel: PageHost) -> None:
    keys = [Key(_("Back"), panel.back), None, None, Key(_("OK"), panel.close_all)]
    panel.open(lambda: Screen(_("Scores"), _standings(panel.station.table.game), keys))


def _confirm_undo(panel: PageHost) -> None:
    game = panel.station.table.game
    question = _("Undo this? {move}").format(move=told(game, game.moves[-1])[0])
    asked_at = panel.station.table.now.seq

    def undo() -> None:
        if panel.station.table.now.seq == asked_at:
            panel.do(Undo())
        elif panel.station.table.game.moves:  # the camera has entered more since
            _confirm_undo(panel)

    widgets.confirm(panel, question, undo)


def _games_menu(panel: PageHost, pages: GamePages | None) -> None:
    def finish() -> None:
        panel.move(panel.station.table.game.status.turn or 0, ("finish",))

    ask_to_finish = partial(widgets.confirm, panel, _("End the game now, on the scores that stand?"), finish)
    widgets.menu(
        panel,
        _("Start or end a game"),
        lambda: [
            Key(_("New game"), partial(new_game, panel)),
            Key(
                _("Finish now"),
                getattr(pages, "finish", ask_to_finish),
                running_game(panel.station) is not None,
            ),
            Key(_("Resume a game"), partial(_paused_games, panel)),
        ],
    )


def _paused_games(panel: PageHost) -> None:
    """One to a screen, with its date and scores."""
    station, place = panel.station, 0
    visible = station.party.games_for(Actor(Right.GUEST, "panel"))
    found = station.table.journal.summaries(limit=_MOST_PAUSED, over=False, only=visible)
    paused = [game for game in found if game.game in GAMES and game.id != running_game(station)]
    if not paused:
        widgets.notice(panel, _("No game is paused"))
        return

    def step(by: int) -> None:
        nonlocal place
        place = (place + by) % len(paused)

    def page() -> Screen:
        game = paused[place]
        resume = partial(after_pausing, panel, lambda pausing: ResumeGame(game.id, pausing))
        keys = [
            Key(_("Back"), panel.back),
            Key("▲", partial(step, -1)),
            Key("▼", partial(step, 1)),
            Key(_("OK"), resume),
        ]
        lines = [dated(game.started), _scores_line(game)]
        return Screen(wording_for(game.game).title(), lines, keys, f"{place + 1}/{len(paused)}")

    panel.open(page)


def _scores_line(game: Summary) -> str:
    names = font.short_names(game.names, _NAME_ROOM)
    return "  ".join(
        f"{name}{font.THIN_SPACE}{score}" for name, score in zip(names, game.status.totals, strict=True)
    )
