"""Why a deck or a lesson was refused."""

from companion.i18n import N_

REFUSALS = {
    "unknown_deck": N_("There is no deck “{name}”. The decks are: {known}"),
    "bad_deck_name": N_("A deck's name has 1 to {most} characters, and cannot be “poker”"),
    "deck_exists": N_("There is a deck called “{name}” already. Choose another name, or replace it"),
    "deck_of_other_game": N_("“{name}” is the name of another game's cards. Choose another"),
    "no_cards_to_teach": N_("This game has no cards to teach"),
    "lesson_open": N_("The deck “{name}” is still being taught. Save it or stop it first"),
    "lesson_incomplete": N_("This would replace “{name}” by a deck that lacks: {cards}"),
    "lesson_suspects": N_("Some pictures do not look like the rest of their kind: {cards}"),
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
}
