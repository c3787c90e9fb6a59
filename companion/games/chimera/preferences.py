"""What Chimera keeps among the table's preferences, and the shape that each must have."""

from typing import Any


def _are_jokers(value: Any) -> bool:
    return isinstance(value, list) and all(
        joker["card"] in ("P", "C")
        and isinstance(joker["suit"], str | None)
        and all(isinstance(number, int | float) for number in joker["look"])
        for joker in value
    )


CHECKS = {"jokers": _are_jokers}
