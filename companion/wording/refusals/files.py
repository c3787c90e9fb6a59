"""Why a record, a backup or the stored games could not be read or written."""

from companion.i18n import N_

REFUSALS = {
    "already_running": N_("Another Table Companion is already using {folder}"),
    "newer_format": N_("The stored games come from a newer Table Companion. Upgrade to open them"),
    "storage_failed": N_("Not saved, so nothing has changed. The disk reports: {cause}"),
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
