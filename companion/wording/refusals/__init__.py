"""The sentences for refusals that belong to no one game, by code."""

from companion.wording.refusals import access, decks, device, files, table

REFUSALS = access.REFUSALS | decks.REFUSALS | device.REFUSALS | files.REFUSALS | table.REFUSALS
