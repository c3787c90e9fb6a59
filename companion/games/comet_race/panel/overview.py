"""What can be looked up on the panel about the game itself: the shops and the players."""

from functools import partial

from companion.games.comet_race.panel.lists import read
from companion.games.comet_race.wording.cards import card_name
from companion.games.comet_race.wording.labels import CONDITIONS, CORRECTIONS
from companion.games.comet_race.wording.places import cell_name, place_name
from companion.games.comet_race.wording.steps import View, cell_kinds
from companion.i18n import _
from companion.panel import widgets
from companion.panel.host import PageHost
from companion.panel.screen import Key
from companion.table.game import Game
from companion.wording.common import listed


def lasting_effects(player: View) -> list[str]:
    school = ["in_school"] if player["in_school"] else []
    return [_(CONDITIONS[name]) for name in (*player["conditions"], *school)]


def show_players(panel: PageHost) -> None:
    game = panel.station.table.game
    items = [
        Key(name, partial(read, panel, name, _about(player, game)))
        for name, player in zip(game.lineup.names, game.view["players"], strict=True)
    ]
    widgets.menu(panel, _("Tokens and hands"), lambda: items)


def show_shops(panel: PageHost) -> None:
    game = panel.station.table.game
    ruins, name = game.view["ruins"], partial(place_name, voice=game.lineup.voice)
    standing = [
        f"{name(shop)} ▣{crates}" if crates else name(shop)
        for shop, crates in sorted(game.view["shops"].items(), key=lambda shop: not shop[1])
        if shop not in ruins
    ]
    lines = [_("Standing: {shops}").format(shops=listed(standing))] if standing else []
    lines += [_("Destroyed: {shops}").format(shops=listed(map(name, ruins)))] if ruins else []
    read(panel, _("Shops"), lines)


def _about(player: View, game: Game) -> list[str]:
    cell = cell_name(player["cell"], cell_kinds(game.view)[player["cell"]], game.lineup.voice)
    lines = [cell, _("Crates: {count}").format(count=player["crates"]), *lasting_effects(player)]
    if player["cards"] is not None:
        lines.append(f"{_(CORRECTIONS['cards'])}: {player['cards']}")
    if player["skill"]:
        lines.append(card_name(player["skill"]))
    return [*lines, _(CORRECTIONS["skill_used"])] if player["skill_used"] else lines
