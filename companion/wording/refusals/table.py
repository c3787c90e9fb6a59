"""Why a move or a new game was refused."""

from companion.i18n import N_

REFUSALS = {
    "not_your_turn": N_("It is {turn}'s turn, not {seat}'s"),
    "game_over": N_("The game is over"),
    "unknown_move": N_("“{word}” is not a move. A move starts with one of: {known}"),
    "bad_form": N_("That move is written like this: {example}"),
    "bad_seat": N_("“{word}” is not a seat at this table"),
    "bad_number": N_("“{word}” is not a whole number"),
    "move_too_long": N_("A move can have at most {most} characters"),
    "draw_missing": N_("This move needs its {kind} written after it, as in [{kind} {example}]"),
    "draw_wrong": N_("The {kind} cannot be “{value}” here"),
    "draw_unused": N_("This move draws no {kind}"),
    "no_game": N_("No game has been started"),
    "no_such_game": N_("There is no stored game {number}"),
    "stale": N_("The table had already moved on, so that tap was not counted"),
    "nothing_to_undo": N_("There is nothing to undo"),
    "read_only": N_("This game no longer fits the rules, so it can be looked at but not changed"),
    "unknown_game": N_("There is no game called “{game}”. The games are: {known}"),
    "unknown_option": N_("This game has no option “{name}”. It has: {known}"),
    "bad_option": N_("“{name}” cannot be “{value}”. It can be: {allowed}"),
    "player_count": N_("This game takes {allowed} players, not {count}"),
    "empty_name": N_("Every player needs a name"),
    "same_name": N_("Two players are both called {name}"),
    "long_name": N_("A name can have at most {most} characters"),
    "bad_name": N_("A name cannot hold a line break or any of , ; : #, or begin with //"),
    "reserved_name": N_("“{name}” is a word that records use. Choose another name"),
    "bad_new_name": N_("A name that is given during a game cannot hold ["),
    "game_running": N_("A game is being played. Pause it? It can be resumed later."),
    "opening_gone": N_("Those cards or that board are no longer here. Choose again"),
}
