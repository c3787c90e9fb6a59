"""Plays seeded random games of Comet Race from the offers alone, checks them, and times the rules.

    python -m benchmarks.comet_race --games 2000

Times are CPU times, so a busy machine changes them little.
"""

import argparse
import gc
import random
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.games.base import Event, Words
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.cards import CARDS, DECK_SIZE
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.shops import CRATES, SHOPS
from companion.games.comet_race.wording.steps import next_step
from companion.storage.entries import Entry, Header, StoredGame
from companion.storage.journal import Journal
from companion.table.chance import SecretChance
from companion.table.lineup import Lineup, line_up
from companion.table.records import Move, replay, write_record
from companion.table.table import Table

NAMES = ("An", "Bình", "Chi", "Dũng", "Em", "年獸")
TABLES = ((2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (4, 2), (6, 2), (6, 3))
"""Players and team size."""
MOST_MOVES = 3000
SHELVES = {"board": Boards(Path("no-data"))}


@dataclass
class Game:
    lineup: Lineup
    state: State
    secret: bytes
    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def make(self, seat: int, words: Words) -> None:
        chance = SecretChance(self.secret, (draw for move in self.moves for draw in move.draws))
        gc.disable()  # as timeit does: a collection is the cost of the whole process, not of this move
        try:
            began = time.process_time()
            outcome = RULES.apply(self.state, seat, words, chance)
            self.seconds.append(time.process_time() - began)
        finally:
            gc.enable()
        self.state = outcome.state
        self.moves.append(Move(seat, outcome.words, tuple(chance.drawn)))
        self.events += outcome.events


def new_game(seed: int) -> Game:
    """Every other game has the default options. The rest mix all the others."""
    luck = random.Random(seed)
    players, team_size = TABLES[seed // 2 % len(TABLES)]
    options: dict[str, object] = {}
    if seed % 2:
        options = {o.name: luck.choice(o.choices or (False, True)) for o in RULES.options if not o.shelved}
        options["mode"] = "keeper" if luck.random() < 0.1 else "referee"
        options["board"] = "no-map" if luck.random() < 0.2 else "comet-town"
    lineup = line_up(RULES.id, NAMES[:players], options | {"team_size": team_size}, SHELVES)
    return Game(lineup, lineup.opening(), str(seed).encode())


def random_move(state: State, luck: random.Random) -> tuple[int, Words]:
    """Any seat that has a move, and any of its offers, word by word."""
    players = len(state.world.players)
    for seat in luck.sample(range(players), players):
        words: Words = ()
        offers = RULES.offers(state, seat, words)
        if not offers.next:
            continue
        while offers.next and not (offers.complete and luck.random() < 0.5):
            words += (luck.choice(offers.next),)
            offers = RULES.offers(state, seat, words)
        assert offers.complete, f"a dead end after {words}"
        return seat, words
    raise AssertionError("nobody has a move")


def check_counts(state: State) -> None:
    view, status = RULES.view(state), RULES.status(state)
    if view["keeper"]:
        return
    counts = [*view["shops"].values(), *status.scores, view["crates_lost"]]
    assert sum(counts) == CRATES and min(counts) >= 0, counts
    if view["board"]["mapped"]:
        cards = [view["pile"], view["discards"], *(player["cards"] for player in view["players"])]
        assert sum(cards) == DECK_SIZE and min(cards) >= 0, cards


def play_checked(seed: int) -> Game:
    game, luck = new_game(seed), random.Random(seed)
    while not RULES.status(game.state).over:
        assert len(game.moves) < MOST_MOVES, f"game {seed} does not end"
        game.make(*random_move(game.state, luck))
        check_counts(game.state)
    replayed = replay(
        write_record(game.lineup, [(game.lineup.names[move.seat], move) for move in game.moves]), SHELVES
    )
    assert replayed.error is None and replayed.status == RULES.status(game.state), seed
    return game


def long_game(moves: int) -> Game:
    """No real game is this long, so corrections keep putting crates back on the shops."""
    lineup = line_up(RULES.id, NAMES, {}, SHELVES)
    game, luck = Game(lineup, lineup.opening(), b"long"), random.Random(0)
    while len(game.moves) < moves:
        world = game.state.world
        empty = [shop for shop, crates in world.shops.items() if not crates]
        if len(empty) < 10:
            game.make(*random_move(game.state, luck))
        elif world.crates_lost:
            game.make(0, ("set", "shop", empty[0], "1"))
        else:
            richest = max(world.seats, key=lambda seat: world.players[seat].crates)
            game.make(0, ("set", "crates", f"@{richest}", "0"))
    return game


def report_games(count: int) -> None:
    seconds, lengths, cards, finals = [], [], Counter(), 0
    for seed in range(count):
        game = play_checked(seed)
        seconds += game.seconds
        lengths.append(len(game.moves))
        cards.update(move.words[1] for move in game.moves if move.words[0] == "use")
        finals += game.state.world.stage == "final"
    seconds.sort()
    print(f"{count} games ended, kept every count and replayed; {finals} had a final race")
    print(
        f"moves a game: median {statistics.median(lengths):.0f}, most {max(lengths)}, in all {sum(lengths)}"
    )
    rarest = min(CARDS, key=cards.__getitem__)
    print(f"cards and skills played: {len(cards)} of {len(CARDS)}; rarest {rarest}, {cards[rarest]} times")
    median, high, most = (1000 * seconds[int(share * (len(seconds) - 1))] for share in (0.5, 0.999, 1))
    print(f"a move: median {median:.2f} ms, 99.9% within {high:.2f} ms, slowest {most:.2f} ms")


def report_resuming(moves: int) -> None:
    game = long_game(moves)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.sqlite"
        journal = Journal(path)
        stored = StoredGame(
            Header(game.lineup, game.secret), (Entry("open", RULES.status(game.lineup.opening())),)
        )
        table = Table(journal, SHELVES)
        table.resume(journal.create(stored.header, stored.entries)[0])
        table.moves([(move.seat, move.words) for move in game.moves], "benchmark")
        journal.close()
        began = time.process_time()
        table = Table(Journal(path), SHELVES)
        seconds = time.process_time() - began
        assert table.game.state == game.state
        table.journal.close()
    print(f"resuming {moves} moves from the journal: {1000 * seconds:.0f} ms")


def report_dense_board(cells: int) -> None:
    """The choices after a roll of 6, on a ring of cells that each link to 24 others."""
    names = ["start", "school", "graduation", *SHOPS, *map(str, range(cells - len(SHOPS) - 3))]
    ring = [name for name in names if name != "school"]
    links = {
        name: [ring[(at + 5 * away + (away > 0) - (away < 0)) % len(ring)] for away in range(-12, 13) if away]
        for at, name in enumerate(ring)
    }
    drawn = [
        {
            "id": name,
            "kind": "plain" if name.isdigit() else name,
            "x": 1,
            "y": 1,
            "links": links.get(name, []),
        }
        for name in names
    ]
    lineup = line_up(RULES.id, NAMES[:2], {"board": {"size": [9, 9], "cells": drawn}}, SHELVES)
    game = Game(lineup, lineup.opening(), b"dense")
    game.make(0, ("first", "@0"))
    game.make(0, ("roll", "6"))
    began = time.process_time()
    step = next_step(partial(RULES.offers, game.state, 0), ("go",), RULES.view(game.state), lineup.voice)
    print(f"{len(step.choices)} choices on {cells} cells: {1000 * (time.process_time() - began):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    report_games(parser.parse_args().games)
    report_resuming(2000)
    for cells in (100, 400):
        report_dense_board(cells)


if __name__ == "__main__":
    main()
