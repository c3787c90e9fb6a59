"""Why a request was refused."""

from companion.i18n import N_

REFUSALS = {
    "no_code": N_("Enter the table code first. It is on the panel, under Join"),
    "wrong_code": N_("That is not the table code"),
    "too_many_guesses": N_("Too many wrong tries. Wait {seconds} seconds"),
    "owner_only": N_("This needs the owner's PIN"),
    "wrong_pin": N_("That is not the PIN"),
    "no_pin": N_("This table has no PIN that can be used. Make one with the command: companion pin"),
    "pin_is_fixed": N_("The PIN is fixed by COMPANION_PIN, so it can be changed only there"),
    "pins_differ": N_("The two PINs differ"),
    "other_host": N_(
        "This table is not called {name}. Use its address, or add that to “names” in its settings"
    ),
    "bad_pin": N_("A PIN is 4 to 8 digits"),
    "other_site": N_("This request came from another site's page"),
    "bad_request": N_("The request needs “{field}”, as {expected}"),
    "too_large": N_("This is larger than the limit of {most} kB"),
    "too_busy": N_("The table is busy. Try again in a moment"),
    "not_found": N_("There is nothing at this address"),
}
