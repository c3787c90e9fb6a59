"""The twenty shops, with the crates that each starts with."""

FARM = (
    *("spices", "vegetables", "fish", "meat", "rice", "bakery", "fruit"),
    *("ice_cream", "boardgames", "drinks", "sauces"),
)
FOOD = tuple(shop for shop in FARM if shop != "boardgames")

SHOPS = {
    **dict.fromkeys(FARM, 1),
    **dict.fromkeys(("fabric", "plastic", "ore", "paper", "paint", "glass"), 2),
    **dict.fromkeys(("glue", "wood", "electronics"), 3),
}
CRATES = sum(SHOPS.values())
