"""What “Check my table” asks for: tokens at each end of the board, and the die."""

from companion.i18n import _
from companion.watch.trial import Things, Trial

TRIALS = (
    Trial(
        lambda: _("Set the board up. Stand just two tokens on cells, and turn the die to 5"),
        Things(dice=(5,), tokens=2),
    ),
    Trial(
        lambda: _("Move both tokens to cells at the far side, and turn the die to 3"),
        Things(dice=(3,), tokens=2),
    ),
)
