"""The one writer: applies moves, journals them and tells listeners."""

from companion.table.game import Game
from companion.table.prompts import Choice, Prompt, Text
from companion.table.table import Snapshot, Table

__all__ = ["Choice", "Game", "Prompt", "Snapshot", "Table", "Text"]
