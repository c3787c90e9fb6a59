"""A quick share of `benchmarks/comet_race.py`, and the same games under random words."""

import json
import random
from contextlib import suppress

from benchmarks.comet_race import check_counts, new_game, play_checked, random_move
from companion.errors import Refusal
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.cards import CARDS, EQUIPMENT
from companion.games.comet_race.rules.corrections import CORRECTIONS
from companion.games.comet_race.rules.referee import VERBS
from companion.games.comet_race.rules.shops import SHOPS
from companion.wording import explain, narrate
from tests.games.comet_race.harness import Race, Stacked

TARGETS = [
    "@0",
    "@1",
    "@2",
    "@5",
    "0",
    "1",
    "2",
    "6",
    "8",
    "35",
    "53",
    "yes",
    "no",
    "flash",
    "box",
    "{x}",
    *KINDS[::4],
]


def test_random_games_end_replay_and_play_all_the_equipment():
    games = [play_checked(seed) for seed in range(24)]
    assert {move.words[1] for game in games for move in game.moves if move.words[0] == "use"} > set(EQUIPMENT)
    for game in games:
        assert len(narrate(RULES.id, game.events, game.lineup.voice)) == len(game.events)
        assert json.dumps([event.facts for event in game.events])


def test_only_offered_moves_are_accepted_and_corrections_never_jam_a_game():
    for seed in range(12):
        game, luck = new_game(seed), random.Random(seed)
        while not RULES.status(game.state).over:
            for _ in range(4):
                _try_random_words(game, luck)
            if not RULES.status(game.state).over:
                game.make(*random_move(game.state, luck))
            assert len(game.moves) < 3000


def _try_random_words(game, luck):
    card, correction = luck.choice(list(CARDS)), luck.choice(list(CORRECTIONS))
    head = luck.choice(
        [(luck.choice(list(VERBS)),), ("use", card), ("stand", "use", card), ("set", correction)]
    )
    words = (*head, *luck.choices(TARGETS, k=luck.randrange(4)))
    seat, before = luck.randrange(len(game.lineup.names)), game.state
    offered = RULES.offers(before, seat, words).complete
    try:
        game.make(seat, words)
    except Refusal as refusal:
        assert not offered
        assert explain(refusal, RULES.id, game.lineup.voice) != refusal.code
        if refusal.can_stand:
            assert RULES.apply(before, seat, ("stand", *words), Stacked()).events
    else:
        assert offered or head[0] in ("set", "stand", "finish", "won", "join", "leave", "swap")
        assert json.dumps(RULES.view(game.state))
        if not any(move.words[:2] == ("set", "cards") for move in game.moves):
            check_counts(game.state)


def test_view_is_modest():
    assert len(json.dumps(Race(6).view, separators=(",", ":"))) < 6000


def test_players_who_come_and_go_never_jam_a_game_and_every_move_has_a_sentence():
    for seed in range(40):
        lineup, luck = new_game(seed).lineup, random.Random(seed)
        state = lineup.opening()
        for _move in range(50):
            seats = len(state.world.players)
            if RULES.status(state).over or luck.random() < 0.3:
                seat, words = luck.randrange(seats), _upset(luck, seats)
            else:
                seat, words = random_move(state, luck)
            with suppress(Refusal):
                outcome = RULES.apply(state, seat, words, Stacked())
                state = outcome.state
                assert narrate(RULES.id, outcome.events, lineup.voice) or words[0] in ("join", "swap")
                assert not any(state.world.players[winner].left for winner in RULES.status(state).winners)
                check_counts(state)


def _upset(luck, seats):
    one, other, shop = f"@{luck.randrange(seats)}", f"@{luck.randrange(seats)}", luck.choice(list(SHOPS))
    table = ["finish", "leave", "join", f"swap {one} {other}", f"won {one}"]
    corrections = [
        f"crates {one} 0",
        f"transfer {shop} {one}",
        f"transfer {one} {shop}",
        f"turn {one}",
        f"prize {shop}",
    ]
    return tuple(luck.choice([*table, *(f"set {words}" for words in corrections)]).split())
