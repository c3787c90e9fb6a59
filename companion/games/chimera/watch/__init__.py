"""Chimera under the camera. docs/estimator.md says how the parts fit together."""

from companion.games.chimera.watch.changes import KINDS
from companion.games.chimera.watch.questions import word_question
from companion.games.chimera.watch.replay import replay_tape
from companion.games.chimera.watch.watcher import Watcher

__all__ = ["KINDS", "Watcher", "replay_tape", "word_question"]
