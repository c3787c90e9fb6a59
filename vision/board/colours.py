"""How a token is known again, and what its colour is called. Importing this does not load OpenCV."""

import colorsys
import math

TokenColour = tuple[float, ...]
"""A token's colour with the room's light taken out: two numbers for its tint, and one for its lightness."""

SAME_COLOUR = 1.0
"""Two sightings of one token are nearer than this, by `colour_distance`."""

_HUES = (
    (14, "red"),
    (39, "orange"),
    (70, "yellow"),
    (172, "green"),
    (255, "blue"),
    (305, "purple"),
    (342, "pink"),
)
_FLOOR = 24
"""Keeps the tint of a nearly black thing, which is mostly noise, near to neutral."""


def colour_of(blue: float, green: float, red: float) -> TokenColour:
    """From a colour in which the board's white is about 230."""
    brightest = max(blue, green, red) + _FLOOR
    return (
        round((red - (green + blue) / 2) / brightest / 0.26, 3),
        round(0.87 * (green - blue) / brightest / 0.22, 3),
        round(math.log(brightest) / 0.8, 3),
    )


def colour_distance(one: TokenColour, other: TokenColour) -> float:
    return math.dist(one, other)


def colour_word(blue: float, green: float, red: float) -> str:
    """From a colour in which the board's white is about 230."""
    hue, saturation, value = colorsys.rgb_to_hsv(red / 230, green / 230, blue / 230)
    hue *= 360
    cream = 15 < hue < 65 and saturation < 0.36 and value > 0.7
    if value < 0.17 or (value < 0.36 and saturation * value < 0.13):
        return "black"
    if saturation < 0.2 or cream:
        return "white" if value > 0.52 else "grey"
    word = next((word for limit, word in _HUES if hue < limit), "red")
    if word == "orange" and value < 0.55:
        return "brown"
    if word == "red" and saturation < (0.72 if 300 < hue < 351 else 0.48) and value > 0.7:
        return "pink"
    return "purple" if word == "pink" and value < 0.42 else word
