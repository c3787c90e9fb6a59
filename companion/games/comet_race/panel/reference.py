"""What can be looked up on the panel: the cards, the players and the shops."""

from functools import partial

from companion.games.comet_race.panel.picking import Item, leaf_through
from companion.games.comet_race.wording.cards import card_name, catalogue
from companion.games.comet_race.wording.labels import CONDITIONS, CORRECTIONS
from companion.games.comet_race.wording.places import cell_name, place_name
from companion.games.comet_race.wording.steps import View, cell_kinds
from companion.i18n import _
from companion.panel import widgets
from companion.panel.drawing import body_rows
from companion.panel.panel import Panel
from companion.panel.screen import Key, Screen


def lasting_effects(player: View) -> list[str]:
    return [_(CONDITIONS[name]) for name in (*player["conditions"], *["in_school"] * player["in_school"])]


def look_up_card(panel: Panel) -> None:
    def deck(label: str, kind: str) -> Item:
        items = [
            Item(card["name"], partial(_read, panel, card["name"], [card["effect"], card["timing"]]))
            for card in sorted(catalogue(), key=lambda card: card["name"])
            if card["type"] == kind
        ]
        return Item(label, partial(leaf_through, panel, label, items))

    leaf_through(panel, _("Look up a card"), [deck(_("Equipment"), "equipment"), deck(_("Skill"), "skill")])


def show_players(panel: Panel) -> None:
    game = panel.station.table.game
    items = [
        Key(f"▣{player['crates']} {name}", partial(_read, panel, name, _about(player, game.view)))
        for name, player in zip(game.lineup.names, game.view["players"], strict=True)
    ]
    widgets.menu(panel, _("Players"), lambda: items)


def show_shops(panel: Panel) -> None:
    view = panel.station.table.game.view
    stocked = [f"▣{crates} {place_name(shop)}" for shop, crates in view["shops"].items() if crates]
    _read(panel, _("Shops"), [*stocked, *(f"✗ {place_name(shop)}" for shop in view["ruins"])])


def _about(player: View, view: View) -> list[str]:
    lines = [cell_name(player["cell"], cell_kinds(view)[player["cell"]]), *lasting_effects(player)]
    if player["cards"] is not None:
        lines.append(f"{_(CORRECTIONS['cards'])}: {player['cards']}")
    if player["skill"]:
        lines.append(card_name(player["skill"]))
    return [*lines, _(CORRECTIONS["skill_used"])] if player["skill_used"] else lines


def _read(panel: Panel, title: str, lines: list[str]) -> None:
    """A text that is leafed through at the reader's own pace."""
    rows, room = body_rows(Screen(title, lines))
    page, pages = 0, max(1, -(-len(rows) // room))

    def turn() -> None:
        nonlocal page
        page = (page + 1) % pages

    def screen() -> Screen:
        keys = [Key(_("Back"), panel.back), None, None, Key("▼", turn) if pages > 1 else None]
        shown = rows[page * room : (page + 1) * room]
        return Screen(title, shown, keys, f"{page + 1}/{pages}" if pages > 1 else "")

    panel.open(screen)
