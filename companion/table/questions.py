"""What a game's watcher is unsure of. It is data, so it is stored with the game and outlives a restart."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Question:
    """Never blocks the game. The `word_question` of the game's `watch` words it, and its watcher takes the answer."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    """JSON values only, as are the choices."""
    choices: tuple[Any, ...] = ()
    kind: Literal["score", "illegal", "notice"] = "score"
    """`score`: the answer could change the score. `illegal`: the table was seen to break a rule."""

    @property
    def id(self) -> int:
        """The same for as long as the same thing is asked."""
        return zlib.crc32(json.dumps(asdict(self), sort_keys=True).encode()) >> 1


@dataclass(frozen=True)
class Doubts:
    questions: tuple[Question, ...] = ()
    """The open ones, oldest first."""
    provisional: tuple[int, ...] = ()
    """The game's own ids of what was inferred and not seen, such as plays."""

    @property
    def about_score(self) -> bool:
        """While this holds, a win is provisional."""
        return any(question.kind == "score" for question in self.questions)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Doubts":
        questions = tuple(
            Question(str(asked["code"]), dict(asked["facts"]), tuple(asked["choices"]), asked["kind"])
            for asked in value["questions"]
        )
        return cls(questions, tuple(map(int, value["provisional"])))
