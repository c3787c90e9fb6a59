"""Comet Race behind the interface that every game offers."""

from typing import Any

from companion.errors import Refusal
from companion.games.base import STAND, Chance, Offers, Option, Options, Outcome, Status, Words
from companion.games.comet_race.rules.board import OUR_BOARD
from companion.games.comet_race.rules.board_format import read_board
from companion.games.comet_race.rules.cards import DECK_SIZE
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.corrections import SET, correct
from companion.games.comet_race.rules.keeper import MODES, as_keeper
from companion.games.comet_race.rules.play import Play
from companion.games.comet_race.rules.prompts import prompt
from companion.games.comet_race.rules.referee import Referee
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.rules.view import view
from companion.games.comet_race.rules.world import FIRST_HAND, SEATS, Deck, House, Player, World


class CometRace:
    """The `Rules` of Comet Race. Its `State` is a `World`, with the last move while that can be answered."""

    id = "comet-race"
    seats = SEATS
    options = (
        Option("board", OUR_BOARD, shelved=True),
        Option("mode", "referee", MODES),
        Option("team_size", 1, range(1, 4)),
        Option("die", "real", ("real", "virtual")),
        Option("comets", "companion", ("companion", "box")),
        Option("draw", 1, range(1, 3)),
        Option("hand_limit", 0, range(13), usual=(0, 6)),
        Option("school_exit", "test", ("test", "equipment")),
        Option("first_edition", False),
    )

    def start(self, players: int, options: Options) -> State:
        size = options["team_size"]
        if players % size or players == size:
            raise Refusal("uneven_teams", players=players, size=size)
        board = read_board(options["board"])
        house = House(
            team_size=size,
            draw=options["draw"],
            hand_limit=options["hand_limit"],
            first_edition=options["first_edition"],
            equipment_leaves_school=options["school_exit"] == "equipment",
            virtual_die=options["die"] == "virtual",
            box_comets=options["comets"] == "box",
            keeper=False,
        )
        player = Player(board.cells_of("start")[0], FIRST_HAND)
        deck = Deck(pile=DECK_SIZE - FIRST_HAND * players)
        world = World(board, house, (player,) * players, SHOPS, deck, dict.fromkeys(range(players), 0))
        return State(as_keeper(world) if options["mode"] == "keeper" else world)

    def apply(self, state: State, seat: int, words: Words, chance: Chance) -> Outcome[State]:
        words = _lower(words)
        if words[:1] == (SET,):
            play = Play(state.world, chance)
            correct(play, words[1:])
            return Outcome(State(play.world), words, tuple(play.events))
        referee, move = _referee(state, seat, words)
        after, events = referee.make(move, chance)
        return Outcome(after, words, tuple(events))

    def offers(self, state: State, seat: int, after: Words) -> Offers:
        """The move that ended the game can still be answered, so a game that is over may have offers.

        `stand` is never offered, but after it come the cards that the table could insist on as well.
        """
        referee, move = _referee(state, seat, _lower(after))
        return referee.offers(move)

    def status(self, state: State) -> Status:
        """The phase is `setup`, `race`, `over`, `final` or `final_over`. The turn is the awaited player's."""
        world = state.world
        scores = tuple(player.crates for player in world.players)
        banked = world.tally
        if world.house.keeper:  # its scores are the players' own counts, to the end
            scores, banked = banked or scores, ()
        if world.winners:
            phase = "final_over" if world.stage == "final" else "over"
            return Status(phase, None, scores, world.winners, banked=banked)
        return Status(world.stage, prompt(world).seat, scores, banked=banked)

    def view(self, state: State) -> dict[str, Any]:
        return view(state.world)


def _referee(state: State, seat: int, words: Words) -> tuple[Referee, Words]:
    stand = words[:1] == (STAND,)
    return Referee(state, seat, stand=stand), words[1:] if stand else words


def _lower(words: Words) -> Words:
    return tuple(word.lower() for word in words)
