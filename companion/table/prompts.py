"""Something that the table is asked or told, on the panel and on every phone at once."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from companion.games.base import Words

Text = Callable[[], str]
"""Worded when it is shown, since each screen has a language of its own."""


@dataclass(frozen=True)
class Choice:
    label: Text
    """Short enough for a key of the panel."""
    act: Callable[[], object]


@dataclass(frozen=True)
class Prompt:
    kind: Literal["question", "refusal"]
    text: Text
    choices: tuple[Choice, ...] = ()
    """At most four, or three with a draft."""
    draft: tuple[int, Words] | None = None
    """A seat and a move, which a screen offers to open for fixing."""
    picture: bytes | None = None
    """A JPEG of what is in doubt."""
    draft_label: Text | None = None
    """The key that opens the draft, where that is not to fix it."""
    id: int = field(default_factory=lambda: secrets.randbits(31))
