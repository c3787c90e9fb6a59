"""Wording that belongs to no one game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from companion.errors import Refusal
from companion.games.base import Event, Options
from companion.i18n import N_, _
from companion.wording.refusals import REFUSALS

_SEAT_FACTS = ("seat", "turn")
_EVENTS = {
    "player_renamed": N_("{old} is now {name}"),
    "player_joined": N_("{name} joins the game"),
    "players_swapped": N_("{one} and {other} change seats"),
}


@dataclass(frozen=True)
class Voice:
    """What a sentence needs to know about the table."""

    names: Sequence[str] = ()
    options: Options = field(default_factory=dict)

    def name(self, seat: int) -> str:
        if 0 <= seat < len(self.names):
            return self.names[seat]
        return _("Player {number}").format(number=seat + 1)

    def fill(self, template: str, facts: Mapping[str, Any], **more: Any) -> str:
        """Translates a template and fills it in. The facts `seat` and `turn` become names."""
        shown = {key: listed(value) if isinstance(value, list) else value for key, value in facts.items()}
        names = {key: self.name(facts[key]) for key in _SEAT_FACTS if isinstance(facts.get(key), int)}
        return capitalised(_(template), shown | names | more)


def capitalised(template: str, values: Mapping[str, Any]) -> str:
    """Fills in a sentence. A phrase that opens it gets a capital, but a name stays as it was typed."""
    text = template.format_map(values)
    return text[:1].upper() + text[1:] if template.startswith(("{reading}", "{what}")) else text


def listed(items: Iterable[object]) -> str:
    return _(", ").join(map(str, items))


def dated(stamp: str) -> str:
    """A stored time, as the table's own clock would have shown it."""
    try:
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return ""


def common_refusal(refusal: Refusal, voice: Voice) -> str | None:
    template = REFUSALS.get(refusal.code)
    return voice.fill(template, refusal.facts) if template else None


def common_event(event: Event, voice: Voice) -> str | None:
    template = _EVENTS.get(event.code)
    return voice.fill(template, event.facts) if template else None
