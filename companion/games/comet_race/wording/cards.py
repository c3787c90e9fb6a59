"""The names of the equipment and the skills, and what each does."""

from typing import Any

from companion.games.comet_race.rules.cards import CARDS, EQUIPMENT
from companion.i18n import N_, _

_NAMES = {
    "optimist_tea": N_("Optimist's Tea"),
    "whatever": N_("Whatever"),
    "tit_for_tat": N_("Tit for Tat"),
    "bus_ticket": N_("Bus Ticket"),
    "expose": N_("Expose"),
    "tripwire": N_("Tripwire"),
    "master_thief": N_("Master Thief"),
    "class_monitor": N_("Class Monitor"),
    "tag_along": N_("Tag Along"),
    "toilet_calls": N_("The Toilet Calls"),
    "libra_perfume": N_("Libra's Perfume"),
    "road_closed": N_("Road Closed"),
    "hitchhike": N_("Hitchhike"),
    "class_time": N_("Time for Class"),
    "study_buddy": N_("Study Buddy"),
    "halt": N_("Halt"),
    "blackout": N_("Blackout"),
    "snatch": N_("Snatch"),
    "abracadabra": N_("Abracadabra {pips}"),
    "birthday_gift": N_("Birthday Gift"),
    "childrens_day": N_("Children's Day"),
    "a_plus_test": N_("A+ Test"),
    "plane_ticket": N_("Plane Ticket"),
    "online_shopping": N_("Online Shopping"),
    "perfect_die": N_("Perfect Die"),
    "roller_skates": N_("Roller Skates"),
    "headbutt": N_("Headbutt"),
    "eager": N_("Eager"),
    "waste_not": N_("Waste Not"),
    "give_and_take": N_("Give and Take"),
    "let_me_help": N_("Let Me Help"),
    "copycat": N_("Copycat"),
    "food_forever": N_("Food Forever"),
    "perfect_roll": N_("Perfect Roll"),
    "positive_energy": N_("Positive Energy"),
    "command": N_("Command"),
    "silence": N_("Silence!"),
    "forget_it": N_("Forget It!"),
    "charming_perfume": N_("Charming Perfume"),
    "diplomacy": N_("Diplomacy"),
    "charity": N_("Charity"),
    "fair_play": N_("Fair Play"),
    "flash": N_("Flash"),
    "old_habits": N_("Old Habits"),
    "super_a_plus": N_("Super A+"),
    "hard_mode": N_("Hard Mode"),
    "tea_time": N_("Tea Time"),
    "contrarian": N_("Contrarian"),
    "lullaby": N_("Lullaby"),
    "reflected_glory": N_("Reflected Glory"),
}
_EFFECTS = {
    "optimist_tea": N_("Ignore the event cell that you just stopped on"),
    "whatever": N_("The equipment that a rival just played does nothing"),
    "tit_for_tat": N_("Whoever just aimed equipment at you gets the same treatment"),
    "bus_ticket": N_("Jump to a bus stop of your choice"),
    "expose": N_("Show everyone the top card of the pile"),
    "tripwire": N_("Pick a card blind from a rival's hand, and discard it"),
    "master_thief": N_("Pick a card blind from a rival's hand, and keep it"),
    "class_monitor": N_("Any two tokens change places, yours included"),
    "tag_along": N_("Jump to a cell beside a rival"),
    "toilet_calls": N_("A rival misses their whole next turn"),
    "libra_perfume": N_("Draw a rival to a cell beside you, or into School with you"),
    "road_closed": N_("After a rival rolls, you decide where the roll takes them"),
    "hitchhike": N_("When a rival takes from a shop with at least 2 crates, take one as well"),
    "class_time": N_("All tokens go to School, yours included"),
    "study_buddy": N_("If you are in School, a rival joins you there"),
    "halt": N_("Nothing can move the player you name for a turn. Played at once, it takes back their move"),
    "blackout": N_(
        "The player you name gets no crate from shops for a turn. Played at once, it "
        "puts back the one they took"
    ),
    "snatch": N_("One of a rival's crates becomes yours"),
    "abracadabra": N_("Turn the die to {pips}"),
    "birthday_gift": N_("Draw one equipment card"),
    "childrens_day": N_("Each player draws one equipment card"),
    "a_plus_test": N_("A token in School graduates. On its own turn, it then rolls and moves"),
    "plane_ticket": N_("Jump to a shop of your choice"),
    "online_shopping": N_("Take a crate from whichever shop you like"),
    "perfect_die": N_("Turn the die to the number you want"),
    "roller_skates": N_("Add 2 cells to this turn's move"),
    "headbutt": N_("Shove a rival 2 cells in a direction of your choice. They also discard a card"),
    "eager": N_("Send any token to a bus stop of your choice"),
    "waste_not": N_("Pick 2 cards blind from the discards"),
    "give_and_take": N_("Hand a rival one card, and get two of theirs"),
    "let_me_help": N_("Roll for any token, and decide where the roll takes it"),
    "copycat": N_("The equipment that was just played goes into your hand"),
    "food_forever": N_("Take a crate from a food shop of your choice"),
    "perfect_roll": N_("Turn the die to the number you want"),
    "positive_energy": N_("The equipment that a rival just played leaves you untouched"),
    "command": N_("The crate that a rival just took from a shop is yours instead"),
    "silence": N_("A rival plays no equipment for a turn"),
    "forget_it": N_("A rival's skill goes face down. If it was just used, it does nothing"),
    "charming_perfume": N_("Draw a rival to a cell beside you, or into School with you"),
    "diplomacy": N_("Pick a card blind from a rival's hand, and keep it"),
    "charity": N_("A rival puts one crate back in the box"),
    "fair_play": N_("Each of your rivals discards a card"),
    "flash": N_("You get an extra roll and move this turn"),
    "old_habits": N_("Jump to a shop that still has a crate"),
    "super_a_plus": N_(
        "Send a token from School to a bus stop, with no roll after it. In the first "
        "edition, one or two tokens"
    ),
    "hard_mode": N_("After a rival rolls, you decide where the roll takes them"),
    "tea_time": N_("The player you name ignores the event cell that they just stopped on"),
    "contrarian": N_("Flip a rival's die over: 1 and 6, 2 and 5, 3 and 4 change places"),
    "lullaby": N_("Nothing can move the player you name for a turn"),
    "reflected_glory": N_(
        "When a rival takes from a shop with at least 2 crates, all that are left are yours"
    ),
}


def card_name(card: str) -> str:
    return _filled(_NAMES, card)


def card_effect(card: str) -> str:
    return _filled(_EFFECTS, card)


def catalogue() -> list[dict[str, Any]]:
    """Every card as JSON values, for a list that players can search."""
    return [
        {
            "id": name,
            "type": "equipment" if name in EQUIPMENT else "skill",
            "name": card_name(name),
            "effect": card_effect(name),
            "own_turn": card.own_turn,
            "timing": _("On your turn") if card.own_turn else _("At any time"),
            "copies": card.copies,
        }
        for name, card in CARDS.items()
    ]


def _filled(texts: dict[str, str], card: str) -> str:
    """The six Abracadabras share one text."""
    return _(texts[card.rstrip("_123456")]).format(pips=card[-1])
