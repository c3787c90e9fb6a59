"""Pure rules: no I/O, no clock, no randomness and no wording."""
