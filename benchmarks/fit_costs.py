"""Fits the estimator's costs on unrendered hands, and shows what a habit does that the fit never saw.

    python -m benchmarks.fit_costs [--hands 2000] [--without squared] [--test 200]

A cost is minus the log of how often a thing happens where it can, so the likeliest value is a count. Things that
the simulated players never do, such as breaking a rule, cannot be counted, and keep the costs that they have.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from itertools import pairwise
from unittest import mock

import click

from benchmarks.sketches import Failures, sketch
from benchmarks.watched_hands import row, sketched, tables
from companion.games.chimera.rules.combinations import strength
from companion.games.chimera.simulator.party import CARELESS, Habits, PlayedHand
from companion.games.chimera.watch import Watcher
from companion.games.chimera.watch.costs import COSTS, Costs
from companion.games.chimera.watch.tricks import lead_class, pass_class, room_above

_LEADS = [field.name for field in fields(Costs) if field.name.startswith("lead_")]


def fit(hands: Iterable[PlayedHand], failures: Failures) -> Costs:
    happened: Counter[str] = Counter()
    could: Counter[str] = Counter()

    def count(name: str, *, did: bool) -> None:
        happened[name] += did
        could[name] += 1

    for played in hands:
        plays = played.hand.plays
        for play in plays:
            for name in _LEADS if play.leads and play.reading else ():
                count(name, did=play.reading is not None and name == lead_class(play.reading))
        for play, reply in pairwise(plays):
            over, answer = play.reading, reply.reading
            if over and answer and not strength(over)[0]:
                for passes in [True] * ((reply.seat - play.seat - 1) % 3) + [False] * (not reply.leads):
                    count("bomb", did=not passes and strength(answer)[0] > 0)
                    if room_above(over) == 1:
                        count(pass_class(over), did=passes)
        for deed in played.deeds:
            if deed.kind in ("play", "tried"):
                count("take_back", did=deed.kind == "tried")
                count("together", did="quick" in deed.habits)
                if len(deed.cards) > 1:
                    count("squared", did="squared" in deed.habits)
    shares = {name: (happened[name] + 0.5) / (could[name] + 1) for name in could}
    shares |= {"no_pile": failures.pile_missed, "false_pile": failures.false_pile}
    return replace(COSTS, **{name: round(-math.log(share), 1) for name, share in shares.items()})


@click.command(help=__doc__)
@click.option("--hands", default=2000, help="To fit on.")
@click.option("--without", type=click.Choice([habit.name for habit in fields(Habits)]), multiple=True)
@click.option(
    "--test", default=200, help="Other hands, with every habit, on which both tables of costs are tried."
)
def main(hands: int, without: tuple[str, ...], test: int) -> None:
    failures, habits = Failures(), replace(CARELESS, **dict.fromkeys(without, 0.0))
    recordings = (sketch(*table, failures, habits) for table in tables(0, hands, careless=True))
    fitted = fit((hand.truth for recording in recordings for hand in recording.hands), failures)
    for name, cost in asdict(fitted).items():
        if cost != getattr(COSTS, name):
            click.echo(f"{name}: {cost} (now {getattr(COSTS, name)})")
    for title, costs in (("Today's costs", COSTS), ("Fitted", fitted)) if test else ():
        with mock.patch.object(Watcher, "costs", costs):
            wanted = tables(hands, test, careless=True)
            click.echo(row(title, [result for table in wanted for result in sketched(failures, table)]))


if __name__ == "__main__":
    main()
