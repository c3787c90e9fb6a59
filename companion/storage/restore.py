"""Adds a backup to what a table has. It is all or nothing, and it removes and replaces nothing."""

import json
import re
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import IO, Any

from companion.errors import Malformed, Refusal
from companion.games import GAMES
from companion.storage import migration
from companion.storage.backup import (
    MANIFEST,
    Backup,
    blaming,
    fingerprint,
    item_path,
    open_collections,
    opens,
)
from companion.storage.disk import write_atomically
from companion.storage.merging import Fate, GameMerge
from companion.storage.preferences import Preferences, is_portable, is_valid
from companion.storage.shelves import Collection
from companion.storage.staging import UNCLAIMED, Staging, settle_restores
from companion.table.game import Game
from companion.table.lineup import is_plain_text
from companion.table.table import Table
from companion.text import folded
from companion.watch.decks import Decks

_LONGEST_NAME, _LONGEST_NAME_BYTES = 24, 66
"""What every collection takes, even one that makes a file name of it."""
_NUMBERED = re.compile(r" \([0-9]+\)$")
_one_at_a_time = threading.Lock()


@dataclass
class Restored:
    """What a restore did. An item is a deck, a board or the like."""

    games: Counter[Fate] = field(default_factory=Counter)
    read_only: int = 0
    """The backup's games that today's rules cannot play on."""
    not_installed: set[str] = field(default_factory=set)
    added_items: list[str] = field(default_factory=list)
    kept_items: list[str] = field(default_factory=list)
    renamed_items: list[tuple[str, str]] = field(default_factory=list)
    kept_preferences: bool = False
    """The backup had other choices than the table's own."""
    strays: list[str] = field(default_factory=list)
    """Files in the zip that are no part of a backup."""

    @property
    def changed_games(self) -> int:
        return self.games[Fate.ADDED] + self.games[Fate.LENGTHENED] + self.games[Fate.FORKED]


def restore_backup(data: Path, table: Table, preferences: Preferences, packed: IO[bytes]) -> Restored:
    """Slow, and the table goes on meanwhile: only a change to the game that is on it moves `seq`."""
    backup, staging = Backup(packed), Staging(data)
    done = Restored(strays=backup.strays)
    chosen = _check_preferences(backup)
    ids = _check_games(backup, done)
    with _one_at_a_time:
        settle_restores(data, table.journal, preferences)
        try:
            _stage_files(backup, data, staging, chosen, done)
            done.kept_preferences = any(
                preferences.values.get(key, new) != new for key, new in chosen.items()
            )
            staging.seal(chosen)
            merge = GameMerge(table.journal)
            for game_id, rank in sorted((game_id, rank) for rank, game_id in enumerate(ids)):
                merge.stage(backup.game(backup.games[rank])[1], game_id, rank)
            with table.lock:
                done.games = merge.commit(staging.name, len(ids) - 1, backup.deleted, backup.spellings)
                table.follow_journal()
        except BaseException:
            with suppress(Refusal):  # what cannot be thrown away now stays hidden until the next start
                settle_restores(data, table.journal, preferences)
            raise
        try:
            settle_restores(data, table.journal, preferences)
        except Refusal as refusal:
            raise Refusal("restore_unfinished", **refusal.facts) from refusal
    table.refresh()
    return done


def _check_preferences(backup: Backup) -> dict[str, Any]:
    chosen = {key: value for key, value in backup.preferences.items() if is_portable(key)}
    for key, value in chosen.items():
        if not is_valid(key, value):
            raise Malformed("damaged_backup", part=f"{MANIFEST}: {key!a:.40}")
    if not all(map(is_plain_text, [*backup.deleted, *backup.spellings, *backup.spellings.values()])):
        raise Malformed("damaged_backup", part=MANIFEST)
    return chosen


def _check_games(backup: Backup, done: Restored) -> list[int]:
    """Opens every game. Returns the ids that they had, or for format 1 the order in which they were started."""
    ids, starts = [], []
    for name in backup.games:
        game_id, game = backup.game(name)
        lineup = game.header.lineup
        with blaming(name):
            # Half a surrogate pair could not be stored, nor NaN sent to a phone.
            json.dumps(game.as_json(), ensure_ascii=False, allow_nan=False).encode()
            players = {*lineup.names, *(player for entry in game.entries for player in entry.names)}
            if not (all(map(is_plain_text, players)) and (opens(game) or name in backup.unopened)):
                raise ValueError("no table could have started this game")
        if lineup.game in GAMES:
            done.read_only += Game.replayed(0, game).read_only and not migration.postponed(game)
        else:
            done.not_installed.add(lineup.game[:40])
        ids.append(game_id)
        starts.append(game.header.started)
    by_start = sorted(range(len(ids)), key=starts.__getitem__)
    numbers = {rank: number for number, rank in enumerate(by_start, 1)}
    return [game_id or numbers[rank] for rank, game_id in enumerate(ids)]


def _stage_files(
    backup: Backup, data: Path, staging: Staging, chosen: dict[str, Any], done: Restored
) -> None:
    """Unpacks the decks and boards, opens each, and gives a new name to any that differs from its namesake here."""
    pairs = list(zip(open_collections(data), open_collections(staging.files), strict=True))
    known = {ours.folder.name for ours, _theirs in pairs}
    for name in backup.files:
        folder = staging.files if name.split("/")[0] in known else staging.files / UNCLAIMED
        write_atomically(folder / name, backup.read(name))
    for ours, theirs in pairs:
        new_names = _settle_names(ours, theirs, backup, done)
        if isinstance(ours, Decks) and chosen.get("deck") in new_names:
            chosen["deck"] = new_names[chosen["deck"]]


def _settle_names(ours: Collection, theirs: Collection, backup: Backup, done: Restored) -> dict[str, str]:
    """Returns the name that an item has here, for each that cannot keep its own."""
    here = {name: fingerprint(ours, name) for name in ours.stored()}
    names_here = set(map(folded, here))
    taken = names_here | set(map(folded, theirs.stored()))
    new_names = {}
    for name in theirs.stored():
        content, clashes = fingerprint(theirs, name), folded(name) in names_here
        twins = [twin for twin in here if here[twin] == content]
        if content is None and item_path(theirs, name) not in backup.unopened:
            raise Malformed("damaged_backup", part=item_path(theirs, name))
        if name in twins or (content is None and clashes):
            done.kept_items.append(name)
        elif content and twins and (clashes or _NUMBERED.search(name)):
            # An earlier restore renamed one of them.
            done.kept_items.append(name)
            new_names[name] = twins[0]
            _drop(theirs, name, _free_name(name, taken))
        elif clashes:
            new_names[name] = _free_name(name, taken)
            theirs.rename(name, new_names[name])
            done.renamed_items.append((name, new_names[name]))
        else:
            done.added_items.append(name)
    return new_names


def _drop(staged: Collection, name: str, free_name: str) -> None:
    """Renaming an item shows which files are its own."""
    before = set(staged.folder.rglob("*"))
    staged.rename(name, free_name)
    for path in set(staged.folder.rglob("*")) - before:
        path.unlink()


def _free_name(name: str, taken: set[str]) -> str:
    name = name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    endings = (f" ({number})" for number in count(2))
    names = (name[: _LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    free = next(candidate for candidate in names if folded(candidate) not in taken)
    taken.add(folded(free))
    return free
