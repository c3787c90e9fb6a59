"""Why a move, a new game or a stored file was refused."""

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
    "storage_failed": N_("Not saved, so nothing has changed. The disk reports: {cause}"),
    "newer_format": N_("The stored games come from a newer Table Companion. Upgrade to open them"),
    "already_running": N_("Another Table Companion is already using {folder}"),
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
    "bad_encoding": N_("Line {line} is not Unicode text. Save the file as UTF-8"),
    "unreadable_file": N_("Cannot read {path}: {cause}"),
    "file_too_long": N_("The file is larger than the limit of {most} kB"),
    "not_a_player": N_("“{name}” is not playing. The players are: {known}"),
    "bad_document": N_("The {name} is not valid JSON: {cause}"),
    "deep_document": N_("The {name} is nested more than {most} levels deep"),
    "missing_header": N_("The record needs a line “{name}: …” before its first move"),
    "repeated_header": N_("“{name}” is given twice"),
    "bad_tape": N_("This line of the tape cannot be used: {cause}"),
    "bad_line": N_("A line needs a name, a colon and a move, as in “An: pass”"),
    "unknown_player": N_("“{name}” is neither a player nor an option. The players are: {known}"),
    "damaged_backup": N_("Nothing was restored, because this part of the backup is damaged: {part}"),
    "backup_packing": N_(
        "This zip file is packed in an unusual way. Zip its folder again with the usual settings"
    ),
    "restore_unfinished": N_(
        "The games are restored, and the rest will be at the next start. The disk reports: {cause}"
    ),
    "not_a_backup": N_("This is not a Table Companion backup, or it is damaged"),
}
