"""What “Check my table” asks for: a fan from each seat, in numbers that every deck prints alike."""

from functools import partial

from companion.i18n import _
from companion.watch.trial import Things, Trial

_FANS = ("2 6 7 9 10", "3 3 4 5 8", "2 6 6 9 9")


def _instruction(seat: int, fan: str) -> str:
    return (
        _("From seat {seat}, lay only this fan:").format(seat=seat)
        + " "
        + fan.replace(" ", "\N{NO-BREAK SPACE}")
    )


TRIALS = tuple(
    Trial(partial(_instruction, seat, fan), Things(tuple(fan.split()))) for seat, fan in enumerate(_FANS, 1)
)
