"""Parts of the questions that the camera asks."""

from collections.abc import Callable
from functools import partial

from companion.table.prompts import Choice
from companion.wording import Voice


def seat_choices(voice: Voice, first: int, act: Callable[[int], object]) -> tuple[Choice, ...]:
    """One for each player, clockwise from the likeliest."""
    seats = [(first + step) % len(voice.names) for step in range(len(voice.names))]
    return tuple(Choice(partial(voice.name, seat), partial(act, seat)) for seat in seats)
