"""The sentences for refusals that belong to no one game, by code."""

from companion.wording.refusals import access, decks, device, table

REFUSALS = access.REFUSALS | decks.REFUSALS | device.REFUSALS | table.REFUSALS
