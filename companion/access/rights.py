"""Who is asking, and how far they are trusted."""

from dataclasses import dataclass
from enum import IntEnum

from companion.errors import Refusal


class Right(IntEnum):
    """Each includes those before it."""

    ANYONE = 0
    """Is on the network."""
    GUEST = 1
    """Has the table code, or stands at the panel."""
    OWNER = 2
    """Has the PIN."""


@dataclass(frozen=True)
class Actor:
    right: Right
    source: str
    """`panel` or `phone`, as the journal keeps it."""

    def require(self, right: Right) -> None:
        if self.right < right:
            raise Refusal("no_code" if self.right is Right.ANYONE else "owner_only")
