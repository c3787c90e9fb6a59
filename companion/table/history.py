"""Past games: who played, how they did, and the spreadsheet of it. Reads the journal, never the rules.

`only` is the ids of the games that count, such as those of one party. None is all of them.
"""

import csv
import io
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

from companion.storage.journal import Journal
from companion.table.game import Game
from companion.table.roster import SWAPPED
from companion.text import folded

_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass
class PlayerRecord:
    name: str
    games: int = 0
    wins: int = 0
    bids: dict[int, list[int]] = field(default_factory=dict)
    """For each bid, how many were made good and how many were taken."""


def recent_players(journal: Journal, most: int = 24, *, only: Collection[int] | None = None) -> list[str]:
    names: dict[str, str] = {}
    for summary in journal.summaries(limit=100, only=only):
        for name in summary.names:
            names.setdefault(folded(name), name)
    return list(names.values())[:most]


def player_records(journal: Journal, *, only: Collection[int] | None = None) -> list[PlayerRecord]:
    """Over finished games, the most wins first."""
    records: dict[str, PlayerRecord] = {}
    for summary in journal.summaries(over=True, only=only):
        seated: list[PlayerRecord] = []
        for name in summary.names:
            record = records.setdefault(folded(name), PlayerRecord(name))
            if record in seated:  # format 1 let Hòa play against Hoà
                record = records.setdefault(f"{name}\n", PlayerRecord(name))
            seated.append(record)
        for seat, record in enumerate(seated):
            record.games += 1
            record.wins += seat in summary.status.winners
        for seat, stake, won in summary.status.attempts:
            counts = seated[seat].bids.setdefault(stake, [0, 0])
            counts[0] += won
            counts[1] += 1
    return sorted(records.values(), key=lambda record: (-record.wins, record.games))


def running_totals(game: Game) -> list[tuple[int, ...]]:
    """The scores at the start, and after each change to them, in the order in which the players now sit."""
    totals = [game.opening.totals]
    for entry in game.moves:
        order = list(range(len(entry.status.scores)))
        for one, other in (event.facts["seats"] for event in entry.events if event.code == SWAPPED):
            order[one], order[other] = other, one
        if order != list(range(len(totals[0]))):
            totals = [tuple((*scores, 0)[seat] for seat in order) for scores in totals]
        if entry.status.totals != totals[-1]:
            totals.append(entry.status.totals)
    return totals


def finished_games_csv(journal: Journal, *, only: Collection[int] | None = None) -> bytes:
    """One row for each player of each game. The BOM is what makes Excel read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "started", "game", "seat", "player", "score", "won"])
    for game in sorted(journal.summaries(over=True, only=only), key=lambda summary: summary.id):
        started = _inert(game.started.replace("T", " "))
        for seat, name in enumerate(game.names):
            won = int(seat in game.status.winners)
            writer.writerow(
                [game.id, started, _inert(game.game), seat, _inert(name), game.status.totals[seat], won]
            )
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if unicodedata.normalize("NFKC", text).lstrip().startswith(_FORMULA_STARTS) else text
