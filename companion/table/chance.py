"""Where dice and shuffles come from: a game's secret while it is played, its record afterwards."""

import hmac
from collections import Counter
from collections.abc import Iterable, Sequence

from companion.errors import Refusal

Draw = tuple[str, str]
"""A kind, and what was drawn."""


class SecretChance:
    """The nth draw of a kind depends only on the secret, so undoing a draw brings the same one back."""

    def __init__(self, secret: bytes, standing: Iterable[Draw]) -> None:
        self._secret = secret
        self._standing = standing
        self._counts: Counter[str] | None = None
        self.drawn: list[Draw] = []

    def draw(self, kind: str, choices: Sequence[str]) -> str:
        if self._counts is None:
            self._counts = Counter(drawn for drawn, _ in self._standing)
        label = f"{kind}/{self._counts[kind]}/"
        value = min(
            choices, key=lambda choice: hmac.digest(self._secret, (label + choice).encode(), "sha256")
        )
        self._counts[kind] += 1
        self.drawn.append((kind, value))
        return value


class RecordedChance:
    def __init__(self, draws: Iterable[Draw]) -> None:
        self._waiting = list(draws)

    def draw(self, kind: str, choices: Sequence[str]) -> str:
        if not self._waiting or self._waiting[0][0] != kind:
            raise Refusal("draw_missing", kind=kind, example=choices[0])
        _, value = self._waiting.pop(0)
        if value not in choices:
            raise Refusal("draw_wrong", kind=kind, value=value)
        return value

    def check_used(self) -> None:
        if self._waiting:
            raise Refusal("draw_unused", kind=self._waiting[0][0])
