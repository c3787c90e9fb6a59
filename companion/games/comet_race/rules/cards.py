"""The 26 kinds of equipment and the 24 skills. A card is used in the first of its ways that fits."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.games.comet_race.rules import crates, hands, tokens
from companion.games.comet_race.rules import effects as do
from companion.games.comet_race.rules import targets as aim
from companion.games.comet_race.rules.grammar import Slot, Way
from companion.games.comet_race.rules.shops import CRATES
from companion.games.comet_race.rules.world import World


@dataclass(frozen=True)
class Card:
    own_turn: bool
    ways: tuple[Way, ...]
    copies: int = 1
    limit: Callable[[World, int], str | None] = lambda world, seat: None
    """A limit printed on the card: the code of the refusal, which the table can overrule."""


def on_turn(*ways: Way, copies: int = 1) -> Card:
    return Card(True, ways, copies)


def any_time(*ways: Way, copies: int = 1) -> Card:
    return Card(False, ways, copies)


def _set_die(pips: int | None = None) -> tuple[Way, ...]:
    """Changes the last roll, or stands in for your next. With no fixed number, you name one."""
    number = () if pips else (aim.NUMBER,)
    last, coming = (*number, aim.THE_LAST_ROLL), (*number, aim.THE_NEXT_ROLL)
    change = do.change_die(lambda rolled, act: pips or int(act.args[0]))
    return (
        Way(change, last, answers=aim.any_players("roll")),
        Way(do.roll_as(pips), coming, aim.YOUR_ROLL, opens_turn=True),
        Way(do.after_the_comet(do.roll_as(pips)), coming, aim.YOU_OPEN_THE_NEXT_ROUND),
        Way(change, last, answers=aim.any_players("roll"), rewinds=True),
    )


def _before_moving(world: World, seat: int) -> str | None:
    if world.in_school(seat):
        return "not_from_school"
    return "before_moving_only" if world.turn.walked else None


def _condition(name: str, *, undoes: str) -> tuple[Way, Way]:
    """A condition that, played at once, also takes back what it would have prevented."""
    effect = do.to_target(do.condition(name))
    return Way(effect, (aim.ANSWERED,), answers=aim.any_players(undoes)), Way(effect, (aim.ANYONE,))


def _share(most: int) -> Way:
    return Way(
        do.share_crates(most), (aim.WHICH_TAKER,), aim.YOU_HAVE_POWER, aim.a_rivals("crate", at_least=2)
    )


_STEER = (
    Way(do.redirect, (aim.OTHER_WALK_END,), answers=aim.a_rivals("walk")),
    Way(do.walk_there, (aim.WALK_END,), aim.A_RIVAL_WALKS),
)
_MOVE_TARGET = do.against_target(do.move_target)
_SUMMON = Way(_MOVE_TARGET, (aim.MOVABLE_RIVAL, aim.BESIDE_YOU), mirror=do.move_target_to_your_old_cell)
_TAKE_CARD = Way(do.against_target(do.take_card), (aim.RIVAL_WITH_CARDS,))
_TOP_CARD = Slot(
    "card",
    lambda scene, before: [
        name for name, card in EQUIPMENT.items() if hands.could_be_held(scene.world.deck, name, card.copies)
    ],
    optional=True,
)

EQUIPMENT: dict[str, Card] = {
    "optimist_tea": any_time(Way(do.shield, answers=aim.yours("event")), copies=4),
    "whatever": any_time(Way(do.cancel, answers=aim.a_rivals("equipment")), copies=3),
    "tit_for_tat": any_time(Way(do.turn_back, answers=aim.by_rival_equipment("named")), copies=2),
    "bus_ticket": on_turn(Way(do.go_there, (aim.BUS_STOP,), aim.YOU_CAN_MOVE), copies=2),
    "expose": on_turn(Way(do.expose_top_card, (_TOP_CARD,), aim.A_PILE), copies=2),
    "tripwire": on_turn(Way(do.to_target(hands.discard), (aim.RIVAL_WITH_CARDS,)), copies=2),
    "master_thief": on_turn(_TAKE_CARD, copies=2),
    "class_monitor": Card(True, (Way(do.swap_places, (aim.MOVABLE, aim.MOVABLE)),), 2, _before_moving),
    "tag_along": on_turn(Way(do.go_there, (aim.BESIDE_A_RIVAL,), aim.YOU_CAN_MOVE), copies=2),
    "toilet_calls": on_turn(Way(do.to_target(do.condition("skipping")), (aim.RIVAL,))),
    "libra_perfume": on_turn(_SUMMON),
    "road_closed": any_time(*_STEER, copies=2),
    "hitchhike": any_time(_share(1), copies=2),
    "class_time": any_time(Way(do.to_everyone(tokens.send_to_school))),
    "study_buddy": any_time(Way(do.to_target(tokens.send_to_school), (aim.TRUANT,), aim.YOU_IN_SCHOOL)),
    "halt": any_time(*_condition("stopped", undoes="moved")),
    "blackout": any_time(*_condition("blacked_out", undoes="gain")),
    "snatch": any_time(Way(do.against_target(do.steal_crate), (aim.RIVAL_WITH_CRATES,))),
    **{f"abracadabra_{pips}": any_time(*_set_die(pips)) for pips in range(1, 7)},
    "birthday_gift": on_turn(Way(do.to_you(hands.draw)), copies=2),
    "childrens_day": on_turn(Way(do.to_everyone(hands.draw)), copies=2),
    "a_plus_test": on_turn(Way(do.to_target(tokens.graduate), (aim.PUPIL,)), copies=2),
    "plane_ticket": on_turn(Way(do.go_there, (aim.SHOP_CELL,), aim.YOU_CAN_MOVE)),
    "online_shopping": on_turn(Way(do.take_from_shop, (aim.STOCKED_SHOP,), aim.YOU_HAVE_POWER)),
    "perfect_die": on_turn(*_set_die()),
    "roller_skates": on_turn(Way(do.add_steps(2), needs=aim.YOU_CAN_WALK)),
}

_FLIP_DIE = do.change_die(lambda rolled, act: 7 - rolled)
_PUSH = do.against_target(do.target_discards, do.move_target)
_ONE_OR_TWO_PUPILS = (aim.PUPIL, aim.BUS_STOP, aim.SECOND_PUPIL, aim.BUS_STOP)

SKILLS: dict[str, Card] = {
    "headbutt": on_turn(Way(_PUSH, (aim.RIVAL, aim.shoved(2)))),
    "eager": any_time(Way(_MOVE_TARGET, (aim.MOVABLE, aim.BUS_STOP))),
    "waste_not": any_time(Way(do.recover_two, needs=aim.SOME_DISCARDS)),
    "give_and_take": on_turn(Way(do.trade_one_for_two, (aim.RIVAL_WITH_CARDS,), aim.YOU_HAVE_A_CARD)),
    "let_me_help": any_time(Way(do.roll_for_target, (aim.MOVABLE,))),
    "copycat": any_time(Way(do.copy_card, answers=aim.any_players("equipment"))),
    "food_forever": on_turn(Way(do.take_from_shop, (aim.FOOD_SHOP,), aim.YOU_HAVE_POWER)),
    "perfect_roll": on_turn(*_set_die()),
    "positive_energy": any_time(Way(do.be_immune, answers=aim.by_rival_equipment("affected"))),
    "command": any_time(Way(do.divert_crate, (aim.WHICH_TAKER,), aim.YOU_HAVE_POWER, aim.a_rivals("crate"))),
    "silence": on_turn(Way(do.to_target(do.condition("silenced")), (aim.RIVAL,))),
    "forget_it": any_time(
        Way(do.cancel, (aim.ANSWERED,), answers=aim.a_rivals("skill")),
        Way(do.to_target(do.turn_skill_down), (aim.RIVAL_WITH_SKILL,)),
    ),
    "charming_perfume": any_time(_SUMMON),
    "diplomacy": any_time(_TAKE_CARD),
    "charity": on_turn(Way(do.to_target(crates.lose), (aim.RIVAL_WITH_CRATES,))),
    "fair_play": any_time(Way(do.to_everyone(hands.discard, but_you=True))),
    "flash": on_turn(Way(do.roll_once_more, needs=aim.YOU_CAN_WALK)),
    "old_habits": on_turn(Way(do.go_there, (aim.STOCKED_SHOP_CELL,), aim.YOU_CAN_MOVE)),
    "super_a_plus": on_turn(Way(do.leave_school_by_bus, _ONE_OR_TWO_PUPILS)),
    "hard_mode": any_time(*_STEER),
    "tea_time": any_time(Way(do.shield, (aim.ANSWERED,), answers=aim.any_players("event"))),
    "contrarian": any_time(
        Way(_FLIP_DIE, answers=aim.a_rivals("roll")),
        Way(_FLIP_DIE, answers=aim.a_rivals("roll"), rewinds=True),
    ),
    "lullaby": any_time(Way(do.to_target(do.condition("stopped")), (aim.ANYONE,))),
    "reflected_glory": any_time(_share(CRATES)),
}

CARDS = EQUIPMENT | SKILLS
DECK_SIZE = sum(card.copies for card in EQUIPMENT.values())
