"""A move and its answers. Each new answer has the whole chain worked out again, from the world before it."""

from typing import NamedTuple

from companion.games.base import Chance, Event, seat_word
from companion.games.comet_race.rules import flow, tokens
from companion.games.comet_race.rules.cards import EQUIPMENT
from companion.games.comet_race.rules.play import Act, Moment, Play
from companion.games.comet_race.rules.world import World


class Chain(NamedTuple):
    before: World
    """The world before the move, but with the chain's cards spent and the comets that it showed on top."""
    acts: tuple[Act, ...]
    moments: tuple[Moment, ...] = ()
    events: tuple[Event, ...] = ()
    roll: "Chain | None" = None
    """If the move is a walk, the chain of its roll. A card that changes that roll takes the walk back."""


class State(NamedTuple):
    world: World
    chain: Chain | None = None
    """None when nothing can be answered."""


def resolve(chain: Chain, chance: Chance) -> tuple[State, list[Event]]:
    """Works out a chain. The events are the news since `chain.events`: first what no longer happens."""
    play = Play(chain.before, chance)
    for play.act in reversed(range(len(chain.acts))):
        _perform(play, chain.acts[play.act])
    flow.run(play)

    world, before = play.world, chain.before
    news = _news(chain.events, play.events)
    if not play.moments or (before.stage == "final" and world.winners):
        return State(world), news
    before = before._replace(coming=(*before.coming, *play.comets_drawn), prize=world.prize)
    moments = tuple(sorted(play.moments, key=lambda moment: moment.act))
    return State(world, Chain(before, chain.acts, moments, tuple(play.events), chain.roll)), news


def rewound(chain: Chain) -> Chain | None:
    """The chain of a walk's roll, to be worked out again as if the walk and its cards had not been."""
    if chain.roll is None:
        return None
    used = (Event("used", {"seat": act.seat, "card": act.card}) for act in chain.acts if act.card)
    before = chain.roll.before._replace(prize=chain.before.prize)
    return chain.roll._replace(before=before, events=(*chain.roll.events, *used, *chain.events))


def _perform(play: Play, act: Act) -> None:
    if play.act in play.twists.cancelled:
        play.tell("cancelled", seat=act.seat, card=act.card)
        return
    avengers = [seat for at, seat in play.twists.mirrored if at == play.act]
    if act.card:
        play.note("equipment" if act.card in EQUIPMENT else "skill", act.seat, act.card)
        for seat in play.world.seats:
            if seat_word(seat) in act.args and seat not in avengers:
                play.note("named", seat, number=act.seat)
    tokens.forget_visits(play, act.args)
    act.effect(play, act)
    for seat in avengers:
        exchange = {seat_word(seat): seat_word(act.seat), seat_word(act.seat): seat_word(seat)}
        turned = act._replace(seat=seat, args=tuple(exchange.get(word, word) for word in act.args))
        (act.mirror or act.effect)(play, turned)


def _news(told: tuple[Event, ...], now: list[Event]) -> list[Event]:
    fresh, undone = list(now), []
    for event in told:
        if event in fresh:
            fresh.remove(event)
        else:
            undone.append(Event("undone", {"event": event.code, "facts": event.facts}))
    return [*reversed(undone), *fresh]
