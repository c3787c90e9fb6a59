"""Wording that belongs to no one game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.errors import Refusal
from companion.games.base import Options
from companion.i18n import N_, _

_SEAT_FACTS = ("seat", "turn")

_REFUSALS = {
    # moves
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
    # the table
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
    # records
    "bad_encoding": N_("Line {line} is not Unicode text. Save the file as UTF-8"),
    "unreadable_file": N_("Cannot read {path}: {cause}"),
    "file_too_long": N_("The file is larger than the limit of {most} kB"),
    "not_a_player": N_("“{name}” is not playing. The players are: {known}"),
    "bad_document": N_("The {name} is not valid JSON: {cause}"),
    "missing_header": N_("The record needs a line “{name}: …” before its first move"),
    "repeated_header": N_("“{name}” is given twice"),
    "bad_line": N_("A line needs a name, a colon and a move, as in “An: pass”"),
    "unknown_player": N_("“{name}” is neither a player nor an option. The players are: {known}"),
    # settings
    "bad_setting": N_("{path}, line {line}: “{name}” cannot be “{value}”. It can be: {allowed}"),
    "unknown_setting": N_("{path}, line {line}: there is no setting “{name}”. Did you mean “{nearest}”?"),
    "bad_setting_line": N_("{path}, line {line}: a setting is written “name = value”, once"),
    "bad_source": N_("“{source}” is no camera, file or folder. Use auto, pi, usb:N, a path, a URL or none"),
    "port_in_use": N_("Phones cannot connect, because port {port} cannot be opened: {cause}"),
    # access
    "no_code": N_("Enter the table code first. It is on the panel, under Join"),
    "wrong_code": N_("That is not the table code"),
    "too_many_guesses": N_("Too many wrong tries. Wait {seconds} seconds"),
    "owner_only": N_("This needs the owner's PIN"),
    "bad_pin": N_("A PIN is 4 to 8 digits"),
    "other_site": N_("This request came from another site's page"),
    "bad_request": N_("The request needs “{field}”, as {expected}"),
    "too_large": N_("This is larger than the limit of {most} kB"),
    "too_busy": N_("The table is busy. Try again in a moment"),
    "not_found": N_("There is nothing at this address"),
    "not_a_backup": N_("This is not a Table Companion backup, or it is damaged"),
    "shutdown_failed": N_("Could not shut down: {cause}"),
    # cameras and decks
    "camera_missing": N_("No camera found. Check its cable, or enter plays by hand"),
    "camera_no_library": N_("The Pi camera needs picamera2: sudo apt install python3-picamera2"),
    "camera_busy": N_("Another program is using the camera"),
    "camera_hung": N_("The camera has stopped, and is being restarted"),
    "camera_unplugged": N_("The camera was unplugged"),
    "camera_bad_picture": N_("The camera's file {detail} cannot be read"),
    "camera_reader": N_("Reading failed: {detail}"),
    "unknown_deck": N_("There is no deck “{name}”. The decks are: {known}"),
    "bad_deck_name": N_("A deck's name has 1 to {most} characters, and cannot be “poker”"),
    "no_lesson": N_("No deck is being taught"),
    "nothing_taught": N_("No card has been shown yet"),
    "too_many_shown": N_("Saw {count} cards, but there are only {most} of these"),
    "deck_no_card": N_("No whole card is in the picture. Lay the cards apart, on a plain table"),
    "deck_several_cards": N_("The picture should show one card, but shows several"),
    "deck_bad_picture": N_("The card is too small or too narrow in the picture"),
    "deck_bad_label": N_("A card's label is empty, too long, or holds a control character"),
    "deck_too_large": N_("The deck has too many pictures, or its file is too large"),
    "deck_not_a_deck": N_("This is not a deck file, or it is damaged"),
    "deck_newer_format": N_("This deck comes from a newer Table Companion"),
    # pictures
    "picture_missing": N_("The picture cannot be opened"),
    "picture_heic": N_("HEIC pictures cannot be read. Save it as JPEG, or set the camera to Most Compatible"),
    "picture_too_large": N_(
        "The picture has too many pixels. The limit is 64 megapixels for a JPEG, and 24 otherwise"
    ),
    "picture_not_a_picture": N_("This is not a JPEG, PNG, WebP, BMP or TIFF picture, or it is damaged"),
}


@dataclass(frozen=True)
class Voice:
    """What a sentence needs to know about the table."""

    names: Sequence[str] = ()
    options: Options = field(default_factory=dict)

    def name(self, seat: int) -> str:
        if 0 <= seat < len(self.names):
            return self.names[seat]
        return _("Player {number}").format(number=seat + 1)

    def fill(self, template: str, facts: Mapping[str, Any], **more: Any) -> str:
        """Translates a template and fills it in. The facts `seat` and `turn` become names."""
        shown = {key: listed(value) if isinstance(value, list) else value for key, value in facts.items()}
        names = {key: self.name(facts[key]) for key in _SEAT_FACTS if isinstance(facts.get(key), int)}
        return capitalised(_(template), shown | names | more)


def capitalised(template: str, values: Mapping[str, Any]) -> str:
    """Fills in a sentence. A phrase that opens it gets a capital, but a name stays as it was typed."""
    text = template.format_map(values)
    return text[:1].upper() + text[1:] if template.startswith(("{reading}", "{what}")) else text


def listed(items: Iterable[object]) -> str:
    return _(", ").join(map(str, items))


def common_refusal(refusal: Refusal, voice: Voice) -> str | None:
    template = _REFUSALS.get(refusal.code)
    return voice.fill(template, refusal.facts) if template else None
