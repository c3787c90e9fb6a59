"""Turns events, refusals and ids into a player's words, in the language being spoken.

Each game's `wording` has a `WORDING` that fits `GameWording`.
"""

from collections.abc import Sequence
from typing import Protocol

from companion.errors import Refusal
from companion.games import GAMES, game_module
from companion.games.base import Event, Option
from companion.wording.common import Voice, common_event, common_refusal

__all__ = ["GameWording", "Voice", "explain", "narrate", "wording_for"]


class GameWording(Protocol):
    def title(self) -> str: ...

    def event(self, event: Event, voice: Voice) -> str:
        """One sentence, or nothing for an event that is not worth announcing."""

    def refusal(self, refusal: Refusal, voice: Voice) -> str | None:
        """None leaves the code to the wording that all games share."""

    def word(self, word: str, voice: Voice) -> str:
        """The label of a button for one word of a move."""

    def option(self, option: Option) -> str: ...

    def choice(self, option: Option, value: int | str) -> str: ...


def wording_for(game: str) -> GameWording:
    wording: GameWording = game_module(game, "wording").WORDING
    return wording


def narrate(game: str, events: Sequence[Event], voice: Voice) -> list[str]:
    wording = wording_for(game)
    sentences = (common_event(event, voice) or wording.event(event, voice) for event in events)
    return list(filter(None, sentences))


def explain(refusal: Refusal, game: str | None = None, voice: Voice | None = None) -> str:
    """Why it was refused. Without `game`, every game is asked whether it knows the code."""
    voice = voice or Voice()
    own = wording_for(game).refusal(refusal, voice) if game else None
    others = (wording_for(other).refusal(refusal, voice) for other in GAMES)
    return own or common_refusal(refusal, voice) or next(filter(None, others), refusal.code)
