"""A pictogram for each kind of cell, within 50 units of the origin. A stroke names a method of `Canvas`."""

from typing import Any

from companion.games.comet_race.boards.canvas import INK, WHITE, Canvas

RED, ORANGE, YELLOW, GREEN = "#d9453b", "#f08a2e", "#f7c538", "#3f9b54"
BLUE, SKY, PURPLE, PINK = "#3277c9", "#9fd6ee", "#8057b8", "#f291b2"
BROWN, TAN, GREY = "#8a5530", "#dda75f", "#7f8497"

Stroke = tuple[Any, ...]

CRATE: tuple[Stroke, ...] = (
    ("box", (-34, -34, 34, 34), BROWN, 5),
    ("box", (-25, -25, 25, 25), TAN),
    ("line", (-24, -24, 24, 24), BROWN, 8),
    ("line", (-24, 24, 24, -24), BROWN, 8),
)
_CARD: tuple[Stroke, ...] = (("box", (-30, -42, 30, 42), INK, 9), ("box", (-25, -37, 25, 37), WHITE, 6))
_MINUS: tuple[Stroke, ...] = (("dot", 26, 22, 22, RED), ("line", (15, 22, 37, 22), WHITE, 7))
_STAR = (0, -44, 12, -14, 44, -13, 19, 7, 28, 39, 0, 21, -28, 39, -19, 7, -44, -13, -12, -14)
_SCHOOL: tuple[Stroke, ...] = (
    ("box", (-38, -4, 38, 40), TAN),
    ("shape", (-48, -2, 0, -42, 48, -2), RED),
    ("dot", 0, -16, 9, WHITE),
    ("box", (-8, 14, 8, 40), INK, 3),
    *(("box", (x, 10, x + 14, 24), WHITE) for x in (-30, 16)),
)

ICONS: dict[str, tuple[Stroke, ...]] = {
    "plain": (),
    "spices": (
        ("shape", (6, -26, 30, -20, 32, 4, 16, 28, -12, 40, -42, 36, -14, 22, 0, 2), RED),
        ("line", (6, -25, 29, -19), GREEN, 11),
        ("line", (18, -24, 20, -36, 32, -43), GREEN, 7),
    ),
    "vegetables": (
        *(("line", (14, -14, x, y), GREEN, 9) for x, y in ((16, -42), (35, -35), (42, -16))),
        ("shape", (-4, -20, 20, 4, -40, 42), ORANGE),
        ("dot", 8, -8, 17, ORANGE),
        ("line", (-10, -2, -1, 5), BROWN, 3),
        ("line", (-20, 16, -14, 21), BROWN, 3),
    ),
    "fish": (
        ("shape", (14, 0, 46, -24, 46, 24), BLUE),
        ("shape", (-20, -20, 2, -36, 10, -14), SKY),
        ("oval", (-46, -24, 26, 24), BLUE),
        ("dot", -27, -5, 6, WHITE),
        ("line", (-12, -13, -7, 0, -12, 13), SKY, 4),
    ),
    "meat": (
        ("line", (0, 0, 30, 30), TAN, 12),
        ("dot", 38, 27, 9, TAN),
        ("dot", 27, 38, 9, TAN),
        ("dot", -12, -12, 31, "#b0452f"),
        ("shape", (-20, 18, 18, -20, 19, 10, 10, 19), "#b0452f"),
        ("line", (-28, -16, -18, -27), PINK, 6),
    ),
    "rice": (
        *(("dot", x, y, 19, "#e3d8bd") for x, y in ((-21, -3), (0, -14), (21, -3))),
        ("line", (8, -20, 40, -42), BROWN, 4),
        ("line", (14, -14, 46, -32), BROWN, 4),
        ("pie", (-44, -38, 44, 38), 0, 180, BLUE),
        ("box", (-18, 32, 18, 43), BLUE, 3),
        ("line", (-32, 13, 32, 13), WHITE, 4),
    ),
    "bakery": (
        ("line", (-26, 20, 26, -20), "#c9853a", 40),
        *(("line", (x - 8, y - 10, x + 4, y + 6), WHITE, 5) for x, y in ((-18, 14), (0, 0), (18, -14))),
    ),
    "fruit": (
        ("line", (0, -16, -4, -38), BROWN, 6),
        ("oval", (0, -44, 30, -27), GREEN),
        ("oval", (-38, -24, 12, 42), RED),
        ("oval", (-12, -24, 38, 42), RED),
        ("line", (-24, 2, -18, -9), PINK, 6),
    ),
    "ice_cream": (
        ("shape", (-23, 0, 23, 0, 0, 48), TAN),
        ("dot", 0, -28, 18, BROWN),
        ("dot", -13, -8, 17, PINK),
        ("dot", 13, -8, 17, "#86cfa5"),
    ),
    "boardgames": (
        ("dot", 0, -27, 16, PURPLE),
        ("line", (-34, -3, 0, -8, 34, -3), PURPLE, 17),
        ("shape", (-16, -6, 16, -6, 36, 42, 10, 42, 0, 24, -10, 42, -36, 42), PURPLE),
    ),
    "drinks": (
        ("line", (2, -10, 8, -38, 28, -44), RED, 6),
        ("shape", (-27, -18, 27, -18, 19, 44, -19, 44), TAN),
        ("line", (-28, -19, 28, -19), INK, 7),
        *(("dot", x, y, 4.5, INK) for x, y in ((-10, 34), (2, 35), (11, 28), (-4, 24))),
    ),
    "sauces": (
        ("shape", (-3, -48, 3, -48, 10, -22, -10, -22), YELLOW),
        ("box", (-22, -24, 22, 44), RED, 12),
        ("box", (-22, -2, 22, 26), WHITE),
        ("dot", 0, 12, 8, RED),
    ),
    "fabric": (
        (
            "shape",
            (-18, -36, 0, -24, 18, -36, 46, -18, 35, 2, 24, -4, 24, 40, -24, 40, -24, -4, -35, 2, -46, -18),
            PINK,
        ),
        *(("line", (-21, y, 21, y), PURPLE, 5) for y in (8, 22)),
    ),
    "plastic": (
        *(("box", (x, -30, x + 22, -10), GREEN, 4) for x in (-31, 9)),
        ("box", (-42, -16, 42, 32), GREEN, 5),
        ("line", (-32, -5, 10, -5), "#9fdca9", 5),
    ),
    "ore": (
        ("shape", (-44, 34, -34, -8, -8, -36, 26, -26, 44, 8, 36, 34), GREY),
        ("shape", (-8, -36, 26, -26, 44, 8, 6, -4), "#a9aebf"),
        *(
            ("shape", (x - 9, y, x, y - 9, x + 9, y, x, y + 9), YELLOW)
            for x, y in ((-20, 14), (12, 18), (-10, -10))
        ),
    ),
    "paper": (
        ("shape", (-32, -42, 12, -42, 32, -22, 32, 42, -32, 42), SKY),
        ("shape", (12, -42, 32, -22, 12, -22), BLUE),
        *(("line", (-19, y, 19, y), BLUE, 4) for y in (-8, 8, 24)),
    ),
    "paint": (
        ("line", (-24, -20, -24, -36, 24, -36, 24, -20), GREY, 4),
        ("box", (-32, -20, 32, 42), GREY, 5),
        ("line", (-29, -16, 29, -16), ORANGE, 14),
        *(("line", (x, -14, x, y), ORANGE, 13) for x, y in ((-20, 4), (-2, 20), (18, -2))),
    ),
    "glass": (
        ("box", (-36, -40, 36, 40), BLUE, 5),
        ("box", (-30, -34, 30, 34), SKY),
        ("line", (-20, 0, 4, -24), WHITE, 6),
        ("line", (-12, 20, 20, -12), WHITE, 4),
    ),
    "glue": (
        ("line", (-22, 22, 10, -10), YELLOW, 34),
        ("shape", (12, -28, 28, -12, 42, -42), RED),
        ("line", (-18, 6, -6, 18), INK, 7),
        ("dot", 40, -20, 6, SKY),
    ),
    "wood": tuple(
        ("dot", x, y, radius, colour)
        for x, y in ((-23, 19), (23, 19), (0, -20))
        for radius, colour in ((23, BROWN), (17, TAN), (9, BROWN), (6, TAN))
    ),
    "electronics": (
        ("line", (-16, -42, 0, -26, 18, -44), INK, 4),
        ("box", (-44, -26, 44, 38), INK, 8),
        ("box", (-37, -19, 37, 31), BLUE, 4),
        ("shape", (6, -16, -14, 10, -2, 10, -6, 28, 14, 2, 2, 2), YELLOW),
    ),
    "supermarket": (
        ("shape", (-28, -22, 44, -22, 32, 14, -20, 14), GREEN),
        ("line", (-44, -36, -32, -36, -18, 22, 32, 22), INK, 6),
        *(("dot", x, 36, 7, INK) for x in (-12, 26)),
    ),
    "to_school": (*_SCHOOL, ("shape", (-50, 20, -34, 20, -34, 9, -14, 27, -34, 45, -34, 34, -50, 34), INK)),
    "shop_blast": (
        ("shape", (-34, -2, 14, -42, 10, -24, 46, -46, 24, -10, 42, -14, 2, 34), RED),
        ("shape", (-24, 0, 26, -26, 0, 24), YELLOW),
        ("dot", -16, 16, 25, INK),
        ("dot", -23, 10, 6, GREY),
        ("dot", -8, 24, 4, GREY),
    ),
    "lose_crate": (*CRATE, *_MINUS),
    "gain_equipment": (
        *_CARD,
        ("dot", 26, 22, 22, GREEN),
        ("line", (15, 22, 37, 22), WHITE, 7),
        ("line", (26, 11, 26, 33), WHITE, 7),
    ),
    "lose_equipment": (*_CARD, *_MINUS),
    "restore_skill": (("shape", _STAR, PURPLE), ("dot", 0, 1, 9, YELLOW)),
    "stop": (
        ("shape", (-17, -41, 17, -41, 41, -17, 41, 17, 17, 41, -17, 41, -41, 17, -41, -17), RED),
        ("box", (-27, -7, 27, 7), WHITE, 3),
    ),
    "bus": (
        ("box", (-48, -30, 48, 26), BLUE, 10),
        *(("box", (x, -21, x + 23, -1), WHITE, 3) for x in (-39, -11, 17)),
        *(("dot", x, 27, radius, colour) for x in (-26, 26) for radius, colour in ((12, INK), (4, WHITE))),
    ),
    "start": (
        ("line", (-34, -40, -34, 44), INK, 6),
        *(
            ("box", (x * 17 - 31, y * 16 - 40, x * 17 - 14, y * 16 - 24), WHITE if (x + y) % 2 else INK)
            for x in range(4)
            for y in range(3)
        ),
    ),
    "school": _SCHOOL,
    "graduation": (
        ("box", (-25, -6, 25, 28), "#474273", 9),
        ("shape", (-48, -12, 0, -34, 48, -12, 0, 10), INK),
        ("line", (0, -12, 36, -4, 36, 24), ORANGE, 4),
    ),
}


def paint(canvas: Canvas, strokes: tuple[Stroke, ...]) -> None:
    for method, *arguments in strokes:
        getattr(canvas, method)(*arguments)
