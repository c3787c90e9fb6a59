"""Why something was not done. `companion.wording.explain` puts a refusal into words."""

from typing import Any


class Refusal(Exception):
    """A move, an option or a request that cannot be accepted. `facts` holds JSON values only."""

    def __init__(self, code: str, *, can_stand: bool = False, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.can_stand = can_stand
        self.facts = facts


class Malformed(Refusal):
    """Not even a move of this game, such as an unknown word or a missing one."""
