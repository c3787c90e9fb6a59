"""The names of shops and cells, and what the cells do."""

from companion.i18n import N_, _
from companion.wording.common import Voice

PLACES = {
    "spices": N_("Spices"),
    "vegetables": N_("Vegetables"),
    "fish": N_("Fish"),
    "meat": N_("Meat"),
    "rice": N_("Rice"),
    "bakery": N_("Bakery"),
    "fruit": N_("Fruit"),
    "ice_cream": N_("Ice cream"),
    "boardgames": N_("Boardgames"),
    "drinks": N_("Drinks"),
    "sauces": N_("Sauces"),
    "fabric": N_("Fabric"),
    "plastic": N_("Plastic"),
    "ore": N_("Ore"),
    "paper": N_("Paper"),
    "paint": N_("Paint"),
    "glass": N_("Glass"),
    "glue": N_("Glue"),
    "wood": N_("Wood"),
    "electronics": N_("Electronics"),
    "plain": N_("Blank"),
    "supermarket": N_("Supermarket"),
    "to_school": N_("To School"),
    "shop_blast": N_("Shop blast"),
    "lose_crate": N_("Lose a crate"),
    "gain_equipment": N_("Draw a card"),
    "lose_equipment": N_("Discard"),
    "restore_skill": N_("Skill back"),
    "stop": N_("Stop cell"),
    "bus": N_("Bus"),
    "start": N_("START"),
    "school": N_("School"),
    "graduation": N_("Graduation"),
}
FIRST_EDITION_PLACES = {"boardgames": "24h"}
SHORT_PLACES = {
    "spices": N_("Spice"),
    "vegetables": N_("Veg"),
    "bakery": N_("Bread"),
    "ice_cream": N_("Ice"),
    "boardgames": N_("Games"),
    "drinks": N_("Drink"),
    "sauces": N_("Sauce"),
    "fabric": N_("Cloth"),
    "plastic": N_("Plas."),
    "electronics": N_("Elec."),
    "plain": N_("Plain"),
    "supermarket": N_("Super"),
    "to_school": N_("→Sch"),
    "shop_blast": N_("Blast"),
    "lose_crate": N_("−Box"),
    "gain_equipment": N_("+Card"),
    "lose_equipment": N_("−Card"),
    "restore_skill": N_("+Skill"),
    "stop": N_("Stop!"),
    "bus": N_("→Bus"),
    "start": N_("Home"),
    "school": N_("Class"),
    "graduation": N_("Grad"),
}
"""For a key of the panel, where the full name does not fit."""
CELL_EFFECTS = {
    "supermarket": N_("Take a crate from whichever shop you like"),
    "to_school": N_("Put your token in School"),
    "shop_blast": N_("Roll the die: that many comets fall"),
    "lose_crate": N_("Put one of your crates back in the box"),
    "gain_equipment": N_("Draw one equipment card"),
    "lose_equipment": N_("Discard an equipment card of your choice"),
    "restore_skill": N_("Turn your skill face up, to use again"),
    "stop": N_("Nothing can move you until your next turn is over"),
    "bus": N_("Ride to another bus stop, if you wish"),
    "school": N_("You get two rolls a turn, and need a 5 or 6 to graduate"),
}


def place_name(kind: str, voice: Voice | None = None) -> str:
    """With a `voice`, as that table's edition prints it."""
    if voice and voice.options.get("first_edition") and kind in FIRST_EDITION_PLACES:
        return FIRST_EDITION_PLACES[kind]
    return _(PLACES[kind])


def short_place_name(kind: str, voice: Voice) -> str:
    name = place_name(kind, voice)
    return _(SHORT_PLACES[kind]) if kind in SHORT_PLACES and name == place_name(kind) else name


def cell_name(cell: str, kind: str, voice: Voice | None = None) -> str:
    """Such as “Fish (5)”, since a kind can have several cells."""
    name = place_name(kind, voice)
    return name if cell == kind else _("{kind} ({cell})").format(kind=name, cell=cell)
